#pragma once

#include "runtime/tick/call_sets.hpp"

namespace flinch::detail {

/// Runs the `do` of an active state, unless a change or a request is about to take it away.
void update_state(Executor& executor, const StateRecord& state);

/// A tick's Update: the `do` of each track's active states, outermost first.
inline void update(Executor& executor, const Instance& agent, const Program& program) {
  for (const std::uint32_t tip : program.updated_tips) {
    const TrackWork& work = program.track_work[row_of(*agent.at<StateIndex>(tip))];
    for (const DirectCall& call : work.updates) {
      executor.owner = call.owner;
      if (executor.alert) [[unlikely]] {
        program.features.update_state(executor, program.states[call.owner]);
      } else {
        make_call(call, executor);
      }
    }
  }
}

}  // namespace flinch::detail
