#include "crowd/storage/transfer.hpp"

#include <algorithm>

#include "program/numbers.hpp"
#include "runtime/agent_view.hpp"

namespace flinch::detail::crowd {
namespace {

class Gatherer {
 public:
  Gatherer(const Seat& seat, Instance& agent)
      : seat_(seat), columns_(seat.columns), program_(seat.columns.program), view_(agent) {}

  void gather() {
    gather_clock();
    for (std::size_t index = 0; index < columns_.parameters.size(); ++index) {
      gather_parameter(program_.parameters[index], columns_.parameters[index]);
    }
    for (std::size_t index = 0; index < columns_.windows.size(); ++index) {
      const WindowPlan& window = columns_.windows[index];
      view_.set_flag(program_.windows[index].answer, seat_.has(window.answer));
      view_.window_stamps()[index] = seat_.has(window.stamped) ? own_time(window.stamp) : never;
    }
    std::fill_n(view_.reacting(), program_.block.reaction_words, 0U);
    for (std::size_t index = 0; index < columns_.reactions.size(); ++index) {
      view_.reacting()[index / 32] |= std::uint32_t{seat_.has(columns_.reactions[index].reacting)}
                                      << (index % 32);
    }
    for (std::size_t index = 0; index < columns_.memories.size(); ++index) {
      view_.memories()[index] = decode(columns_.memories[index]);
    }
    std::fill_n(view_.active(), program_.block.slot_count, no_state);
    for (std::size_t index = 0; index < columns_.layers.size(); ++index) {
      view_.previous()[index] = decode(columns_.layers[index].previous);
      if (view_.agent.life == Life::running) gather_state(columns_.layers[index].root);
    }
    view_.refresh_leaves();
  }

 private:
  void gather_clock() {
    Instance& agent = view_.agent;
    const std::int64_t stored = seat_.cell<std::int64_t>(columns_.stamps[Columns::origin].times);
    if (seat_.has(columns_.layout.running)) {
      origin_ = stored;
      agent.life = Life::running;
      agent.clock = seat_.block.present_of(seat_.clock, columns_.layout, seat_.lane) - origin_;
    } else {
      agent.life = seat_.has(columns_.layout.fresh) ? Life::fresh : Life::stopped;
      agent.clock = stored;
    }
  }

  /// A stamp on the agent's own clock.
  [[nodiscard]] std::int64_t own_time(std::uint32_t stamp) const {
    return seat_.block.moment(seat_.clock, columns_.stamps[stamp], seat_.lane) - origin_;
  }

  [[nodiscard]] StateIndex decode(const Code& code) const {
    return code.state(seat_.block.number(code.planes, code.bits, seat_.lane));
  }

  void gather_parameter(const ParameterRecord& record, const ParameterPlan& plan) const {
    if (!record.is_flag()) {
      view_.agent.cells()[record.cell.index] = seat_.cell<std::uint32_t>(plan.value);
    } else if (record.type == ParameterType::boolean) {
      view_.set_flag(record.cell, seat_.has(plan.value));
    } else {
      const bool kept = plan.kept != 0 && seat_.has(plan.kept);
      view_.set_flag(AgentView::pending(record.cell), seat_.has(plan.value));
      view_.set_flag(record.cell, kept);
      if (kept && plan.stamp != no_index) view_.trigger_stamps()[record.stamp] = own_time(plan.stamp);
    }
  }

  void gather_state(StateIndex state) const {
    const StateRecord& record = program_.states[state];
    view_.active()[record.slot] = state;
    if (record.timer != no_state) view_.entered()[record.timer] = own_time(Columns::timer_stamp(record));
    if (record.parallel) {
      for (auto child = static_cast<StateIndex>(state + 1); child < record.end;
           child = program_.states[child].end) {
        gather_state(child);
      }
    } else if (record.initial != no_state) {
      gather_state(seat_.active_child(state));
    }
  }

  const Seat& seat_;
  const Columns& columns_;
  const Program& program_;
  AgentView view_;
  std::int64_t origin_ = 0;
};

class Scatterer {
 public:
  Scatterer(const Seat& seat, Instance& agent, Instance* before)
      : seat_(seat),
        columns_(seat.columns),
        program_(seat.columns.program),
        layout_(seat.columns.layout),
        view_(agent),
        old_(before != nullptr ? *before : agent),
        is_new_(before == nullptr),
        running_(agent.life == Life::running) {}

  void scatter() {
    scatter_clock();
    for (std::size_t index = 0; index < columns_.parameters.size(); ++index) {
      scatter_parameter(program_.parameters[index], columns_.parameters[index]);
    }
    for (std::size_t index = 0; index < columns_.windows.size(); ++index) {
      const WindowPlan& window = columns_.windows[index];
      const std::int64_t stamp = view_.window_stamps()[index];
      seat_.put(window.answer, view_.flag(program_.windows[index].answer));
      seat_.put(window.stamped, stamp != never);
      if (stamp != never && (moved_ || stamp != old_.window_stamps()[index])) put_time(window.stamp, stamp);
    }
    for (std::size_t index = 0; index < columns_.reactions.size(); ++index) {
      seat_.put(columns_.reactions[index].reacting, view_.is_reacting(index));
    }
    for (std::size_t index = 0; index < columns_.memories.size(); ++index) {
      encode(columns_.memories[index], view_.memories()[index], old_.memories()[index]);
    }
    for (std::size_t index = 0; index < columns_.layers.size(); ++index) {
      encode(columns_.layers[index].previous, view_.previous()[index], old_.previous()[index]);
    }
    for (std::size_t slot = 0; slot < program_.block.slot_count; ++slot) scatter_slot(slot);
  }

