#pragma once

#include "runtime/tick/call_sets.hpp"

namespace flinch::detail {

/// Runs the `do` of an active state, unless a change or a request is about to take it away.
void update_state(Executor& executor, const StateRecord& state);

/// Runs the `do` of a track's active states, outermost first.
inline void update_states(Executor& executor, const TrackWork& work) {
  for (const DirectCall* call = work.updates; call != work.updates_end; ++call) {
    executor.owner = call->owner;
    if (executor.alert) [[unlikely]] {
      update_state(executor, executor.program.states[call->owner]);
    } else {
      make_call(*call, executor);
    }
  }
}

}  // namespace flinch::detail
