#pragma once

#include <string>
#include <string_view>

#include "flinch/model.hpp"

/// An imported definition carries a checksum of its own text, by which a later import knows that nobody has
/// edited it. It is in `meta` and not in a comment, so that the file is plain JSON.
namespace flinch::cli {

/// Sets `meta.import_checksum`.
void stamp(Model& model);
/// `text` has `\n` ending its lines.
[[nodiscard]] bool has_intact_stamp(std::string_view text);

}  // namespace flinch::cli
