#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <memory_resource>

#include "crowd/storage/lane_view.hpp"
#include "runtime/instance.hpp"

namespace flinch::detail::crowd {

inline std::size_t blocks_for(std::size_t extent) {
  return extent / agents_per_block + (extent % agents_per_block != 0 ? 1 : 0);
}

/// A crowd's agents under one definition: the blocks, and who is in which lane.
class Store : public BlockContext {
 public:
  using BlockContext::BlockContext;
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  [[nodiscard]] LaneView lane(std::size_t index) const {
    return {*this, *blocks[index / agents_per_block], static_cast<Lane>(index % agents_per_block)};
  }
  /// The agent at an index, or an empty id.
  [[nodiscard]] AgentId at(std::size_t index) const {
    if (index >= extent) return {};
    const LaneView view = lane(index);
    if (!view.has(layout.present)) return {};
    return {static_cast<std::uint32_t>(index), view.get<std::uint32_t>(layout.generations)};
  }

  AgentId add();
  void remove(std::size_t index);

  /// Adds empty blocks, or drops the last ones with their agents. Dropped blocks are kept for later.
  void resize(std::size_t block_count);
  /// Has `fill` overwrite a block's agents. Per-agent data and debts then belong to just those who are there,
  /// and nobody has what another agent left in the lane.
  template <class Fill>
  void refill(Block& block, const Fill& fill) const {
    if (layout.program.has_plain_data && block.debts == nullptr) {
      fill();
    } else {
      const auto* generations = block.at<std::uint32_t>(layout.generations);
      std::array<std::uint32_t, agents_per_block> before;
      std::copy_n(generations, before.size(), before.begin());
      fill();
      for (Lane lane = 0; lane < agents_per_block; ++lane) {
        if (generations[lane] != before[lane] || !block.set(layout.present).has(lane)) vacate(block, lane);
      }
    }
    match_data(block);
  }
  /// After the blocks were filled wholesale: counts the agents, and gives just those who are there their
  /// per-agent data.
  void recount(std::size_t new_extent);

  Table<Block*> blocks{layout.memory};
  std::size_t size = 0;
  std::size_t extent = 0;

 private:
  [[nodiscard]] std::size_t lowest_free();
  void set_constructed(Block& block, Lane lane, bool wanted) const;
  /// Destroys the per-agent data and the debt of whoever was there.
  void vacate(Block& block, Lane lane) const;
  void match_data(Block& block) const;

  Table<Block*> spare_blocks_{layout.memory};
  /// A bit for each block that may have a free lane.
  Table<std::uint64_t> roomy_blocks_{layout.memory};
  /// What each new agent is copied from.
  OwnedInstance newcomer_;
};

}  // namespace flinch::detail::crowd
