#include "crowd/storage/lane_view.hpp"

#include <algorithm>

#include "program/numbers.hpp"

namespace flinch::detail::crowd {

std::uint32_t LaneView::number(Plane planes, std::uint32_t bits) const {
  std::uint32_t value = 0;
  for (std::uint32_t bit = 0; bit < bits; ++bit)
    value |= std::uint32_t{has(planes + bit * plane_bytes)} << bit;
  return value;
}

StateIndex LaneView::decode(const StateCode& code) const {
  return code.state(number(code.planes, code.bits));
}

void LaneView::encode(const StateCode& code, StateIndex state) const {
  for (std::uint32_t bit = 0; bit < code.bits; ++bit)
    put(code.planes + bit * plane_bytes, (code.of(state) >> bit & 1U) != 0);
}

Bits LaneView::read(std::uint32_t parameter) const {
  const ParameterPlanes& planes = layout.parameters[parameter];
  const ParameterRecord& record = layout.program.parameters[parameter];
  if (record.type == ParameterType::id)
    return Bits{get<std::uint32_t>(planes.value + column_bytes)} << 32U | get<std::uint32_t>(planes.value);
  if (!record.is_flag()) return get<std::uint32_t>(planes.value);
  return has(planes.value) || (planes.seen != 0 && has(planes.seen)) ? 1 : 0;
}

void LaneView::write(std::uint32_t parameter, Bits bits) const {
  const ParameterPlanes& planes = layout.parameters[parameter];
  if (layout.program.parameters[parameter].is_flag()) {
    // In a split tick, the game may write before the block is ticked.
    block.preserve(layout, epoch_, planes.value, planes.seen != 0 ? 2 * plane_bytes : plane_bytes);
    put(planes.value, bits != 0);
    if (bits == 0 && planes.seen != 0) put(planes.seen, false);
    return;
  }
  if (read(parameter) == bits) return;
  const auto low = static_cast<std::uint32_t>(bits);
  const auto high = static_cast<std::uint32_t>(bits >> 32U);
  set(planes.value, low);
  if (layout.program.parameters[parameter].type == ParameterType::id) set(planes.value + column_bytes, high);
  for (const std::uint32_t reader : layout.lists[planes.comparisons]) {
    if (block.at<Freshness>(layout.freshness)[reader] == Freshness::stale) continue;
    const Comparison& comparison = layout.comparisons[reader];
    if (comparison.is_threshold()) {
      put(comparison.plane, compare_bits(comparison.type, comparison.left.is_upper ? high : low,
                                         comparison.relation, comparison.right.value));
    } else {
      block.at<Freshness>(layout.freshness)[reader] = Freshness::stale;
    }
  }
}

std::int64_t LaneView::moment(std::uint32_t index) const {
  const Stamp& stamp = layout.stamps[index];
  if (index != BlockLayout::origin) {
    if (has(stamp.restarted)) return present();
    if (has(stamp.recent)) return clock.at(ticks() - number(stamp.ages, age_bits));
  }
  const Offset entry = stamp.times + lane * Offset{sizeof(std::int64_t)};
  return earlier_ ? block.earlier_time(layout, epoch_, entry) : *block.at<std::int64_t>(entry);
}

void LaneView::set_moment(std::uint32_t index, std::int64_t moment) const {
  const Stamp& stamp = layout.stamps[index];
  const bool running = is_running();
  if (index != BlockLayout::origin) {
    const bool is_present = running && moment == present();
    put(stamp.restarted, is_present);
    if (is_present) return;
    put(stamp.recent, false);
  } else if (running) {
    block.earliest_origin = std::min(block.earliest_origin, moment);
  }
  set(stamp.times, moment);
  std::int64_t& newest = block.at<std::int64_t>(layout.newest)[index];
  if (running) newest = std::max(newest, moment);
}

std::int64_t LaneView::time_in(StateIndex state) const {
  if (state != no_state) return present() - moment(BlockLayout::timer_stamp(layout.program.states[state]));
  return is_running() ? present() - moment(BlockLayout::origin) : moment(BlockLayout::origin);
}

StateIndex LaneView::active_child(StateIndex parent) const {
  const auto& states = layout.program.states;
  const IndexSet occupied{
      read_at<std::uint64_t>(layout.occupied, (states.size() + 63) / 64 * sizeof(std::uint64_t))};
  const std::uint32_t end = states[parent].end;
  for (std::uint32_t child = occupied.next(parent + 1U, end); child < end;
       child = occupied.next(states[child].end, end)) {
    if (is_active(static_cast<StateIndex>(child)))
      return states[child].track == states[parent].track ? static_cast<StateIndex>(child) : no_state;
  }
  return no_state;
}

StateIndex LaneView::innermost(StateIndex state) const {
  for (StateIndex child = active_child(state); child != no_state; child = active_child(state)) state = child;
  return state;
}

void LaneView::note_raised() const {
  const Program& program = layout.program;
  for (std::uint32_t event = 0; event < program.event_names.count(); ++event)
    put(layout.raised_plane(event), false);
  for (const PlayerRecord& record : program.players) add_raised(record);
}

void LaneView::add_raised(const PlayerRecord& record) const {
  for_each_raised(layout.program, *this, record, [&](const Raising& /*raising*/, std::uint32_t mark) {
    put(layout.raised_plane(layout.program.marks[mark].name), true);
  });
}

std::byte* LaneView::stacks() const {
  const Offset offset = layout.stacks + lane * layout.stack_bytes;
  return earlier_ ? read_at<std::byte>(offset, layout.stack_bytes)
                  : write_at<std::byte>(offset, layout.stack_bytes);
}

}  // namespace flinch::detail::crowd
