#include "flinch/checkpoint.hpp"

#include <algorithm>

#include "flinch/controller.hpp"
#include "persist/savable.hpp"
#include "persist/snapshot.hpp"
#include "program/access.hpp"
#include "runtime/agent_view.hpp"
#include "runtime/instance.hpp"
#include "runtime/watchers.hpp"

namespace flinch {
namespace {

using namespace detail;

void copy_agent(const Program& program, const Instance& from, Instance& to) {
  copy_state(program, from, to);
  if (program.layout.data_size != 0) program.features.copy_data(program, agent_data(from), agent_data(to), 1);
}

void copy_owed_enters(const Instance& from, Instance& to) {
  if (const Debt* owed = debt_of(from)) return owed->copy_enters_to(to);
  if (Debt* stale = debt_of(to)) stale->drop_enters();
}

}  // namespace

Checkpoint::Checkpoint(Checkpoint&& other) noexcept
    : memory_(other.memory_), copy_(std::exchange(other.copy_, nullptr)) {}

Checkpoint& Checkpoint::operator=(Checkpoint&& other) noexcept {
  memory_ = other.memory_;
  destroy_instance(std::exchange(copy_, std::exchange(other.copy_, nullptr)));
  return *this;
}

Checkpoint::~Checkpoint() { destroy_instance(copy_); }

Result<void> take_checkpoint(const AnyController& controller, Checkpoint& checkpoint) {
  Instance& agent = Access::instance(controller);
  const Program& program = program_of(agent);
  const bool fits = checkpoint.copy_ != nullptr && checkpoint.copy_->program == &program;
  if (!fits || agent.call != nullptr || program.has_coroutines()) [[unlikely]] {
    if (auto savable = check_savable(agent, Saving::copy, "take a checkpoint"); !savable) return savable;
    if (!fits)
      destroy_instance(std::exchange(checkpoint.copy_, create_instance(program, checkpoint.memory_)));
  }
  copy_agent(program, agent, *checkpoint.copy_);
  if (agent.watchers == nullptr && checkpoint.copy_->watchers == nullptr) return {};
  copy_owed_enters(agent, *checkpoint.copy_);
  const Debt* debt = debt_of(agent);
  return debt != nullptr ? debt->warn_of_exits() : Result<void>{};
}

Result<void> restore_checkpoint(AnyController& controller, const Checkpoint& checkpoint) {
  Instance& agent = *Access::instance(controller);
  const Program& program = program_of(agent);
  if (agent.call != nullptr) return check_outside_callbacks(agent, "restore a checkpoint");
  if (checkpoint.empty() || checkpoint.copy_->program != &program)
    return wrong_checkpoint(checkpoint.empty());
  copy_agent(program, *checkpoint.copy_, agent);
  if (program.has_coroutines()) {
    Body* bodies = AgentView{agent}.bodies();
    drop_unfinished_work(agent);
    std::replace_copy(AgentView{*checkpoint.copy_}.bodies(),
                      AgentView{*checkpoint.copy_}.bodies() + program.layout.body_count, bodies,
                      Body::running, Body::waiting);
  }
  if (agent.watchers == nullptr && checkpoint.copy_->watchers == nullptr) return {};
  copy_owed_enters(*checkpoint.copy_, agent);
  if (agent.watchers != nullptr) agent.watchers->code.replaced(agent, Replacement::snapshot);
  return {};
}

}  // namespace flinch
