#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "editor/editing/selection.hpp"
#include "flinch/catalog.hpp"
#include "flinch/model.hpp"

namespace flinch::ui {

/// What a text of a model is.
enum class Role : std::uint8_t {
  name,
  condition,
  effect,
  /// Also a time, and whatever else may be a constant's name.
  expression,
  /// A state of the element's own layer.
  target,
  clip,
  message,
  other,
};

/// Each is also told which element it is in. Any may be left out.
struct ModelVisitor {
  std::function<void(Selection, Role, model::Text&)> text{};
  /// Those of an action or a decision.
  std::function<void(Selection, TypeKind, const std::string& type, Json& fields)> fields{};
  std::function<void(Selection, Json&)> meta{};
  /// A constant, or an entry of a state's `with`.
  std::function<void(Selection, model::Constant&)> constant{};
  /// Of an element, or of an object within it.
  std::function<void(Selection, Place&)> place{};
};

/// Visits all that the model holds, always in the same order.
void walk(Model& model, const ModelVisitor& visitor);

/// Visits the layers and states in tree order.
void for_each_state(Model& model, const std::function<void(model::State&)>& visit);

}  // namespace flinch::ui
