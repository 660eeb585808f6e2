#pragma once

#include <cstdint>
#include <string_view>

#include "offline/lower/compilation.hpp"

/// Ties the names in a model to the game's code.
namespace flinch::detail {

/// Null if the name is unbound or bound for another context, which is reported unless this is a rehearsal
/// without a catalog.
const Binding* find_binding(Compilation& unit, TypeKind kind, std::string_view name, Place place,
                            std::uint32_t offset = no_index);

/// Checks the fields of an action or a decision, and returns its place in `Program::behaviours`. What could
/// not be bound does nothing.
std::uint32_t link_behaviour(Compilation& unit, TypeKind kind, const model::Text& type, const Json& fields,
                             Place owner);

/// The same for a function, whose behaviour all its uses share.
std::uint32_t link_function(Compilation& unit, std::string_view name, Place place, std::uint32_t offset);

/// How conditions read that field of a message, if they can.
[[nodiscard]] std::optional<ParameterType> readable_type(const FieldInfo& field);
/// The first of `values` that the field's enum has no name for, or null.
[[nodiscard]] const model::Text* first_unnamed(std::span<const model::Text> values, const FieldInfo& field);

}  // namespace flinch::detail
