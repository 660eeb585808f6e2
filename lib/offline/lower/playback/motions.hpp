#pragma once

#include "offline/lower/playback/clips.hpp"

namespace flinch::detail {

struct CompiledMotion {
  /// In `Program::motions`. All that is in it follows.
  std::uint32_t index = no_index;
  /// How many of its leaves can have weight at once.
  std::uint32_t most_samples = 0;
};

CompiledMotion compile_motion(Compilation& unit, ClipCompiler& clips, const model::Motion& written);

}  // namespace flinch::detail
