#pragma once

#include <cstdint>

#include "flinch/fwd.hpp"
#include "program/guard_tables.hpp"

namespace flinch::detail {

class Executor;

/// One instruction of a controller's tick. A definition's tick is a list of just the stages that it needs,
/// each of which does its work and jumps to the next, handing on one word: usually a match.
struct Stage {
  /// Where to go on, if not null. A long list returns now and then, so that the stack stays shallow even
  /// where the compiler does not turn the jumps' calls into jumps.
  struct Rest {
    const Stage* stage;
    ClauseMask word;
  };
  using Run = Rest (*)(const Stage* stage, Executor& executor, Instance& agent, ClauseMask word);

  Run run;
  /// The row of the program that it works on.
  const void* row;
};

/// What an agent does while a state is the innermost of its track, for that state and its ancestors there.
struct TrackWork {
  /// The `do` of each, outermost first.
  const DirectCall* updates = nullptr;
  const DirectCall* updates_end = nullptr;
  /// Samples their helds, if they have any.
  const Stage* helds = nullptr;
};

/// A track on which some state has work to do.
struct TrackRow {
  /// By `row_of` its tip.
  const TrackWork* work = nullptr;
  /// Its tip, as an offset into the agent's block.
  std::uint32_t tip = 0;
};

}  // namespace flinch::detail
