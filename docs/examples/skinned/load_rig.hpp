#pragma once

#include <string>

#include "rig.hpp"

namespace skinned {

/// The default scene of a glTF file, without morph targets. Each triangle has one colour, from its material
/// and the middle of its texture. Throws `std::runtime_error` with the cause.
[[nodiscard]] Rig load_rig(const std::string& path);

}  // namespace skinned
