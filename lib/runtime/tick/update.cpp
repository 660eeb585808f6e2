#include "runtime/tick/update.hpp"

#include <algorithm>

#include "runtime/coroutines/tasks.hpp"
#include "runtime/requests/doom.hpp"
#include "runtime/tick/change.hpp"

namespace flinch::detail {
namespace {

/// Whether the change under way has yet to exit the state, or to finish entering it.
bool is_in_transit(const AgentView& view, StateIndex state) {
  Change* change = waiting_change(view.agent, layer_of(view.program, state));
  return change != nullptr && std::any_of(change->items() + change->next, change->items() + change->count,
                                          [&](const Change::Item& item) {
                                            const PlanStep& step = view.program.steps[item.step];
                                            return step.state == state &&
                                                   step.kind != PlanStep::Kind::effects;
                                          });
}

}  // namespace

void update_state(Executor& executor, const StateRecord& state) {
  const AgentView view = executor.view();
  const auto index = static_cast<StateIndex>(&state - view.program.states.data());
  if (view.program.has_coroutines && is_in_transit(view, index)) return;
  for (const Op& op : view.program.ops[state.run]) {
    if (executor.alert && executor.has_requests() &&
        (executor.stop_requested || is_doomed(view.program, view, executor.queue().first, index))) {
      return;
    }
    if (op.code.coroutine) {
      run_body(executor, op);
    } else {
      run_op(executor, op);
    }
  }
}

}  // namespace flinch::detail
