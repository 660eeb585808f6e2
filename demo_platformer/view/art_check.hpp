#pragma once

#include "game/content.hpp"
#include "view/art.hpp"

namespace demo {

/// Lists what a definition names and the art lacks. A sprite or a frame is an error, and a cue a warning.
[[nodiscard]] flinch::Diagnostics check_art(const Art& art, const flinch::AnyDefinition& definition);
/// The same for all of the game's.
[[nodiscard]] flinch::Diagnostics check_art(const Art& art, Content& content);

}  // namespace demo
