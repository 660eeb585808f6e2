#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "flinch/definition.hpp"
#include "flinch/members.hpp"
#include "persist/member_access.hpp"

/// The fields of the game's objects, as files and messages give them.
namespace flinch::detail {

/// The member's description, with its type, its default, and the range that its C++ type imposes.
[[nodiscard]] FieldInfo describe_field(const Member& field, const void* record);

/// A tied number gives its constant.
[[nodiscard]] Json to_json(const Shape& shape, const void* at);
/// `fields` has been checked.
void set_fields(const Shape& shape, void* record, const Json& fields, const AnyDefinition& definition);

/// The parameter that a handle or a `Number` refers to, if any.
[[nodiscard]] Parameter tie_of(const Shape& shape, const void* at);

/// For the fields of messages.
[[nodiscard]] Value to_value(const Shape& shape, const void* at);
/// `value` is of the type that the member reads as. Returns whether the member can hold it.
[[nodiscard]] bool assign_value(const Shape& shape, void* at, const Value& value);

}  // namespace flinch::detail
