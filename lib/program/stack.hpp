#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

#include "program/tree.hpp"

namespace flinch::detail {

/// One agent's stack in one layer. A frame has an entry for each of the layer's slots: the saved state, or
/// none, and how long it had been active. The outermost saved state is the first.
class StackView {
 public:
  /// `stacks` is where that agent's stacks begin.
  StackView(const Program& program, const LayerRecord& layer, std::byte* stacks)
      : program_(program),
        states_(reinterpret_cast<std::uint16_t*>(stacks + layer.stack_states)),
        times_(reinterpret_cast<std::int64_t*>(stacks + layer.stack_times)),
        first_slot_(program.states[layer.root].slot),
        width_(program.states[layer.root].slot_end - first_slot_),
        capacity_(layer.stack_capacity) {}

  [[nodiscard]] std::size_t depth() const { return capacity_ == 0 ? 0 : states_[0]; }
  [[nodiscard]] bool full() const { return depth() == capacity_; }
  void set_depth(std::size_t depth) const {
    if (capacity_ != 0) states_[0] = static_cast<std::uint16_t>(depth);
  }

  /// Whether a push or a pop can be made. Any other move can.
  [[nodiscard]] bool allows(model::Move move) const {
    return move == model::Move::push ? !full() : move != model::Move::pop || depth() != 0;
  }

  [[nodiscard]] std::span<StateIndex> states(std::size_t frame) const {
    return {states_ + 1 + frame * width_, width_};
  }
  [[nodiscard]] std::span<std::int64_t> ages(std::size_t frame) const {
    return {times_ + frame * width_, width_};
  }
  [[nodiscard]] bool has(std::size_t frame, StateIndex state) const {
    return states(frame)[place(state)] == state;
  }
  /// How long a saved state had been active.
  [[nodiscard]] std::int64_t age(std::size_t frame, StateIndex state) const {
    return times_[frame * width_ + place(state)];
  }
  /// Of a saved state that is neither a leaf nor parallel.
  [[nodiscard]] StateIndex saved_child(std::size_t frame, StateIndex parent) const {
    return states(frame)[place(parent) + 1];
  }
  [[nodiscard]] StateIndex outermost(std::size_t frame) const {
    return *std::ranges::find_if(states(frame), [](StateIndex state) { return state != no_state; });
  }
  /// The target of a pop.
  [[nodiscard]] StateIndex top() const { return outermost(depth() - 1); }

  /// Adds an empty frame, to be filled by `save`.
  void open_frame() const {
    std::fill_n(states(depth()).begin(), width_, no_state);
    set_depth(depth() + 1);
  }
  void save(StateIndex state, std::int64_t age) const {
    states(depth() - 1)[place(state)] = state;
    times_[(depth() - 1) * width_ + place(state)] = age;
  }

  /// Saves `root` and all beneath it in a new frame. What a cancelled change left incomplete is saved as if
  /// it had just been completed.
  template <class Agent>
  void push(const Agent& agent, StateIndex root) const {
    open_frame();
    save_subtree(agent, root);
  }

 private:
  [[nodiscard]] std::size_t place(StateIndex state) const {
    return program_.states[state].slot - first_slot_;
  }

  template <class Agent>
  void save_subtree(const Agent& agent, StateIndex state) const {
    const bool active = agent.is_active(state);
    save(state, active ? agent.time_in(state) : 0);
    for_each_needed_child(
        program_, state, [&] { return active ? agent.active_child(state) : no_state; },
        [&](StateIndex child) { save_subtree(agent, child); });
  }

  const Program& program_;
  std::uint16_t* states_;
  std::int64_t* times_;
  std::size_t first_slot_;
  std::size_t width_;
  std::size_t capacity_;
};

}  // namespace flinch::detail
