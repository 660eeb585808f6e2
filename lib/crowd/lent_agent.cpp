#include "crowd/lent_agent.hpp"

#include <utility>

#include "crowd/storage/transfer.hpp"
#include "runtime/watchers.hpp"

namespace flinch::detail::crowd {

LentAgent::LentAgent(const BlockLayout& layout)
    : Observer(Unanchored{}), agent_(create_bare_instance(layout.program, layout.memory)) {
  watch(*agent_).observers.push_back(this);
  agent_->watchers->lent = true;
}

Instance& LentAgent::open(const LaneView& lane) {
  lane_.emplace(lane);
  outer_ = std::exchange(lane.block.lent, this);
  gather(lane, *agent_);
  // An observer that a visitor adds must not hear of the values of whoever was here last.
  resync_watchers(*agent_);
  return *agent_;
}

void LentAgent::close() {
  scatter(*lane_, *agent_);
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
  return &instance == agent_.get() ? std::optional{lane_->index()} : std::nullopt;
}

void LentAgent::on_event(const Event& event, Step& /*step*/) {
  if (event.kind != Event::Kind::state_entered && event.kind != Event::Kind::state_exited) return;
  const StatePlanes& state = lane_->layout.states[index_hint(event.state)];
  lane_->put(event.kind == Event::Kind::state_entered ? state.entered() : state.exited(), true);
  lane_->block.set(lane_->layout.touched).add(index_hint(event.state));
}

}  // namespace flinch::detail::crowd
