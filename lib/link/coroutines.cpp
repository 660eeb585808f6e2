#include "persist/savable.hpp"
#include "runtime/coroutines/tasks.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/change.hpp"
#include "runtime/tick/sample.hpp"
#include "runtime/tick/stages.hpp"

// Only a game that registers a coroutine refers to this.
namespace flinch::detail {
namespace {

constexpr CoroutineCode coroutine_code{.reset = reset_tasks,
                                       .drop_work = drop_tasks_and_changes,
                                       .drop_failed = drop_failed_tasks,
                                       .destroy = destroy_task,
                                       .run_body = run_body,
                                       .hear_step = hear_step,
                                       .is_in_transit = is_in_transit,
                                       .cancel_change = cancel_change,
                                       .complete_plan = complete_plan,
                                       .continue_changes = continue_changes,
                                       .defer_transition = defer_transition,
                                       .check_nothing_waits = check_nothing_waits,
                                       .list_suspended_bodies = list_suspended_bodies};

}  // namespace

/// One in a state's `do` is a body, and any other makes its layer's changes wait.
void link_coroutines(Program& program) {
  program.features.coroutines = &coroutine_code;
  program.features.requests = &request_code;
  stages::append_stage(program, stages::CountTick{});
  for (std::uint32_t index = 0; index < program.ops.count(); ++index) {
    Op& op = program.ops[index];
    if (!op.code.is_coroutine() || op.owner == no_state) continue;
    const StateRecord& state = program.states[op.owner];
    if (state.run.contains(index)) {
      op.body = program.layout.body_count++;
    } else {
      program.has_async_changes = program.layers[state.layer].has_async_changes = true;
    }
  }
  for (Candidates& link : program.candidates) link.elsewhere |= program.has_async_changes ? 1U : 0U;
}

}  // namespace flinch::detail
