#pragma once

#include <array>
#include <cstdint>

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
  /// The outermost state that it enters.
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

/// Sets of lanes, by some index, that are all emptied at once.
class SparseLanes {
 public:
  SparseLanes(std::size_t count, std::pmr::memory_resource* memory)
      : sets_(memory), filled_(memory), indices_(memory) {
    sets_.resize(count);
    filled_.resize(count);
    indices_.resize(count);
  }

  /// Null if it is empty.
  [[nodiscard]] LaneSet* find(std::uint32_t index) {
    return filled_[index] == Filled::yes ? &sets_[index] : nullptr;
  }
  /// For one that is empty. The caller fills what it returns.
  LaneSet& insert(std::uint32_t index) {
    filled_[index] = Filled::yes;
    indices_[count_++] = index;
    return sets_[index];
  }
  /// In the order they were inserted.
  [[nodiscard]] std::span<const std::uint32_t> indices() const { return {indices_.data(), count_}; }
  void clear() {
    for (const std::uint32_t index : indices()) filled_[index] = Filled::no;
    count_ = 0;
  }

 private:
  enum class Filled : std::uint8_t { no, yes };

  Table<LaneSet> sets_;
  Table<Filled> filled_;
  Table<std::uint32_t> indices_;
  std::size_t count_ = 0;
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
  /// The transitions of an instant round.
  Table<std::uint32_t> ranked;

  /// The lanes of a batch. Listing may write eight past the end.
  std::array<std::uint32_t, agents_per_block + 16> lanes{};
  alignas(plane_bytes) std::array<bool, agents_per_block> batch_answers{};
};

}  // namespace flinch::detail::crowd
