#pragma once

#include <span>

#include "link/linker.hpp"

/// Checks the fields that a file gives an action or a decision.
namespace flinch::detail {

/// See `Binding::settle_fields`.
bool settle_fields(Linker& linker, const TypeInfo& type, BehaviourRecord& use);

/// The first of `values` that the field's enum has no name for, or null.
[[nodiscard]] const model::Text* first_unnamed(std::span<const model::Text> values, const FieldInfo& field);

}  // namespace flinch::detail
