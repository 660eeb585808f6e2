#include "crowd/desk.hpp"

#include <cstring>

#include "runtime/watchers.hpp"

namespace flinch::detail::crowd {

Desk::Desk(const Columns& columns)
    : scratch_(create_instance(columns.program, columns.memory)), before_(columns.memory) {
  before_.resize((columns.program.block.plain_size + 7) / 8);
  watch(*scratch_).observers.push_back(this);
}

Instance& Desk::open(const Seat& seat) {
  const Offset homes = seat.columns.layout.homes;
  agent_ = homes != 0 ? seat.cell<Instance*>(homes) : scratch_.get();
  agent_->watchers = scratch_->watchers;
  seat_.emplace(seat);
  outer_ = std::exchange(seat.block.busy, this);
  gather(seat, *agent_);
  std::memcpy(before_.data(), static_cast<const void*>(agent_), seat.columns.program.block.plain_size);
  return *agent_;
}

void Desk::close() {
  scatter(*seat_, *agent_, reinterpret_cast<Instance*>(before_.data()));
  seat_->block.busy = outer_;
  agent_->fault = Status::ok;
  // What a visitor attached was for that agent alone.
  agent_->watchers->observers.resize(1);
  agent_->watchers->probe = nullptr;
  if (agent_ != scratch_.get()) agent_->watchers = nullptr;
}

Instance* Desk::find(Lane lane) const {
  if (seat_->lane == lane) return agent_;
  return outer_ != nullptr ? outer_->find(lane) : nullptr;
}

void Desk::on_event(const Event& event, Step& /*step*/) {
  if (event.kind != Event::Kind::state_entered && event.kind != Event::Kind::state_exited) return;
  const Columns& columns = seat_->columns;
  const StatePlan& state = columns.states[index_hint(event.state)];
  seat_->put(event.kind == Event::Kind::state_entered ? state.entered() : state.exited(), true);
  seat_->block.set(columns.layout.touched).add(index_hint(event.state));
}

}  // namespace flinch::detail::crowd
