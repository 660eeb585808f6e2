#pragma once

#include "flinch/clip_file.hpp"
#include "io/clips/export_reader.hpp"

namespace flinch::io {

/// `root` is an object with `asset`.
[[nodiscard]] ClipFile read_gltf(const Node& root, ExportReader& reader);

}  // namespace flinch::io
