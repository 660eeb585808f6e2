#pragma once

#include "crowd/block.hpp"

namespace flinch::detail::crowd {

/// Whether the saved part of a block, read from a snapshot, is one that the crowd can safely run.
/// Only its first `lanes` may have agents.
[[nodiscard]] bool is_sound(const Program& program, const Clock& clock, Block& block, std::size_t lanes);

/// Works out what a snapshot leaves out of a block.
void derive_the_rest(const Program& program, const Clock& clock, Block& block);

}  // namespace flinch::detail::crowd
