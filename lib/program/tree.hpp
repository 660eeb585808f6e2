#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "program/program.hpp"

/// Questions about the state tree.
namespace flinch::detail {

/// A state contains itself.
inline bool contains(const Program& program, StateIndex outer, StateIndex inner) {
  return Range{outer, program.states[outer].end}.contains(inner);
}

inline bool is_leaf(const Program& program, StateIndex state) {
  return program.states[state].end == state + 1;
}

inline const LayerRecord& layer_of(const Program& program, StateIndex state) {
  return program.layers[program.states[state].layer];
}

/// None for states of two layers.
inline StateIndex common_ancestor(const Program& program, StateIndex one, StateIndex other) {
  while (one != no_state && !contains(program, one, other)) one = program.states[one].parent;
  return one;
}

/// Whether two states are never active together.
inline bool exclusive(const Program& program, StateIndex one, StateIndex other) {
  const StateIndex common = common_ancestor(program, one, other);
  return common != no_state && common != one && common != other && !program.states[common].parallel;
}

/// Whether a change to `target` exits `state`, given that `state` is active and in the same layer.
inline bool change_exits(const Program& program, StateIndex target, StateIndex state) {
  return contains(program, target, state) || exclusive(program, target, state);
}

template <class Visit>
void for_each_child(const Program& program, StateIndex parent, const Visit& visit) {
  const StateIndex end = program.states[parent].end;
  for (auto child = static_cast<StateIndex>(parent + 1); child < end; child = program.states[child].end)
    visit(child);
}

/// Visits the children that an active state needs: every region of a parallel state, or else the one that
/// `pick()` names, which is the initial one if it names none.
template <class Pick, class Visit>
void for_each_needed_child(const Program& program, StateIndex parent, const Pick& pick, const Visit& visit) {
  const StateRecord& record = program.states[parent];
  if (record.parallel) return for_each_child(program, parent, visit);
  if (record.initial == no_state) return;
  const StateIndex picked = pick();
  visit(picked != no_state ? picked : record.initial);
}

/// The outermost state that a change to `target` enters for this agent. An active target is entered again.
template <class Agent>
StateIndex outermost_entered(const Program& program, const Agent& agent, StateIndex target) {
  while (program.states[target].parent != no_state && !agent.is_active(program.states[target].parent))
    target = program.states[target].parent;
  return target;
}

/// Calls `visit(index)` for each of a state's transitions, each weighted target counting as one.
template <class Visit>
void for_each_transition(const Program& program, StateIndex source, const Visit& visit) {
  for (const Range list : {program.states[source].transitions, program.states[source].message_transitions}) {
    for (const std::uint32_t first : program.lists[list]) {
      for (std::uint32_t option = 0; option < std::max(program.transitions[first].options, 1U); ++option)
        visit(first + option);
    }
  }
}

/// The most that `weigh` can add up to over the transitions of states that are active together.
template <class Weigh>
std::uint64_t heaviest_configuration(const Program& program, const Weigh& weigh) {
  std::vector<std::uint64_t> own(program.states.size());
  std::vector<std::uint64_t> beneath(program.states.size());
  for (const Transition& transition : program.transitions) own[transition.source] += weigh(transition);
  std::uint64_t total = 0;
  for (std::size_t index = program.states.size(); index-- > 0;) {
    const std::uint64_t weight = own[index] + beneath[index];
    const StateIndex parent = program.states[index].parent;
    if (parent == no_state) {
      total += weight;
    } else {
      beneath[parent] =
          program.states[parent].parallel ? beneath[parent] + weight : std::max(beneath[parent], weight);
    }
  }
  return total;
}

}  // namespace flinch::detail
