#pragma once

#include "editor/graph/scene.hpp"

namespace flinch::ui {

/// A state's card with its text and size, at the origin.
[[nodiscard]] Card write_card(const StateTree& tree, StateIndex state, const Measure& measure);

/// On one line, and cut between characters, with dots, if wider than `width`.
[[nodiscard]] std::string fit_text(std::string_view text, float width, const Measure& measure);

/// A field's value in brief, such as `2.5` or `[1, 4]`.
[[nodiscard]] std::string summary(const Json& value);

}  // namespace flinch::ui
