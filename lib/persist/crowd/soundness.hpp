#pragma once

#include "crowd/storage/block.hpp"

namespace flinch::detail::crowd {

/// Whether a block that was read from a snapshot is one that the crowd can safely run.
/// Only its first `lanes` may have agents.
[[nodiscard]] bool is_sound(const BlockLayout& layout, Block& block, std::size_t lanes);

/// Works out what a snapshot leaves out of a block, for a `Clock` that reads 0.
void derive_the_rest(const BlockLayout& layout, Block& block);

}  // namespace flinch::detail::crowd
