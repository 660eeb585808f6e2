#pragma once

#include "crowd/storage/block.hpp"

/// Moves one agent between its lane and an `Instance`, where the scalar engine can run it.
namespace flinch::detail::crowd {

/// An agent's place in a crowd.
struct Seat {
  [[nodiscard]] bool has(Plane plane) const { return block.set(plane).has(lane); }
  void put(Plane plane, bool value) const { block.set(plane).put(lane, value); }
  template <class T>
  [[nodiscard]] T& cell(Offset column) const {
    return block.at<T>(column)[lane];
  }

  /// Stores a number, and mends this lane of the comparisons that read it.
  void put_number(const ParameterPlan& number, std::uint32_t bits) const;

  /// Of an active state that is not parallel; none for a leaf.
  [[nodiscard]] StateIndex active_child(StateIndex parent) const;
  /// Since a stamp, for a running agent.
  [[nodiscard]] std::int64_t elapsed(std::uint32_t stamp) const {
    return block.present_of(clock, columns.layout, lane) - block.moment(clock, columns.stamps[stamp], lane);
  }

  const Columns& columns;
  const Clock& clock;
  Block& block;
  Lane lane;
};

/// Overwrites all of `agent` but its stacks and its actions' data.
void gather(const Seat& seat, Instance& agent);

/// Writes only what differs from `before`, a copy of the agent's plain data as it was gathered.
/// Without that, the lane must be empty.
void scatter(const Seat& seat, Instance& agent, Instance* before);

}  // namespace flinch::detail::crowd
