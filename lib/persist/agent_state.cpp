#include "persist/agent_state.hpp"

#include <algorithm>

#include "persist/state_writer.hpp"
#include "program/access.hpp"
#include "runtime/instance.hpp"

namespace flinch::detail {

void write_state(Instance& agent, ByteWriter& out) { StateWriter{agent, out}.write(); }

void write_sections(Instance& agent, ByteWriter& out) { StateWriter{agent, out}.write_sections(); }

PartList read_part_list(ByteReader& in, std::size_t count, std::size_t part_count) {
  PartList list;
  repeat(in, count, [&] { list.push_back(static_cast<std::uint32_t>(in.index(part_count))); });
  return in.expect(std::is_sorted(list.begin(), list.end())) ? list : PartList{};
}

void StateLoader::begin(Life life, std::int64_t clock) const {
  Instance& agent = view_.agent;
  drop_unfinished_work(agent);
  clear_state(agent);
  detail::set_new_parts(agent, nullptr);
  std::copy(program_.initial_cells.begin(), program_.initial_cells.end(), agent.cells());
  if (program_.has_chance) view_.generator() = {};
  agent.life = life;
  agent.clock = clock;
}

void StateLoader::value(std::size_t parameter, Bits bits) const {
  const ParameterRecord& record = program_.parameters[parameter];
  if (record.is_flag()) {
    view_.set_flag(record.cell, bits != 0);
  } else {
    store_bits(record.type, view_.agent.cells() + record.cell.index, bits);
  }
}

void StateLoader::pending(std::size_t trigger) const {
  view_.set_flag(program_.parameters[trigger].cell.pending(), true);
}

void StateLoader::seen(std::size_t trigger, std::int64_t age) const {
  const ParameterRecord& record = program_.parameters[trigger];
  view_.set_flag(record.cell, record.lasts());
  if (record.stamp != no_index) view_.trigger_stamps()[record.stamp] = view_.agent.clock - age;
}

void StateLoader::reacting(std::size_t reaction) const {
  view_.set_reacting(program_.reactions[reaction], true);
}

void StateLoader::window(std::size_t window, bool answer, std::int64_t age) const {
  view_.set_flag(program_.windows[window].answer, answer);
  view_.window_stamps()[window] = view_.agent.clock - age;
}

void StateLoader::previous(StateIndex state) const { view_.previous()[program_.states[state].layer] = state; }

void StateLoader::active(StateIndex state, std::int64_t age) const {
  view_.activate(state, view_.agent.clock - age);
  show_afresh(program_, view_, state);
}

bool StateLoader::frame(StateIndex root, std::size_t /*frame*/) const {
  const StackView stack = view_.stack(program_.layers[program_.states[root].layer]);
  if (stack.full()) return false;
  stack.open_frame();
  return true;
}

void StateLoader::saved(StateIndex state, std::int64_t age) const {
  view_.stack(layer_of(program_, state)).save(state, age);
}

void StateLoader::remembered(StateIndex child) const {
  const StateRecord& parent = program_.states[program_.states[child].parent];
  if (parent.memory != no_state) view_.memories()[parent.memory] = child;
}

void StateLoader::finished(StateIndex state, std::uint32_t nth) const {
  if (!view_.is_active(state)) return;
  for (const Op& op : program_.ops[program_.states[state].run]) {
    if (op.body != no_index && nth-- == 0) view_.bodies()[op.body] = Body::finished;
  }
}

bool StateLoader::generator(const Generator& generator) const {
  if (program_.has_chance) view_.generator() = generator;
  return program_.has_chance;
}

bool StateLoader::waiting(const WaitingMessage& message, std::size_t /*count*/) const {
  return add_waiting(program_, view_.waiting(), message);
}

void StateLoader::set_new_parts(PartList list) const {
  const NewParts parts{std::make_shared<const Parts>(parts_of(program_)), std::move(list)};
  detail::set_new_parts(view_.agent, &parts);
}

}  // namespace flinch::detail
