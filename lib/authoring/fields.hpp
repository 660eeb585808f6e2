#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "flinch/definition.hpp"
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

/// The member's description, with its type, its default, and the range that its C++ type imposes.
[[nodiscard]] FieldInfo describe_field(const Member& field, const void* record);

/// A tied number gives its constant.
[[nodiscard]] Json to_json(const Shape& shape, const void* at);
/// `fields` has been checked.
void set_fields(const Shape& shape, void* record, const Json& fields, const AnyDefinition& definition);

/// For the fields of messages.
[[nodiscard]] Value to_value(const Shape& shape, const void* at);
void assign_value(const Shape& shape, void* at, const Value& value);

}  // namespace flinch::detail
