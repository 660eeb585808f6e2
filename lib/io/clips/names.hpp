#pragma once

#include <span>
#include <string_view>

#include "flinch/clip_file.hpp"

namespace flinch::io {

/// A clip with no name becomes `kind` and its index, as in `animation_0`. A second `fall` becomes `fall_2`, a
/// third `fall_3`. No name that the file gives is taken for that.
void make_names_unique(std::span<ImportedClip> clips, std::string_view kind);

}  // namespace flinch::io
