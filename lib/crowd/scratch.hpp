#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include "crowd/storage/index_set.hpp"

namespace flinch::detail::crowd {

/// A transition that some of a block's agents take in the same way.
struct LaneChoice {
  LaneSet who;
  /// None for a start.
  std::uint32_t transition;
  /// Where its triggers begin and end in `Scratch::uses`.
  Range uses;
  StateIndex target;
  /// The outermost state that it enters, if any.
  StateIndex top;
};

struct LaneHold {
  LaneSet who;
  std::uint32_t transition;
};

struct LaneUse {
  LaneSet who;
  /// A parameter.
  std::uint32_t trigger;
};

/// Sets of lanes, by some index, of which few are not empty.
struct SparseLanes {
  SparseLanes(std::size_t size, std::pmr::memory_resource* memory)
      : sets(memory), listed(memory), list(memory) {
    sets.resize(size);
    listed.resize(size);
    list.resize(size + 1);
  }

  /// For adding to.
  LaneSet& open(std::uint32_t index) {
    list[count] = index;
    count += std::exchange(listed[index], 1) ^ 1U;
    return sets[index];
  }

  /// Those that have been opened, in that order.
  [[nodiscard]] std::span<const std::uint32_t> indices() const { return {list.data(), count}; }

  Table<LaneSet> sets;
  Table<std::uint32_t> listed;
  Table<std::uint32_t> list;
  std::size_t count = 0;
};

/// The values of an expression's stack at one height, for the 64 lanes of a word.
struct alignas(plane_bytes) WordValues {
  std::uint32_t lanes[64];
};

struct alignas(plane_bytes) NumberColumn {
  std::uint32_t lanes[agents_per_block];
};

/// What the plane executor keeps while it ticks one block. Nothing here outlasts that.
struct Scratch {
  explicit Scratch(const BlockLayout& layout);

  /// By a trigger's place in `Program::triggers`.
  SparseLanes used;
  /// By decision, for this round.
  SparseLanes asked;
  Table<LaneSet> answers;
  /// By reaction, and by group.
  Table<LaneSet> truths;
  SparseLanes groups;

  /// Room for the most that a round can have.
  Table<LaneChoice> choices;
  Table<LaneHold> holds;
  Table<LaneUse> uses;
  /// By track.
  Table<LaneSet> claims;

  /// For the changes under way. By `StateRecord::displaces.begin`, who leaves those states; by state, who
  /// exits it; by track, whose `previous` is the leaf there.
  SparseLanes displaced;
  SparseLanes exiting;
  SparseLanes reporting;

  /// By state, for the instant ones.
  SparseLanes arrivals;
  SparseLanes eligible;
  SparseLanes visited;
  /// By weighted target: who can take it. The weights of the agents of one word.
  Table<LaneSet> offers;
  Table<float> weights;
  /// Room for an expression's stack, and for the values of a comparison's two sides, if there are any
  /// expressions.
  Table<WordValues> stack;
  Table<NumberColumn> sides;
  /// The transitions of an instant round.
  Table<std::uint32_t> ranked;

  /// The lanes of a batch. Listing may write eight past the end.
  std::array<std::uint32_t, agents_per_block + 16> lanes{};
  alignas(plane_bytes) std::array<bool, agents_per_block> batch_answers{};
};

}  // namespace flinch::detail::crowd
