#pragma once

#include "flinch/controller.hpp"

/// The controller's samples, for a person to read.
namespace skinned {

/// A bar for each sample's weight, and perhaps the keys. Call it within an ImGui frame.
void show_panel(const flinch::AnyController& controller, bool with_keys);

/// A line for each: the moment, the layer, the animation, its progress and its weight.
void print_samples(const flinch::AnyController& controller, double seconds);

}  // namespace skinned
