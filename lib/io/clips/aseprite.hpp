#pragma once

#include <string>

#include "flinch/clip_file.hpp"
#include "io/clips/export_reader.hpp"

namespace flinch::io {

/// `root` is an object with `frames`. A sheet with no tags is one clip, called `untagged_name`.
[[nodiscard]] ClipFile read_aseprite(const Node& root, ExportReader& reader, std::string untagged_name);

}  // namespace flinch::io
