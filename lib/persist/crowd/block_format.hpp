#pragma once

#include "crowd/storage/block.hpp"
#include "persist/bytes.hpp"

/// A block's first `lanes` as a crowd's snapshot has them, in terms of the definition alone, so that the
/// block's own layout is free to change. docs/snapshots.md has the format.
namespace flinch::detail::crowd {

inline bool is_stored_by_agent(const Program& program) {
  return program.layout.data_size != 0 || program.layout.stacks != program.layout.plain_size;
}

/// Where agents are stored one by one, this is only who is there and the latest results.
void write_block(const BlockLayout& layout, const Clock& clock, Block& block, std::size_t lanes,
                 std::vector<std::byte>& bytes);

/// Fills the block for a `Clock` that reads 0. `in` fails if a time is out of range; `is_sound` checks the
/// rest.
void read_block(const BlockLayout& layout, ByteReader& in, std::size_t lanes, Block& block);

}  // namespace flinch::detail::crowd
