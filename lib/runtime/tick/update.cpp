#include "runtime/tick/update.hpp"

#include <algorithm>

#include "runtime/coroutines/tasks.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/change.hpp"

namespace flinch::detail {
namespace {

/// Whether the change under way has yet to exit the state, or to finish entering it.
bool is_in_transit(const AgentView& view, StateIndex state) {
  Change* change = waiting_change(view.agent, view.program.layers[view.program.states[state].layer]);
  return change != nullptr && std::any_of(change->actions() + change->next, change->actions() + change->count,
                                          [&](const Change::Action& action) {
                                            return action.state == state &&
                                                   action.kind != Change::Action::Kind::run;
                                          });
}

bool is_overridden(const AgentView& view, StateIndex state) {
  bool overridden = false;
  view.for_each_active_child(
      state, [&](StateIndex child) { overridden |= view.program.states[child].overrides_parent; });
  return overridden;
}

}  // namespace

void update_states(Engine& engine) {
  const AgentView view = engine.view();
  const auto update = [&](StateIndex state) {
    const Range ops = view.program.states[state].run;
    if (ops.empty() || is_overridden(view, state) || is_in_transit(view, state)) return;
    for (const Op& op : view.program.ops[ops]) {
      if (has_requests(engine) && is_doomed(engine, state)) return;
      if (op.coroutine) {
        run_body(engine, op);
      } else {
        run_op(engine, op);
      }
    }
  };
  for (const LayerRecord& layer : view.program.layers) view.for_each_active(layer.root, update);
}

}  // namespace flinch::detail
