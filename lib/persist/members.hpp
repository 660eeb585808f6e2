#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "base/bytes.hpp"
#include "persist/member_access.hpp"
#include "persist/scalars.hpp"
#include "program/program.hpp"

/// Saves, loads and copies per-agent data, by what its `describe` lists.
namespace flinch::detail {

/// Whether the description is known to leave no member out.
[[nodiscard]] bool is_fully_described(const Shape& shape);

/// The steps of `DataType::schema`, for a shape and its saved members. Fingerprints hold the result.
[[nodiscard]] std::uint64_t begin_schema(Shape::Kind kind, std::uint64_t hash);
[[nodiscard]] std::uint64_t add_to_schema(const Member& member, std::uint64_t hash);
[[nodiscard]] std::uint64_t end_schema(std::uint64_t hash);

inline bool is_saved(const Member& member) {
  return member.role != Member::Role::skipped && member.shape.kind != Shape::Kind::handle;
}

/// The halves of a `Number`'s word.
struct NumberWord {
  static constexpr std::uint32_t as_it_is = 0;
  static constexpr std::uint32_t untied = 1;
  static constexpr std::uint32_t first_parameter = 2;

  static NumberWord from(std::uint64_t word) {
    return {static_cast<std::uint32_t>(word), static_cast<std::uint32_t>(word >> 32U)};
  }
  [[nodiscard]] std::uint64_t word() const { return std::uint64_t{tie} << 32U | constant; }
  [[nodiscard]] std::optional<std::uint32_t> parameter() const {
    return tie >= first_parameter ? std::optional{tie - first_parameter} : std::nullopt;
  }

  std::uint32_t constant = 0;
  std::uint32_t tie = untied;
};

[[nodiscard]] NumberWord number_to_word(const Program& program, const Number& number);
/// Returns whether the word is a `Number` of this program. Given no `number`, it only checks.
bool number_from_word(const Program& program, NumberWord word, Number* number);

/// Every value is a base-128 number, so the bytes do not depend on the width of `long` or on byte order.
template <class Out>
void save_members(const Program& program, const Shape& shape, const void* at, Out& out) {
  switch (shape.kind) {
    case Shape::Kind::number:
      return out.number(number_to_word(program, *static_cast<const Number*>(at)).word());
    case Shape::Kind::text: return out.text(*static_cast<const std::string*>(at));
    case Shape::Kind::bits:
      out.number(static_cast<const std::vector<bool>*>(at)->size());
      for (const bool bit : *static_cast<const std::vector<bool>*>(at)) out.number(bit ? 1 : 0);
      return;
    case Shape::Kind::sequence:
      out.number(shape.length(at));
      for (std::size_t i = 0; i < shape.length(at); ++i)
        save_members(program, shape.members[0].shape, item_in(shape, at, i), out);
      return;
    case Shape::Kind::record:
      // A record takes at least a byte, so that a sequence is never longer than its bytes.
      if (std::none_of(shape.members.begin(), shape.members.end(), is_saved)) out.number(0);
      for (const Member& member : shape.members) {
        if (is_saved(member)) save_members(program, member.shape, member_in(at, member), out);
      }
      return;
    default: out.number(word_at(shape, at));
  }
}

/// Reads what `save_members` wrote. Given no object `at`, it only checks.
void load_members(const Program& program, const Shape& shape, void* at, ByteReader& in);
/// The same for bytes that hold nothing else. Returns whether they were sound.
bool load_members(const Program& program, const Shape& shape, void* at, std::span<const std::byte> bytes);

/// Copies all the per-agent data of some agents that lie next to each other. Skipped members keep their
/// values.
void copy_data(const Program& program, const std::byte* from, std::byte* to, std::size_t agents);

}  // namespace flinch::detail
