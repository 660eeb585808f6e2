#include "persist/progress.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <string>

#include "base/suggest.hpp"
#include "program/access.hpp"
#include "runtime/instance.hpp"

namespace flinch::detail {
namespace {

class ProgressWriter {
 public:
  ProgressWriter(Instance& agent, ByteWriter& out) : view_(agent), program_(view_.program), out_(out) {}

  void write() {
    out_.number(static_cast<std::uint64_t>(view_.agent.life));
    time(view_.agent.clock);
    for (const ParameterRecord& parameter : program_.parameters) write_parameter(parameter);
    for (std::size_t index = 0; index < program_.reactions.size(); ++index) {
      out_.bit(running() && view_.is_reacting(index));
    }
    for (std::size_t index = 0; index < program_.windows.size(); ++index) write_window(index);
    for (std::size_t layer = 0; layer < program_.layers.size(); ++layer) write_layer(layer);
    write_memories();
    write_finished_bodies();
  }

 private:
  [[nodiscard]] bool running() const { return view_.agent.life == Life::running; }
  void time(std::int64_t units) { out_.number(static_cast<std::uint64_t>(units)); }
  void state_in(StateIndex root, StateIndex state) { out_.number(static_cast<std::uint64_t>(state - root)); }

  void write_parameter(const ParameterRecord& parameter) {
    const std::uint32_t bits = view_.bits(parameter);
    if (parameter.type == ParameterType::boolean) return out_.bit(bits != 0);
    if (parameter.type != ParameterType::trigger) {
      const bool is_nan = parameter.type == ParameterType::real && std::isnan(std::bit_cast<float>(bits));
      return out_.fixed(is_nan ? quiet_nan : bits, 4);
    }
    // Firing a trigger again restarts it, so whether it had been seen before does not matter.
    const bool pending = view_.flag(AgentView::pending(parameter.cell));
    out_.bit(pending);
    if (pending) return;
    const bool seen = bits != 0 && (parameter.latch || parameter.stamp != no_index);
    out_.bit(seen);
    if (seen) time(parameter.latch ? 0 : view_.agent.clock - view_.trigger_stamps()[parameter.stamp]);
  }

  void write_window(std::size_t index) {
    const Window& window = program_.windows[index];
    const std::int64_t stamp = view_.window_stamps()[index];
    const std::int64_t age = view_.agent.clock - stamp;
    const bool closed =
        !window.held && window.interval.parameter == no_index && !at_most(age, window.interval.units);
    const bool counts = running() && stamp != never && !closed;
    out_.bit(counts && view_.flag(window.answer));
    out_.bit(counts);
    if (counts) time(age);
  }

  void write_layer(std::size_t index) {
    const LayerRecord& layer = program_.layers[index];
    const StateIndex previous = view_.previous()[index];
    out_.bit(previous != no_state);
    if (previous != no_state) state_in(layer.root, previous);
    if (!running()) return;

    const std::size_t first_slot = program_.states[layer.root].slot;
    write_beneath(layer.root, view_.active() + first_slot, first_slot,
                  [&](StateIndex state) { return view_.time_in(state); });
    const StackView stack = view_.stack(layer);
    out_.number(stack.depth());
    for (std::size_t frame = 0; frame < stack.depth(); ++frame) {
      const auto time_of = [&](StateIndex state) {
        return stack.times(frame)[program_.states[state].slot - first_slot];
      };
      const StateIndex outermost = stack.outermost(frame);
      state_in(layer.root, outermost);
      time(time_of(outermost));
      write_beneath(outermost, stack.states(frame).data(), first_slot, time_of);
    }
  }

  /// `slots` begins at `first_slot`.
  template <class TimeOf>
  void write_beneath(StateIndex parent, const StateIndex* slots, std::size_t first_slot,
                     const TimeOf& time_of) {
    const StateRecord& record = program_.states[parent];
    for (auto child = static_cast<StateIndex>(parent + 1); child < record.end;
         child = program_.states[child].end) {
      if (!record.parallel) {
        child = slots[program_.states[child].slot - first_slot];
        state_in(parent, child);
      }
      time(time_of(child));
      write_beneath(child, slots, first_slot, time_of);
      if (!record.parallel) return;
    }
  }

  /// An active state's memory is replaced before anything can read it.
  void write_memories() {
    for (const StateIndex child : std::span{view_.memories(), running() ? program_.block.memory_count : 0}) {
      if (child == no_state || view_.is_active(program_.states[child].parent)) continue;
      out_.bit(true);
      out_.number(child);
    }
    out_.bit(false);
  }

