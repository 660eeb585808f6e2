#pragma once

#include <cstddef>
#include <cstdint>

#include <new>
#include <type_traits>
#include "runtime/executor.hpp"

/// How stages run. What most of them do is an `Operation`, from sample.hpp or decide.hpp: a struct of
/// operands that is called as `operation(executor, agent, matched)`, and returns the match to hand on.
namespace flinch::detail::stages {

using Rest = Stage::Rest;

inline Rest go_to(const Stage* stage, std::ptrdiff_t bytes, Executor& executor, ClauseMask matched,
                  Instance& agent) {
  const auto* next = reinterpret_cast<const Stage*>(reinterpret_cast<const std::byte*>(stage) + bytes);
  return next->run(next, executor, matched, agent);
}

template <class Operation>
struct Plain : Stage {
  static Rest code(const Stage* stage, Executor& executor, ClauseMask matched, Instance& agent) {
    return go_to(stage, sizeof(Plain), executor,
                 static_cast<const Plain*>(stage)->operation(executor, agent, matched), agent);
  }

  Operation operation;
};

/// Runs the stages of a track's active states, which come back to the stage after this.
struct Branch : Stage {
  static Rest code(const Stage* stage, Executor& executor, ClauseMask matched, Instance& agent) {
    const auto& self = *static_cast<const Branch*>(stage);
    const std::int32_t bytes = self.work[row_of(*agent.at<StateIndex>(self.tip))].stages;
    return go_to(&self + 1, bytes, executor, matched, agent);
  }

  const TrackWork* work;
  /// An offset into the agent's block.
  std::uint32_t tip;
};

struct Jump : Stage {
  static Rest code(const Stage* stage, Executor& executor, ClauseMask matched, Instance& agent) {
    return go_to(stage, static_cast<const Jump*>(stage)->bytes, executor, matched, agent);
  }

  std::int32_t bytes;
};

struct Pause : Stage {
  static Rest code(const Stage* stage, Executor& /*executor*/, ClauseMask matched, Instance& /*agent*/) {
    return {stage + 1, matched};
  }
};

struct End : Stage {
  static Rest code(const Stage* /*stage*/, Executor& /*executor*/, ClauseMask matched, Instance& /*agent*/) {
    return {nullptr, matched};
  }
};

/// Adds a stage, or one for an operation, and returns that as the program has it.
template <class Made>
Made& append_stage(Program& program, const Made& made) {
  if constexpr (std::is_base_of_v<Stage, Made>) {
    Made& stage = *::new (program.stages.extend(sizeof made)) Made{made};
    stage.run = Made::code;
    return stage;
  } else {
    return append_stage(program, Plain<Made>{{}, made}).operation;
  }
}

/// Runs a program's stages, and returns the main table's match. `fired` are the triggers just fired in flag
/// word 0.
inline ClauseMask run_all(Executor& executor, Instance& agent, const Program& program, std::uint32_t fired) {
  Rest rest{reinterpret_cast<const Stage*>(program.stages.data()), fired};
  do {
    rest = rest.stage->run(rest.stage, executor, rest.matched, agent);
  } while (rest.stage != nullptr);
  return rest.matched;
}

}  // namespace flinch::detail::stages
