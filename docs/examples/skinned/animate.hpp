#pragma once

#include <map>
#include <string_view>

#include "flinch/controller.hpp"
#include "pose.hpp"

namespace skinned {

/// By a layer's `mask`. A layer with none has the empty name.
using Masks = std::map<std::string_view, Mask>;

/// The pose that the controller's samples add up to.
[[nodiscard]] Pose animate(const flinch::AnyController& controller, const Rig& rig, const Masks& masks);

}  // namespace skinned
