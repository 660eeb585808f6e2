#pragma once

#include "crowd/storage/block.hpp"
#include "persist/crowd/chunk_writer.hpp"

/// The generators and the waiting messages of a block's agents, for a definition that has them.
namespace flinch::detail::crowd {

void write_generators(const BlockLayout& layout, Block& block, ChunkWriter& out);
void write_waiting_messages(const BlockLayout& layout, Block& block, ChunkWriter& out);
/// These follow `read_block`.
void read_generators(const BlockLayout& layout, ByteReader& in, Block& block);
void read_waiting_messages(const BlockLayout& layout, ByteReader& in, Block& block);

}  // namespace flinch::detail::crowd
