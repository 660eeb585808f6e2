#pragma once

#include "crowd/storage/block.hpp"
#include "persist/crowd/chunk_writer.hpp"

/// The stacks of a block's agents, as packed columns.
namespace flinch::detail::crowd {

void write_stacks(const BlockLayout& layout, Block& block, ChunkWriter& out);
/// Follows `read_block`. `in` fails unless each frame is one that a push could have made.
void read_stacks(const BlockLayout& layout, ByteReader& in, Block& block);

}  // namespace flinch::detail::crowd