  void write_finished_bodies() {
    const auto write_state = [&](StateIndex state) {
      std::uint64_t nth = 0;
      for (const Op& op : program_.ops[program_.states[state].run]) {
        if (op.body == no_index) continue;
        if (view_.bodies()[op.body] == Body::finished) {
          out_.bit(true);
          out_.number(state);
          out_.number(nth);
        }
        ++nth;
      }
    };
    if (running() && program_.block.body_count != 0) {
      for (const LayerRecord& layer : program_.layers) view_.for_each_active(layer.root, write_state);
    }
    out_.bit(false);
  }

  AgentView view_;
  const Program& program_;
  ByteWriter& out_;
};

}  // namespace

Result<void> check_outside_callbacks(const Instance& agent, const char* attempt) {
  if (agent.engine == nullptr) return {};
  return Diagnostic{.message =
                        std::string{"cannot "} + attempt + " from inside one of the controller's callbacks"};
}

Result<void> check_at_rest(const Instance& agent, const char* attempt) {
  const auto refuse = [&](const std::string& cause) {
    return Diagnostic{.message = std::string{"cannot "} + attempt + " " + cause};
  };
  if (agent.engine != nullptr) return check_outside_callbacks(agent, attempt);
  const Program& program = program_of(agent);
  if (!program.has_coroutines) return {};
  for (const LayerRecord& layer : program.layers) {
    if (!is_changing(agent, layer)) continue;
    return refuse("while a change in the layer " + cite(path_of(program, layer.root)) +
                  " waits on a coroutine");
  }
  if (has_waiting_requests(agent)) return refuse("while requests wait in the queue");
  return {};
}

void write_progress(Instance& agent, ByteWriter& out) { ProgressWriter{agent, out}.write(); }

void ProgressLoader::begin(Life life, std::int64_t clock) const {
  Instance& agent = view_.agent;
  drop_unfinished_work(agent);
  clear_progress(agent);
  std::copy(program_.initial_cells.begin(), program_.initial_cells.end(), agent.cells());
  agent.life = life;
  agent.clock = clock;
}

void ProgressLoader::value(std::size_t parameter, std::uint32_t bits) const {
  const ParameterRecord& record = program_.parameters[parameter];
  if (record.is_flag()) {
    view_.set_flag(record.cell, bits != 0);
  } else {
    view_.agent.cells()[record.cell.index] = bits;
  }
}

void ProgressLoader::pending(std::size_t trigger) const {
  view_.set_flag(AgentView::pending(program_.parameters[trigger].cell), true);
}

void ProgressLoader::seen(std::size_t trigger, std::int64_t age) const {
  const ParameterRecord& record = program_.parameters[trigger];
  view_.set_flag(record.cell, record.latch || record.stamp != no_index);
  if (record.stamp != no_index) view_.trigger_stamps()[record.stamp] = view_.agent.clock - age;
}

void ProgressLoader::reacting(std::size_t reaction) const {
  view_.reacting()[reaction / 32] |= 1U << (reaction % 32);
}

void ProgressLoader::window(std::size_t window, bool answer, std::int64_t age) const {
  view_.set_flag(program_.windows[window].answer, answer);
  view_.window_stamps()[window] = view_.agent.clock - age;
}

void ProgressLoader::previous(StateIndex state) const {
  view_.previous()[program_.states[state].layer] = state;
}

void ProgressLoader::active(StateIndex state, std::int64_t age) const {
  const StateRecord& record = program_.states[state];
  view_.active()[record.slot] = state;
  if (record.timer != no_state) view_.entered()[record.timer] = view_.agent.clock - age;
}

bool ProgressLoader::frame(StateIndex root, std::size_t frame) const {
  const StackView stack = view_.stack(program_.layers[program_.states[root].layer]);
  if (stack.full()) return false;
  stack.set_depth(frame + 1);
  std::fill_n(stack.states(frame).begin(), stack.states(frame).size(), no_state);
  return true;
}

void ProgressLoader::saved(StateIndex state, std::size_t frame, std::int64_t age) const {
  const LayerRecord& layer = program_.layers[program_.states[state].layer];
  const auto place = static_cast<std::size_t>(program_.states[state].slot - program_.states[layer.root].slot);
  view_.stack(layer).states(frame)[place] = state;
  view_.stack(layer).times(frame)[place] = age;
}

void ProgressLoader::remembered(StateIndex child) const {
  const StateRecord& parent = program_.states[program_.states[child].parent];
  if (parent.memory != no_state) view_.memories()[parent.memory] = child;
}

void ProgressLoader::finished(StateIndex state, std::uint32_t nth) const {
  if (!view_.is_active(state)) return;
  for (const Op& op : program_.ops[program_.states[state].run]) {
    if (op.body != no_index && nth-- == 0) view_.bodies()[op.body] = Body::finished;
  }
}

}  // namespace flinch::detail
