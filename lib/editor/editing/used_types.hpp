#pragma once

#include "flinch/catalog.hpp"
#include "flinch/model.hpp"

namespace flinch::ui {

/// A catalog for when the game's own is not available: the functions, actions and decisions that the model
/// names, each field with the type of its first value.
[[nodiscard]] Catalog used_types(Model& model);

}  // namespace flinch::ui
