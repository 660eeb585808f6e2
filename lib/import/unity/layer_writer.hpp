#pragma once

#include "flinch/model.hpp"
#include "import/unity/animator.hpp"
#include "import/unity/report.hpp"

namespace flinch::unity {

/// Gives the model the controller's layers, and any parameters that their transitions need.
void write_layers(const animator::Controller& controller, Model& model, Report& report);

}  // namespace flinch::unity
