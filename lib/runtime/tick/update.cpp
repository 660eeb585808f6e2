#include "runtime/tick/update.hpp"

#include "runtime/coroutines/tasks.hpp"
#include "runtime/requests/requests.hpp"

namespace flinch::detail {

void update_state(Executor& executor, const StateRecord& state) {
  const Program& program = executor.program;
  const auto index = static_cast<StateIndex>(&state - program.states.data());
  if (program.has_coroutines() && program.features.coroutines->is_in_transit(executor.view(), index)) return;
  for (const Op& op : program.ops[state.run]) {
    if (executor.alert && has_requests(executor) && executor.requests->will_exit(executor, index)) return;
    if (op.code.is_coroutine()) {
      program.features.coroutines->run_body(executor, op);
    } else {
      run_op(executor, op);
    }
  }
}

}  // namespace flinch::detail
