#pragma once

#include <algorithm>

#include "base/bytes.hpp"
#include "crowd/storage/block.hpp"
#include "persist/crowd/chunk_writer.hpp"

/// A block's first `lanes` as a crowd's snapshot has them, in terms of the definition alone, so that the
/// block's own layout is free to change. docs/stored-bytes.md has the format.
namespace flinch::detail::crowd {

/// How many lanes of the block that begins at `first` lie within `extent`.
inline std::size_t lanes_from(std::size_t first, std::size_t extent) {
  return std::min(extent - first, agents_per_block);
}

/// All but the stacks and the per-agent data.
void write_block(const BlockLayout& layout, const Clock& clock, Block& block, std::size_t lanes,
                 ChunkWriter& out);

/// Fills the block for a `Clock` that reads 0. `in` fails if a time is out of range; `is_sound` checks the
/// rest.
void read_block(const BlockLayout& layout, ByteReader& in, std::size_t lanes, Block& block);
/// Just the first part of that: who is there, and the latest results.
void read_ids_and_results(const BlockLayout& layout, ByteReader& in, std::size_t lanes, Block& block);

}  // namespace flinch::detail::crowd
