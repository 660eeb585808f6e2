#pragma once

#include "crowd/storage/block.hpp"
#include "persist/bytes.hpp"

/// A block's first `lanes` as a crowd's snapshot has them, in terms of the definition alone, so that the
/// block's own layout is free to change. docs/snapshots.md has the format.
namespace flinch::detail::crowd {

/// Where agents have homes, this is only who is there and the latest results.
void write_block(const Columns& columns, const Clock& clock, Block& block, std::size_t lanes,
                 std::vector<std::byte>& bytes);

/// Fills the block for a `Clock` that reads 0. `in` fails if a time is out of range; `is_sound` checks the
/// rest.
void read_block(const Columns& columns, ByteReader& in, std::size_t lanes, Block& block);

}  // namespace flinch::detail::crowd
