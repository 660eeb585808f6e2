#include "persist/crowd/debts.hpp"

#include <algorithm>

#include "persist/agent_state.hpp"
#include "persist/sections.hpp"

namespace flinch::detail::crowd {
namespace {

void forget_new_parts(Block& block) {
  if (block.debts == nullptr) return;
  for (std::shared_ptr<Debt>& debt : *block.debts) set_new_parts(debt, nullptr);
}

}  // namespace

void write_debts(const Block& block, ChunkWriter& out) {
  if (block.debts != nullptr) {
    const auto has_any = [](const std::shared_ptr<Debt>& debt) { return !new_part_list(debt.get()).empty(); };
    begin_section(out, AgentTag::new_parts,
                  static_cast<std::size_t>(std::count_if(block.debts->begin(), block.debts->end(), has_any)));
    for (Lane lane = 0; lane < agents_per_block; ++lane) {
      const auto list = new_part_list(block.debt_at(lane));
      if (list.empty()) continue;
      out.number(lane);
      out.number(list.size());
      for (const std::uint32_t part : list) out.number(part);
    }
  }
  end_sections(out);
}

void DebtReader::read(ByteReader& in, Block& block, bool keeps) {
  if (keeps) forget_new_parts(block);
  read_sections<AgentTag>(in, [&](AgentTag tag, std::size_t count) {
    in.expect(tag == AgentTag::new_parts);
    if (parts_.all == nullptr) parts_.all = std::make_shared<const Parts>(parts_of(layout_.program));
    repeat(in, count, [&] {
      const auto lane = static_cast<Lane>(in.index(agents_per_block));
      parts_.list = read_part_list(in, in.count(), parts_.all->size());
      if (in.expect(block.set(layout_.running).has(lane)) && keeps)
        set_new_parts(block.debt_slot(layout_, lane), &parts_);
    });
  });
}

void copy_debts(const Block& from, const BlockLayout& layout, Block& to) {
  forget_new_parts(to);
  if (from.debts == nullptr) return;
  for (Lane lane = 0; lane < agents_per_block; ++lane) {
    if (!new_part_list(from.debt_at(lane)).empty())
      set_new_parts(to.debt_slot(layout, lane), new_parts_of(from.debt_at(lane)));
  }
}

bool any_owes_exits(const Store& store) {
  return std::any_of(store.blocks.begin(), store.blocks.end(), [](const Block* block) {
    return block->debts != nullptr &&
           std::any_of(block->debts->begin(), block->debts->end(),
                       [](const std::shared_ptr<Debt>& debt) { return owes_exits(debt.get()); });
  });
}

}  // namespace flinch::detail::crowd
