#pragma once

#include "crowd/storage/block.hpp"
#include "persist/crowd/chunk_writer.hpp"

/// The per-agent data of a block's agents, member by member.
namespace flinch::detail::crowd {

/// Leaves out data that is not described.
void write_data(const BlockLayout& layout, Block& block, ChunkWriter& out);
/// For the agents that the block has. `data` is that of its first lane; given none, it only checks.
void read_data(const BlockLayout& layout, ByteReader& in, Block& block, std::byte* data);

}  // namespace flinch::detail::crowd
