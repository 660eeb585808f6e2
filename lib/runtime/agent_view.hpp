#pragma once

#include <cstdint>
#include <span>

#include "program/program.hpp"

namespace flinch::detail {

/// A window's stamp before its condition has been true.
inline constexpr std::int64_t never = -1;

/// How far a coroutine in a `do` has come since its state was entered.
enum class Body : std::uint8_t { waiting, running, finished };

/// A layer's stack. A frame has an entry for each of the layer's slots: the saved state, or none, and how
/// long it had been active. The outermost saved state is the first.
class StackView {
 public:
  StackView(Instance& agent, const LayerRecord& layer, std::size_t width)
      : states_(agent.at<std::uint16_t>(layer.stack_states)),
        times_(agent.at<std::int64_t>(layer.stack_times)),
        width_(width),
        capacity_(layer.stack_capacity) {}

  [[nodiscard]] std::size_t depth() const { return capacity_ == 0 ? 0 : states_[0]; }
  [[nodiscard]] bool full() const { return depth() == capacity_; }
  void set_depth(std::size_t depth) const {
    if (capacity_ != 0) states_[0] = static_cast<std::uint16_t>(depth);
  }

  [[nodiscard]] std::span<StateIndex> states(std::size_t frame) const {
    return {states_ + 1 + frame * width_, width_};
  }
  [[nodiscard]] std::span<std::int64_t> times(std::size_t frame) const {
    return {times_ + frame * width_, width_};
  }

  [[nodiscard]] StateIndex outermost(std::size_t frame) const {
    for (const StateIndex state : states(frame)) {
      if (state != no_state) return state;
    }
    return no_state;
  }

 private:
  std::uint16_t* states_;
  std::int64_t* times_;
  std::size_t width_;
  std::size_t capacity_;
};

/// Typed access to all that an agent remembers between calls.
class AgentView {
 public:
  explicit AgentView(Instance& instance) : agent(instance), program(program_of(instance)) {}

  /// A bit for each reaction that is true.
  [[nodiscard]] std::uint32_t* reacting() const { return agent.at<std::uint32_t>(program.block.reacting); }
  /// By slot: the active state, or none.
  [[nodiscard]] StateIndex* active() const { return agent.at<StateIndex>(program.block.active); }
  /// By layer: the leaf last entered. Read only where nothing is parallel; see `refresh_leaves`.
  [[nodiscard]] StateIndex* leaves() const { return agent.at<StateIndex>(program.block.leaves); }
  /// By layer: the innermost state that its latest change left, or none.
  [[nodiscard]] StateIndex* previous() const { return agent.at<StateIndex>(program.block.previous); }
  /// By `StateRecord::memory`: the remembered child, or none.
  [[nodiscard]] StateIndex* memories() const { return agent.at<StateIndex>(program.block.memories); }
  /// By `StateRecord::timer`: the clock when the state was entered. Stale where none is active.
  [[nodiscard]] std::int64_t* entered() const { return agent.at<std::int64_t>(program.block.entered); }
  /// By `ParameterRecord::stamp`: the clock at the first tick that saw it. Stale while it is not set.
  [[nodiscard]] std::int64_t* trigger_stamps() const {
    return agent.at<std::int64_t>(program.block.trigger_stamps);
  }
  /// By window.
  [[nodiscard]] std::int64_t* window_stamps() const {
    return agent.at<std::int64_t>(program.block.window_stamps);
  }
  /// By `Op::body`.
  [[nodiscard]] Body* bodies() const { return agent.at<Body>(program.block.bodies); }

  [[nodiscard]] StackView stack(const LayerRecord& layer) const {
    const StateRecord& root = program.states[layer.root];
    return {agent, layer, static_cast<std::size_t>(root.slot_end - root.slot)};
  }

  [[nodiscard]] bool flag(Cell cell) const { return (agent.cells()[cell.index] & cell.mask()) != 0; }
  void set_flag(Cell cell, bool value) const {
    std::uint32_t& word = agent.cells()[cell.index];
    word = value ? word | cell.mask() : word & ~cell.mask();
  }
  /// Where a trigger waits between being fired and the next sample.
  [[nodiscard]] static Cell pending(Cell trigger) {
    return {static_cast<std::uint16_t>(trigger.index + 1), trigger.bit};
  }

  /// A parameter's bits; 0 or 1 for a flag. A pending trigger counts as set.
  [[nodiscard]] std::uint32_t bits(const ParameterRecord& parameter) const {
    if (!parameter.is_flag()) return agent.cells()[parameter.cell.index];
    return flag(parameter.cell) || flag(pending(parameter.cell)) ? 1 : 0;
  }

  [[nodiscard]] bool is_reacting(std::size_t reaction) const {
    return (reacting()[reaction / 32] >> (reaction % 32) & 1U) != 0;
  }

  [[nodiscard]] bool is_active(StateIndex state) const {
    return active()[program.states[state].slot] == state;
  }
  [[nodiscard]] bool contains(StateIndex root, StateIndex state) const {
    return root != no_state && state >= root && state < program.states[root].end;
  }
  [[nodiscard]] bool is_leaf(StateIndex state) const { return program.states[state].end == state + 1; }

  /// Of an active state; of the controller for `no_state`.
  [[nodiscard]] std::int64_t time_in(StateIndex state) const {
    if (state == no_state || program.states[state].timer == no_state) return agent.clock;
    return agent.clock - entered()[program.states[state].timer];
  }

  /// From an active state down through the first regions.
  [[nodiscard]] StateIndex innermost(StateIndex state) const {
    while (!is_leaf(state) && active()[program.states[state].slot + 1] != no_state) {
      state = active()[program.states[state].slot + 1];
    }
    return state;
  }

  /// Calls `visit(state)` for the active `root` and each active state beneath it, in tree order.
  template <class Visit>
  void for_each_active(StateIndex root, const Visit& visit) const {
    visit(root);
    for_each_active_child(root, [&](StateIndex child) { for_each_active(child, visit); });
  }

  template <class Visit>
  void for_each_active_child(StateIndex parent, const Visit& visit) const {
    const StateRecord& record = program.states[parent];
    if (record.parallel) {
      for (auto child = static_cast<StateIndex>(parent + 1); child < record.end;
           child = program.states[child].end) {
        if (is_active(child)) visit(child);
      }
    } else if (!is_leaf(parent) && active()[record.slot + 1] != no_state) {
      visit(active()[record.slot + 1]);
    }
  }

  /// Derives `leaves` again, for code that has written `active` itself.
  void refresh_leaves() const {
    for (std::size_t layer = 0; layer < program.layers.size(); ++layer) {
      leaves()[layer] = innermost(program.layers[layer].root);
    }
  }

  Instance& agent;
  const Program& program;
};

}  // namespace flinch::detail
