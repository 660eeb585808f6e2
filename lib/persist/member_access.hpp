#pragma once

#include <cstddef>
#include <cstdint>

#include "flinch/members.hpp"

/// Reads and writes the described members of the game's objects.
namespace flinch::detail {

struct NumberAccess {
  static float& constant(Number& number) { return number.constant_; }
  static float constant(const Number& number) { return number.constant_; }
  /// Empty for a constant.
  static Parameter tie(const Number& number) {
    return number.real_.empty() ? Parameter{number.integer_} : Parameter{number.real_};
  }
};

inline void* member_in(void* record, const Member& member) {
  return static_cast<std::byte*>(record) + member.offset;
}
inline const void* member_in(const void* record, const Member& member) {
  return static_cast<const std::byte*>(record) + member.offset;
}
inline const void* item_in(const Shape& shape, const void* sequence, std::size_t index) {
  return shape.item(const_cast<void*>(sequence), index);
}

/// An integer of any width, extended to 64 bits.
[[nodiscard]] std::uint64_t read_integer(const Shape& shape, const void* at);
/// Keeps the low bits.
void write_integer(const Shape& shape, void* at, std::uint64_t bits);

}  // namespace flinch::detail
