#include "runtime/debt.hpp"

#include "runtime/coroutines/tasks.hpp"
#include "runtime/requests/requests.hpp"

namespace flinch::detail {
namespace {

/// Lets a callback see a change that has no steps.
class BareChange {
 public:
  BareChange(Executor& executor, ChangeInfo info) : executor_(executor) {
    change_.info = info;
    executor.change = &change_;
  }
  BareChange(const BareChange&) = delete;
  BareChange& operator=(const BareChange&) = delete;
  ~BareChange() { executor_.change = nullptr; }

 private:
  Executor& executor_;
  Change change_{};
};

}  // namespace

Debt* debt_of(const Instance& agent) {
  return agent.watchers != nullptr ? agent.watchers->debt.get() : nullptr;
}

void pay_debt(Executor& executor) {
  Instance& agent = executor.agent();
  Debt* debt = debt_of(agent);
  if (debt == nullptr) return;
  debt->pay(executor);
  if (debt->is_paid()) {
    agent.watchers->debt.reset();
    agent.watchers->has_gaps = true;
  }
  run_requests(executor);
}

void run_owed_exit(Executor& executor, const Op& op) {
  const BareChange change{executor, {.from = op.owner, .cause = Cause::reload}};
  run_any_op(executor, op);
  if (!op.code.is_coroutine()) return;
  while (Promise* task = tasks_of(executor.agent()).first) destroy_task(executor.agent(), *task);
}

void run_owed_enter(Executor& executor, const Op& op) {
  const ChangeInfo info{.to = op.owner, .cause = Cause::reload};
  if (!op.code.is_coroutine()) {
    const BareChange change{executor, info};
    return run_any_op(executor, op);
  }
  // A change whose one step has entered the state, and has only this op left.
  Change& change = *::new (executor.work<std::byte>(layer_of(executor.program, op.owner).change)) Change;
  change.items()[change.count++] = {executor.program.states[op.owner].entry.begin, 0};
  change.begun = true;
  change.info = info;
  executor.change = &change;
  run_any_op(executor, op);
  executor.change = nullptr;
  if (change.blocker == nullptr) ++change.next;
}

}  // namespace flinch::detail
