#pragma once

#include "support/random_model.hpp"

namespace flinch::test {

/// Gives a finished model clips, blends and fades, and makes some of its conditions read them.
void add_playback(Model& model, const Features& features, Random random);

}  // namespace flinch::test
