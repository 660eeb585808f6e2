#pragma once

#include "persist/reload_debt.hpp"
#include "persist/sections.hpp"
#include "persist/stored_player.hpp"
#include "persist/stored_values.hpp"
#include "runtime/agent_view.hpp"
#include "runtime/coroutines/tasks.hpp"

namespace flinch::detail {

/// Writes an agent's state, as agent_state.hpp describes it, to a `ByteWriter` or to a hash.
template <class Out>
class StateWriter {
 public:
  StateWriter(Instance& agent, Out& out) : view_(agent), program_(view_.program), out_(out) {}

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

  void write_sections() {
    if (program_.has_coroutines()) write_suspended_coroutines();
    const auto new_parts = new_part_list(debt_of(view_.agent));
    begin_section(out_, AgentTag::new_parts, new_parts.size());
    for (const std::uint32_t part : new_parts) out_.number(part);
    if (program_.has_chance) {
      begin_section(out_, AgentTag::generator, 1);
      out_.fixed(view_.generator().state, 8);
      out_.number(view_.generator().seeded);
    }
    begin_section(out_, AgentTag::waiting_messages, view_.waiting().size());
    write_waiting(program_, view_.waiting(), out_);
    if (running()) {
      begin_section(out_, AgentTag::players, program_.players.size());
      for (const PlayerRecord& record : program_.players) PlayerWriter{program_, out_}.write(view_, record);
    }
    end_sections(out_);
  }

 private:
  [[nodiscard]] bool running() const { return view_.agent.life == Life::running; }
  void time(std::int64_t units) { out_.number(static_cast<std::uint64_t>(units)); }
  void state_in(StateIndex root, StateIndex state) { out_.number(static_cast<std::uint64_t>(state - root)); }

  void write_parameter(const ParameterRecord& parameter) {
    const Bits bits = view_.bits(parameter);
    if (parameter.type == ParameterType::boolean) return out_.bit(bits != 0);
    if (parameter.type != ParameterType::trigger) return write_bits(parameter.type, bits, out_);
    // Firing a trigger again restarts it, so whether it had been seen before does not matter.
    const bool pending = view_.flag(parameter.cell.pending());
    out_.bit(pending);
    if (pending) return;
    const bool seen = bits != 0 && parameter.lasts();
    out_.bit(seen);
    if (seen) time(parameter.latch ? 0 : view_.agent.clock - view_.trigger_stamps()[parameter.stamp]);
  }

  void write_window(std::size_t index) {
    const Window& window = program_.windows[index];
    const std::int64_t stamp = view_.window_stamps()[index];
    const std::int64_t age = elapsed_since(stamp, view_.agent.clock);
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

    write_beneath(
        layer.root,
        [&](StateIndex parent) { return view_.is_active(parent) ? view_.active_child(parent) : no_state; },
        [&](StateIndex state) { return view_.is_active(state) ? view_.time_in(state) : never; });

    const StackView stack = view_.stack(layer);
    out_.number(stack.depth());
    for (std::size_t frame = 0; frame < stack.depth(); ++frame) {
      const StateIndex outermost = stack.outermost(frame);
      state_in(layer.root, outermost);
      time(stack.age(frame, outermost));
      write_beneath(
          outermost, [&](StateIndex parent) { return stack.saved_child(frame, parent); },
          [&](StateIndex state) { return stack.age(frame, state); });
    }
  }

  /// A state that a waiting change has yet to enter, which only a checksum meets, has the age `never`.
  template <class ChildOf, class AgeOf>
  void write_beneath(StateIndex parent, const ChildOf& child_of, const AgeOf& age_of) {
    for_each_needed_child(
        program_, parent, [&] { return child_of(parent); },
        [&](StateIndex child) {
          if (!program_.states[parent].parallel) state_in(parent, child);
          time(age_of(child));
          write_beneath(child, child_of, age_of);
        });
  }

  /// An active state's memory is replaced before anything can read it.
  void write_memories() {
    for (const StateIndex child : std::span{view_.memories(), running() ? program_.layout.memory_count : 0}) {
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
    if (running() && program_.layout.body_count != 0) {
      for (const LayerRecord& layer : program_.layers) view_.for_each_active(layer.root, write_state);
    }
    out_.bit(false);
  }

  void write_suspended_coroutines() {
    const Promise* first = tasks_of(view_.agent).first;
    std::size_t count = 0;
    for (const Promise* task = first; task != nullptr; task = task->next) ++count;
    begin_section(out_, AgentTag::suspended_coroutines, count);
    for (const Promise* task = first; task != nullptr; task = task->next) {
      out_.number(static_cast<const Op*>(task->op)->owner);
      time(view_.agent.clock - task->launched_at);
      out_.number(task->turns);
    }
  }

  AgentView view_;
  const Program& program_;
  Out& out_;
};

}  // namespace flinch::detail
