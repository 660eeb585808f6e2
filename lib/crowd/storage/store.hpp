#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "crowd/desk.hpp"

namespace flinch::detail::crowd {

/// A crowd's agents under one definition: the blocks, and who is in which lane.
class Store {
 public:
  Store(const Program& program, std::pmr::memory_resource* memory);
  Store(const Store&) = delete;
  Store& operator=(const Store&) = delete;
  ~Store();

  [[nodiscard]] Seat seat(std::size_t index) const {
    return {columns, clock, *blocks[index / agents_per_block], static_cast<Lane>(index % agents_per_block)};
  }
  /// The agent at an index, or an empty id.
  [[nodiscard]] AgentId at(std::size_t index) const {
    if (index >= extent) return {};
    const Seat place = seat(index);
    if (!place.has(columns.layout.present)) return {};
    return {static_cast<std::uint32_t>(index), place.cell<std::uint32_t>(columns.layout.generations)};
  }

  AgentId add();
  void remove(std::size_t index);
  /// Puts an agent in an empty lane, and takes it for the lane's home if the definition needs one.
  void install(const Seat& place, OwnedInstance& agent);
  /// Counts again after the blocks were filled wholesale.
  void recount(std::size_t new_extent);

  /// Adds empty blocks, or drops the last ones with their agents.
  void resize(std::size_t block_count);

  /// Lives as long as the store.
  Desk& add_desk();
  /// Null if the observer is not one of its desks.
  [[nodiscard]] const Desk* find_desk(const Observer* observer) const;

  Columns columns;
  Clock clock;
  Table<Block*> blocks{columns.memory};
  std::size_t size = 0;
  std::size_t extent = 0;

 private:
  [[nodiscard]] std::size_t lowest_free();

  /// Sorted by address.
  Table<Owned<Desk>> desks_{columns.memory};
  /// Those of dropped blocks.
  Table<Desk*> spare_desks_{columns.memory};
  /// What each new agent is copied from, where agents have no homes.
  OwnedInstance newcomer_;
  /// No index below this is free.
  std::size_t full_up_to_ = 0;
};

}  // namespace flinch::detail::crowd
