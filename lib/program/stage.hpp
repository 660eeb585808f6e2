#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "flinch/fwd.hpp"
#include "program/guard_tables.hpp"

namespace flinch::detail {

class Executor;

/// The head of one instruction of a controller's Sample and Decide. Its operands follow it, and then the next
/// stage. A definition has just the stages that it needs, and each hands on a match to the next.
struct alignas(16) Stage {
  /// Where to go on, if not null. A long list returns now and then, so that the stack stays shallow even
  /// where the compiler does not turn a call in tail position into a jump.
  struct Rest {
    const Stage* stage;
    ClauseMask matched;
  };
  using Run = Rest (*)(const Stage* stage, Executor& executor, ClauseMask matched, Instance& agent);

  Run run = nullptr;
};

/// Stages of any size lie in an array of these.
struct alignas(Stage) StageStorage {
  std::array<std::byte, sizeof(Stage)> bytes;
};

/// What an agent does while a state is the innermost of its track, for that state and its ancestors there.
struct alignas(32) TrackWork {
  /// The `do` of each, outermost first.
  std::span<const DirectCall> updates{};
  /// How many bytes ahead their own stages begin, or 0 if they have none.
  std::int32_t stages = 0;
};

}  // namespace flinch::detail
