#include "flinch/step.hpp"

#include "program/access.hpp"
#include "runtime/executor.hpp"

namespace flinch {
namespace {

detail::ChangeInfo change_of(const detail::Instance& agent) {
  if (agent.hosted) return host_of(agent).change();
  const detail::Change* change = executor_of(agent).change;
  return change != nullptr ? change->info : detail::ChangeInfo{};
}

}  // namespace

State Step::state() const { return detail::Access::state(program_of(*instance_), instance_->call->owner); }
Cause Step::cause() const { return change_of(*instance_).cause; }
State Step::from() const { return detail::Access::state(program_of(*instance_), change_of(*instance_).from); }
State Step::to() const { return detail::Access::state(program_of(*instance_), change_of(*instance_).to); }
detail::Payload Step::current_payload() const { return instance_->call->payload; }

}  // namespace flinch
