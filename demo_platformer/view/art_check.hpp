#pragma once

#include "game/content.hpp"
#include "view/art.hpp"

namespace demo {

/// Lists what the definitions name and the art lacks. A sprite or a frame is an error, and a cue a warning.
[[nodiscard]] flinch::Diagnostics check_art(const Art& art, Content& content);

}  // namespace demo
