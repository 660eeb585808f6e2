#include "crowd/storage/transfer.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/agent_view.hpp"
#include "runtime/instance.hpp"

namespace flinch::detail::crowd {
namespace {

/// Calls `visit(state)` in tree order for each state that is active in the lane.
template <class Visit>
void for_each_active(const LaneView& lane, const Visit& visit) {
  const auto& states = lane.layout.program.states;
  const IndexSet occupied = lane.block.set(lane.layout.occupied);
  for (std::uint32_t state = occupied.next(0, states.count()); state < states.count();) {
    const bool active = lane.is_active(static_cast<StateIndex>(state));
    if (active) visit(static_cast<StateIndex>(state));
    state = occupied.next(active ? state + 1 : states[state].end, states.count());
  }
}

}  // namespace

void gather(const LaneView& lane, Instance& agent) {
  const BlockLayout& layout = lane.layout;
  const Program& program = layout.program;
  const AgentView view{agent};
  clear_state(agent);
  point_at_data(agent, lane.block.data_of(layout, lane.lane));
  agent.life = lane.is_running() ? Life::running : lane.has(layout.fresh) ? Life::fresh : Life::stopped;
  agent.clock = lane.time_in(no_state);
  const std::int64_t origin = lane.is_running() ? lane.moment(BlockLayout::origin) : 0;
  const auto own_time = [&](std::uint32_t stamp) { return lane.moment(stamp) - origin; };

  for (std::size_t index = 0; index < program.parameters.size(); ++index) {
    const ParameterRecord& record = program.parameters[index];
    const ParameterPlanes& planes = layout.parameters[index];
    if (!record.is_flag()) {
      store_bits(record.type, agent.cells() + record.cell.index,
                 lane.read(static_cast<std::uint32_t>(index)));
    } else if (planes.seen == 0) {
      view.set_flag(record.cell, lane.has(planes.value));
    } else {
      view.set_flag(record.cell.pending(), lane.has(planes.value));
      view.set_flag(record.cell, lane.has(planes.seen));
      if (planes.stamp != no_index && lane.has(planes.seen))
        view.trigger_stamps()[record.stamp] = own_time(planes.stamp);
    }
  }
  for (std::size_t index = 0; index < program.windows.size(); ++index) {
    const WindowPlanes& window = layout.windows[index];
    view.set_flag(program.windows[index].answer, lane.has(window.answer));
    if (lane.has(window.stamped)) view.window_stamps()[index] = own_time(window.stamp);
  }
  for (std::size_t index = 0; index < program.reactions.size(); ++index)
    view.set_reacting(program.reactions[index], lane.has(layout.reacting[index]));
  for (std::size_t index = 0; index < layout.memories.size(); ++index)
    view.memories()[index] = lane.decode(layout.memories[index]);
  for (std::size_t index = 0; index < layout.layers.size(); ++index)
    view.previous()[index] = lane.decode(layout.layers[index].previous);
  for_each_active(lane, [&](StateIndex state) {
    view.activate(state, own_time(BlockLayout::timer_stamp(program.states[state])));
  });
  std::memcpy(view.stacks(), lane.stacks(), layout.stack_bytes);
  copy_playback(program, lane, view);
}

void scatter(const LaneView& lane, Instance& agent) {
  const BlockLayout& layout = lane.layout;
  const Program& program = layout.program;
  const AgentView view{agent};
  const bool running = agent.life == Life::running;
  const bool was_running = lane.is_running();
  lane.put(layout.fresh, agent.life == Life::fresh);
  lane.put(layout.running, running);
  const std::int64_t origin = running ? lane.present() - agent.clock : 0;
  // A stamp that has not moved keeps its age, which is quicker to test than a time.
  const auto put_time = [&](std::uint32_t stamp, std::int64_t moment) {
    if (!running || !was_running || lane.moment(stamp) != moment) lane.set_moment(stamp, moment);
  };
  put_time(BlockLayout::origin, running ? origin : agent.clock);

  for (std::uint32_t index = 0; index < program.parameters.count(); ++index) {
    const ParameterRecord& record = program.parameters[index];
    const ParameterPlanes& planes = layout.parameters[index];
    if (planes.seen == 0) {
      lane.write(index, view.bits(record));
      continue;
    }
    lane.put(planes.value, view.flag(record.cell.pending()));
    lane.put(planes.seen, view.flag(record.cell));
    if (planes.stamp != no_index && view.flag(record.cell))
      put_time(planes.stamp, origin + view.trigger_stamps()[record.stamp]);
  }
  for (std::size_t index = 0; index < program.windows.size(); ++index) {
    const WindowPlanes& window = layout.windows[index];
    const std::int64_t stamp = view.window_stamps()[index];
    lane.put(window.answer, view.flag(program.windows[index].answer));
    lane.put(window.stamped, stamp != never);
    if (stamp != never) put_time(window.stamp, origin + stamp);
  }
  for (std::size_t index = 0; index < program.reactions.size(); ++index)
    lane.put(layout.reacting[index], view.is_reacting(index));
  for (std::size_t index = 0; index < layout.memories.size(); ++index)
    lane.encode(layout.memories[index], view.memories()[index]);
  for (std::size_t index = 0; index < layout.layers.size(); ++index)
    lane.encode(layout.layers[index].previous, view.previous()[index]);

  for_each_active(lane, [&](StateIndex state) { lane.put(layout.states[state].active, false); });
  for (const StateIndex tip : std::span{view.tips(), program.layout.track_count}) {
    for (StateIndex state = tip; state != no_state; state = program.states[state].above) {
      const StateRecord& record = program.states[state];
      lane.put(layout.states[state].active, true);
      lane.block.set(layout.occupied).add(state);
      if (record.timer != no_state)
        put_time(BlockLayout::timer_stamp(record), origin + view.entered()[record.timer]);
    }
  }
  std::memcpy(lane.stacks(), view.stacks(), layout.stack_bytes);
  lane.note_waiting();
  lane.preserve_players();
  copy_playback(program, view, lane);
  lane.note_raised();
}

}  // namespace flinch::detail::crowd
