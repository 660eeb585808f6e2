#pragma once

#include "editor/graph/scene.hpp"

namespace flinch::ui {

/// A state's card with its text and size, at the origin.
[[nodiscard]] Card write_card(const StateTree& tree, StateIndex state, const CardWriter& writer);

/// On one line, and cut between characters, with dots, if wider than `width`.
[[nodiscard]] std::string fit_text(std::string_view text, float width, const Measure& measure);

/// The number of the colour that goes with a name.
[[nodiscard]] std::size_t hue_of(std::string_view name);

}  // namespace flinch::ui
