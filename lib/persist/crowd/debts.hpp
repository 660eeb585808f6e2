#pragma once

#include "crowd/storage/store.hpp"
#include "persist/crowd/chunk_writer.hpp"
#include "persist/reload_debt.hpp"

/// What a crowd's snapshots and checkpoints keep of what a reload owes: each agent's new parts.
namespace flinch::detail::crowd {

/// The sections that end a group.
void write_debts(const Block& block, ChunkWriter& out);

/// Reads what that wrote, for any number of groups.
class DebtReader {
 public:
  explicit DebtReader(const BlockLayout& layout) : layout_(layout) {}

  void check(ByteReader& in, Block& block) { read(in, block, false); }
  void load(ByteReader& in, Block& block) { read(in, block, true); }

 private:
  void read(ByteReader& in, Block& block, bool keeps);

  const BlockLayout& layout_;
  NewParts parts_;
};

void copy_debts(const Block& from, const BlockLayout& layout, Block& to);
[[nodiscard]] bool any_owes_exits(const Store& store);

}  // namespace flinch::detail::crowd
