#pragma once

#include "crowd/storage/block.hpp"
#include "crowd/storage/lane_view.hpp"
#include "persist/crowd/chunk_writer.hpp"

/// The generators, the waiting messages and the players of a block's agents, for a definition that has them.
namespace flinch::detail::crowd {

void write_generators(const BlockLayout& layout, Block& block, ChunkWriter& out);
void write_waiting_messages(const BlockLayout& layout, Block& block, ChunkWriter& out);
void write_players(const BlockContext& shared, Block& block, ChunkWriter& out);
/// These follow `read_block`.
void read_generators(const BlockLayout& layout, ByteReader& in, Block& block);
void read_waiting_messages(const BlockLayout& layout, ByteReader& in, Block& block);
/// This follows `derive_the_rest` and the stacks. Given no `shared`, it only checks.
void read_players(const BlockLayout& layout, const BlockContext* shared, ByteReader& in, Block& block);

}  // namespace flinch::detail::crowd
