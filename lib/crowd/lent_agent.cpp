#include "crowd/lent_agent.hpp"

#include <utility>

#include "crowd/storage/transfer.hpp"
#include "flinch/step.hpp"
#include "program/access.hpp"
#include "runtime/watchers.hpp"

namespace flinch::detail::crowd {

LentAgent::LentAgent(const BlockLayout& layout)
    : Observer(Unanchored{}), agent_(create_bare_instance(layout.program, layout.memory)) {
  watch(*agent_).observers.push_back(this);
  agent_->watchers->is_lent = true;
}

Instance& LentAgent::open(const LaneView& lane) {
  lane_.emplace(lane);
  outer_ = std::exchange(lane.block.lent, this);
  gather(lane, *agent_);
  if (lane.block.debts != nullptr) agent_->watchers->debt = (*lane.block.debts)[lane.lane];
  // An observer that a visitor adds must not hear of the values of whoever was here last.
  resync_watchers(*agent_);
  return *agent_;
}

void LentAgent::close() {
  scatter(*lane_, *agent_);
  if (auto& debt = agent_->watchers->debt)
    lane_->block.debt_slot(lane_->layout, lane_->lane) = std::move(debt);
  lane_->block.lent = outer_;
  agent_->fault = Status::ok;
  // What a visitor attached was for that agent alone.
  agent_->watchers->observers.resize(1);
  if (TraceSink* sink = std::exchange(agent_->watchers->sink, nullptr)) sink->agent_destroyed();
}

Instance* LentAgent::find(Lane lane) const {
  if (lane_->lane == lane) return agent_.get();
  return outer_ != nullptr ? outer_->find(lane) : nullptr;
}

std::optional<std::uint32_t> LentAgent::index_of(const Instance& instance) const {
  const Debt* debt = debt_of(*agent_);
  return &instance == agent_.get() || (debt != nullptr && debt->has_past(instance))
             ? std::optional{lane_->index()}
             : std::nullopt;
}

void LentAgent::on_event(const Event& event, Step& step) {
  if (event.kind != Event::Kind::state_entered && event.kind != Event::Kind::state_exited) return;
  // An exit that a reload owes is of a state of the old definition.
  const Found found = &Access::instance(std::as_const(step)) == agent_.get()
                          ? Found{index_hint(event.state)}
                          : Access::find(lane_->layout.program, StateId{event.state});
  if (!found) return;
  const StatePlanes& state = lane_->layout.states[found.index];
  lane_->put(event.kind == Event::Kind::state_entered ? state.entered() : state.exited(), true);
  lane_->block.set(lane_->layout.touched).add(found.index);
}

}  // namespace flinch::detail::crowd