 private:
  void scatter_clock() {
    const Instance& agent = view_.agent;
    if (running_) origin_ = seat_.block.present_of(seat_.clock, layout_, seat_.lane) - agent.clock;
    auto& stored = seat_.cell<std::int64_t>(columns_.stamps[Columns::origin].times);
    moved_ = is_new_ || agent.life != old_.agent.life || !running_ || stored != origin_;
    if (!moved_) return;
    seat_.put(layout_.fresh, agent.life == Life::fresh);
    seat_.put(layout_.running, running_);
    stored = running_ ? origin_ : agent.clock;
    if (!running_) return;
    seat_.block.earliest_origin = std::min(seat_.block.earliest_origin, origin_);
    note_time(Columns::origin, origin_);
  }

  void note_time(std::uint32_t stamp, std::int64_t moment) const {
    std::int64_t& newest = seat_.block.at<std::int64_t>(layout_.newest)[stamp];
    newest = std::max(newest, moment);
  }

  void put_time(std::uint32_t index, std::int64_t own_time) const {
    const Stamp& stamp = columns_.stamps[index];
    const std::int64_t moment = origin_ + own_time;
    const bool is_present = running_ && moment == seat_.clock.at(seat_.block.ticks);
    seat_.put(stamp.restarted, is_present);
    if (is_present) return;
    seat_.put(stamp.recent, false);
    seat_.cell<std::int64_t>(stamp.times) = moment;
    if (running_) note_time(index, moment);
  }

  void encode(const Code& code, StateIndex state, StateIndex old_state) const {
    if (!is_new_ && state == old_state) return;
    for (std::uint32_t bit = 0; bit < code.bits; ++bit) {
      seat_.put(code.planes + bit * plane_bytes, (code.of(state) >> bit & 1U) != 0);
    }
  }

  void scatter_parameter(const ParameterRecord& record, const ParameterPlan& plan) const {
    if (!record.is_flag()) {
      seat_.put_number(plan, view_.agent.cells()[record.cell.index]);
    } else if (record.type == ParameterType::boolean) {
      seat_.put(plan.value, view_.flag(record.cell));
    } else {
      seat_.put(plan.value, view_.flag(AgentView::pending(record.cell)));
      if (plan.kept != 0) seat_.put(plan.kept, view_.flag(record.cell));
      if (plan.stamp == no_index || !view_.flag(record.cell)) return;
      const std::int64_t stamp = view_.trigger_stamps()[record.stamp];
      if (moved_ || !old_.flag(record.cell) || stamp != old_.trigger_stamps()[record.stamp]) {
        put_time(plan.stamp, stamp);
      }
    }
  }

  void scatter_slot(std::size_t slot) const {
    const StateIndex state = view_.active()[slot];
    const StateIndex old_state = is_new_ ? no_state : old_.active()[slot];
    if (state != old_state && old_state != no_state) seat_.put(columns_.states[old_state].active, false);
    if (state == no_state) return;
    if (state != old_state) {
      seat_.put(columns_.states[state].active, true);
      seat_.block.set(layout_.occupied).add(state);
    }
    const StateRecord& record = program_.states[state];
    if (record.timer == no_state) return;
    const std::int64_t entered = view_.entered()[record.timer];
    if (moved_ || state != old_state || entered != old_.entered()[record.timer]) {
      put_time(Columns::timer_stamp(record), entered);
    }
  }

  const Seat& seat_;
  const Columns& columns_;
  const Program& program_;
  const Layout& layout_;
  AgentView view_;
  AgentView old_;
  bool is_new_;
  bool running_;
  /// Whether the agent's clock stands otherwise to the crowd's than before, so that every stamp is rewritten.
  bool moved_ = false;
  std::int64_t origin_ = 0;
};

}  // namespace

void Seat::put_number(const ParameterPlan& number, std::uint32_t bits) const {
  // By `Comparison::Relation`.
  static constexpr std::array<syntax::Comparison, 5> operators{
      syntax::Comparison::less, syntax::Comparison::less_equal, syntax::Comparison::greater,
      syntax::Comparison::greater_equal, syntax::Comparison::equal};
  if (std::exchange(cell<std::uint32_t>(number.value), bits) == bits) return;
  for (const std::uint32_t index : columns.lists[number.comparisons]) {
    if (block.at<Freshness>(columns.layout.freshness)[index] == Freshness::stale) continue;
    const Comparison& comparison = columns.comparisons[index];
    const std::uint32_t right =
        comparison.right == 0 ? comparison.literal : cell<std::uint32_t>(comparison.right);
    put(comparison.plane, compare_bits(comparison.real ? ParameterType::real : ParameterType::integer,
                                       cell<std::uint32_t>(comparison.left),
                                       operators[static_cast<std::size_t>(comparison.relation)], right));
  }
}

StateIndex Seat::active_child(StateIndex parent) const {
  const IndexSet occupied = block.set(columns.layout.occupied);
  const std::uint32_t end = columns.states[parent].end;
  for (std::uint32_t child = occupied.next(parent + 1U, end); child < end;
       child = occupied.next(columns.states[child].end, end)) {
    if (has(columns.states[child].active)) return static_cast<StateIndex>(child);
  }
  return no_state;
}

void gather(const Seat& seat, Instance& agent) { Gatherer{seat, agent}.gather(); }

void scatter(const Seat& seat, Instance& agent, Instance* before) {
  Scatterer{seat, agent, before}.scatter();
}

}  // namespace flinch::detail::crowd
