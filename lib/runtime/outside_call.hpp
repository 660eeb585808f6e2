#pragma once

#include <utility>

#include "flinch/failure.hpp"
#include "runtime/executor.hpp"

namespace flinch::detail {

/// Runs what a reload owes and then `work(executor)`, as a call from outside that is no tick, and returns the
/// call's own first fault. The next tick returns that too, unless an earlier one is waiting for it.
template <class Work>
Status call_from_outside(Instance& agent, void* context, const Work& work) {
  if (context == nullptr && program_of(agent).linkage->context.id != type_id<NoContext>)
    fail(
        "a Routine made a request while its coroutine was not running; use the controller, with its context");

  struct Earlier {
    ~Earlier() {
      if (status != Status::ok) agent.fault = status;
    }
    Instance& agent;
    Status status;
  };
  const Earlier earlier{agent, std::exchange(agent.fault, Status::ok)};
  Executor executor{agent, context};
  if (executor.watched()) executor.audience->code.pay_debt(executor);
  work(executor);
  return agent.fault = executor.finish();
}

}  // namespace flinch::detail
