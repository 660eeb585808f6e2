#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "persist/state_copy.hpp"

namespace flinch::detail {

/// Builds a set of states that can be active together, out of states that may no longer fit each other.
class Configuration {
 public:
  explicit Configuration(const Program& program) : program_(program), slots_(program.layout.slot_count) {}

  void clear() { std::fill(slots_.begin(), slots_.end(), TimedState{}); }
  [[nodiscard]] bool has(StateIndex state) const {
    return slots_[program_.states[state].slot].state == state;
  }

  /// Adds a state, and its ancestors at the same age, unless it excludes one that is there.
  bool add(TimedState added) {
    for (StateIndex state = added.state; state != no_state; state = program_.states[state].parent) {
      if (!has(state) && slots_[program_.states[state].slot].state != no_state) return false;
    }
    slots_[program_.states[added.state].slot] = added;
    for (StateIndex state = program_.states[added.state].parent; state != no_state && !has(state);
         state = program_.states[state].parent) {
      slots_[program_.states[state].slot] = {state, added.age};
    }
    return true;
  }

  /// Calls `visit(state, age)` in tree order for `top` and what is beneath it. Where nothing was added, that
  /// is every region and each initial child, at age zero.
  template <class Visit>
  void complete(StateIndex top, const Visit& visit) const {
    const StateRecord& record = program_.states[top];
    visit(top, has(top) ? slots_[record.slot].age : 0);
    if (record.parallel) {
      for (auto child = static_cast<StateIndex>(top + 1); child < record.end;
           child = program_.states[child].end) {
        complete(child, visit);
      }
    } else if (record.initial != no_state) {
      const StateIndex added = slots_[record.slot + 1U].state;
      complete(added != no_state ? added : record.initial, visit);
    }
  }

 private:
  const Program& program_;
  std::vector<TimedState> slots_;
};

}  // namespace flinch::detail
