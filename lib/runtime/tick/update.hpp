#pragma once

#include "runtime/tick/call_sets.hpp"

namespace flinch::detail {

/// Runs the `do` of an active state, unless a change or a request is about to take it away.
void update_state(Executor& executor, const StateRecord& state);

/// Runs the `do` of every active state, in tree order.
inline void update_states(Executor& executor, const AgentView& view) {
  const Program& program = view.program;
  for (const std::uint16_t track : program.update_tracks) {
    for (const StateIndex state : program.updaters[program.track_work[row_of(view.tips()[track])].updaters]) {
      executor.owner = state;
      if (executor.alert) [[unlikely]] {
        update_state(executor, program.states[state]);
      } else {
        make_call(program.update_calls[state], executor);
      }
    }
  }
}

}  // namespace flinch::detail
