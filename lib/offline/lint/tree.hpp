#pragma once

#include <cstdint>
#include <vector>

#include "program/program.hpp"

namespace flinch::analysis {

using detail::no_index;
using detail::no_state;
using detail::StateIndex;

/// What the shape of the state tree says about which states are active together.
class Tree {
 public:
  explicit Tree(const detail::Program& program) : states_(program.states), parallels_before_(1, 0) {
    for (const detail::StateRecord& state : states_) {
      parallels_before_.push_back(parallels_before_.back() + (state.parallel ? 1 : 0));
    }
  }

  [[nodiscard]] StateIndex size() const { return static_cast<StateIndex>(states_.size()); }
  [[nodiscard]] StateIndex parent(StateIndex state) const { return states_[state].parent; }
  [[nodiscard]] bool is_instant(StateIndex state) const { return states_[state].instant != no_state; }
  /// A state contains itself.
  [[nodiscard]] bool contains(StateIndex outer, StateIndex inner) const {
    return outer <= inner && inner < states_[outer].end;
  }
  /// At or beneath `state`.
  [[nodiscard]] bool has_parallel(StateIndex state) const {
    return parallels_before_[states_[state].end] != parallels_before_[state];
  }

  /// None for states of two layers.
  [[nodiscard]] StateIndex common_ancestor(StateIndex one, StateIndex other) const {
    while (one != no_state && !contains(one, other)) one = parent(one);
    return one;
  }

  /// The outermost state around `inner` that does not contain `other`, which `inner` must not.
  [[nodiscard]] StateIndex branch(StateIndex inner, StateIndex other) const {
    while (parent(inner) != no_state && !contains(parent(inner), other)) inner = parent(inner);
    return inner;
  }

  /// Whether the two are never active together.
  [[nodiscard]] bool exclusive(StateIndex one, StateIndex other) const {
    const StateIndex common = common_ancestor(one, other);
    return common != no_state && common != one && common != other && !states_[common].parallel;
  }

  /// The outermost state that is active exactly when `state` is.
  [[nodiscard]] StateIndex representative(StateIndex state) const {
    for (StateIndex above = parent(state); above != no_state; above = parent(state)) {
      const bool is_only_child = state == above + 1 && states_[state].end == states_[above].end;
      if (!states_[above].parallel && !is_only_child) break;
      state = above;
    }
    return state;
  }

  /// Where following `initial` ends: at a leaf or a parallel state.
  [[nodiscard]] StateIndex final_leaf(StateIndex state) const {
    while (states_[state].initial != no_state) state = states_[state].initial;
    return state;
  }

  /// Visits the children that enter along with `state` when none is asked for.
  template <class Visit>
  void for_default_children(StateIndex state, Visit visit) const {
    const detail::StateRecord& record = states_[state];
    if (record.initial != no_state) visit(record.initial);
    if (!record.parallel) return;
    for (auto child = static_cast<StateIndex>(state + 1); child < record.end; child = states_[child].end)
      visit(child);
  }

 private:
  const detail::Rows<detail::StateRecord>& states_;
  std::vector<std::uint32_t> parallels_before_;
};

}  // namespace flinch::analysis
