#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/catalog.hpp"
#include "flinch/handles.hpp"

namespace flinch::detail {

struct Member;

/// How one of the game's types lies in memory, so that the library can read and write it without its help.
struct Shape {
  /// Saved games hold these numbers.
  enum class Kind : std::uint8_t {
    opaque,
    boolean,
    signed_integer,
    unsigned_integer,
    real,
    text,
    duration,
    number,
    bits,      ///< `std::vector<bool>`
    sequence,  ///< of `members[0]`
    record,    ///< of `members`
    handle,    ///< to a parameter. It is never saved, since only a file sets it.
  };

  // These are out of line, which spares each of the game's files the time to compile them.
  Shape();
  Shape(const Shape& other);
  Shape(Shape&& other) noexcept;
  Shape& operator=(const Shape& other);
  Shape& operator=(Shape&& other) noexcept;
  ~Shape();

  Member& add_member();

  Kind kind = Kind::opaque;
  std::string_view name{};
  std::size_t size = 0;
  std::size_t alignment = 1;
  std::vector<Member> members;

  /// Of a handle: what it refers to. Of an integer: whether it is an `IdValue`, or an enum with named values.
  HandleType meaning{};

  /// Of a record: where its members begin, and at least how many it has. 0 if they cannot be counted.
  std::size_t first_offset = 0;
  std::size_t member_count = 0;
  /// Of a record: whether the bytes that its listed members leave are known to hold no other.
  bool gaps_are_padding = false;

  /// Of a sequence. `resize` is null if it always has `max_length` items.
  std::size_t max_length = 0;
  std::size_t (*length)(const void* sequence) = nullptr;
  void* (*item)(void* sequence, std::size_t index) = nullptr;
  void (*resize)(void* sequence, std::size_t length) = nullptr;
};

struct Member {
  enum class Role : std::uint8_t { field, saved, skipped };

  Role role = Role::saved;
  /// Only a field has more than a name.
  FieldInfo info;
  std::size_t offset = 0;
  Shape shape{};
};

/// The double that is written as `number` is: 0.1 for 0.1f.
[[nodiscard]] double widen(float number);

/// Copies what a snapshot would.
void copy_members(const Shape& shape, const void* from, void* to);

}  // namespace flinch::detail
