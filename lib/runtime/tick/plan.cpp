#include <algorithm>

#include "runtime/tick/change.hpp"

namespace flinch::detail {
namespace {

using Kind = Change::Action::Kind;
using model::History;
using model::Move;

void append(Change& change, Kind kind, StateIndex state, std::int64_t age = 0) {
  change.actions()[change.count++] = {kind, state, age};
}

/// Calls `visit` for every child of a parallel state, or for `pick()` among the children of any other.
template <class Pick, class Visit>
void for_each_needed_child(const Program& program, StateIndex state, const Pick& pick, const Visit& visit) {
  const StateRecord& record = program.states[state];
  if (record.parallel) {
    for (auto child = static_cast<StateIndex>(state + 1); child < record.end;
         child = program.states[child].end)
      visit(child);
  } else if (record.initial != no_state) {
    visit(pick());
  }
}

StateIndex active_or_initial(const AgentView& view, StateIndex parent) {
  const StateRecord& record = view.program.states[parent];
  const StateIndex active = view.is_active(parent) ? view.active()[record.slot + 1] : no_state;
  return active != no_state ? active : record.initial;
}

/// One frame of a layer's stack.
struct Frame {
  Frame(const AgentView& view, const LayerRecord& layer, std::size_t index)
      : states(view.stack(layer).states(index)),
        times(view.stack(layer).times(index)),
        first_slot(view.program.states[layer.root].slot) {}

  std::span<StateIndex> states;
  std::span<std::int64_t> times;
  std::size_t first_slot;
};

/// What a cancelled change left incomplete is saved as if it had just been completed.
void save(const AgentView& view, const Frame& frame, StateIndex state) {
  const std::size_t entry = view.program.states[state].slot - frame.first_slot;
  frame.states[entry] = state;
  frame.times[entry] = view.is_active(state) ? view.time_in(state) : 0;
  for_each_needed_child(
      view.program, state, [&] { return active_or_initial(view, state); },
      [&](StateIndex child) { save(view, frame, child); });
}

void push_frame(const AgentView& view, const LayerRecord& layer, StateIndex root) {
  const StackView stack = view.stack(layer);
  const Frame frame{view, layer, stack.depth()};
  std::fill(frame.states.begin(), frame.states.end(), no_state);
  std::fill(frame.times.begin(), frame.times.end(), 0);
  save(view, frame, root);
  stack.set_depth(stack.depth() + 1);
}

class EntryPlanner {
 public:
  EntryPlanner(const AgentView& view, const LayerRecord& layer, const Transition& transition, Change& change)
      : view_(view), program_(view.program), layer_(layer), transition_(transition), change_(change) {}

  /// Enters `state`, and beneath it the way to the target and whatever is needed to be complete.
  void enter(StateIndex state, History history) {
    if (state == change_.passage.to) {
      if (transition_.move == Move::pop)
        return resume(Frame{view_, layer_, view_.stack(layer_).depth() - 1}, state);
      history = transition_.history;
    }
    append(change_, Kind::enter, state);
    const History beneath = history == History::deep ? history : History::none;
    for_each_needed_child(
        program_, state, [&] { return pick_child(state, history); },
        [&](StateIndex child) { enter(child, beneath); });
  }

  /// Walks the active states of an incomplete layer, and enters `top` and all else that is missing.
  void complete(StateIndex state, StateIndex top) {
    if (state == top || !view_.is_active(state)) return enter(state, History::none);
    for_each_needed_child(
        program_, state,
        [&] { return program_.states[top].parent == state ? top : active_or_initial(view_, state); },
        [&](StateIndex child) { complete(child, top); });
  }

 private:
  [[nodiscard]] StateIndex pick_child(StateIndex parent, History history) const {
    if (parent != change_.passage.to && view_.contains(parent, change_.passage.to)) {
      StateIndex child = change_.passage.to;
      while (program_.states[child].parent != parent) child = program_.states[child].parent;
      return child;
    }
    const StateRecord& record = program_.states[parent];
    const StateIndex remembered = history == History::none ? no_state : view_.memories()[record.memory];
    return remembered != no_state ? remembered : record.initial;
  }

  void resume(const Frame& frame, StateIndex state) {
    const std::size_t entry = program_.states[state].slot - frame.first_slot;
    append(change_, Kind::resume, state, frame.times[entry]);
    for_each_needed_child(
        program_, state, [&] { return frame.states[entry + 1]; },
        [&](StateIndex child) { resume(frame, child); });
  }

  const AgentView& view_;
  const Program& program_;
  const LayerRecord& layer_;
  const Transition& transition_;
  Change& change_;
};

}  // namespace

void plan_exit(const AgentView& view, StateIndex root, Kind kind, Change& change) {
  const std::uint32_t first = change.count;
  view.for_each_active(root, [&](StateIndex state) {
    append(change, kind, state);
    const StateRecord& record = view.program.states[state];
    if (record.memory == no_state || view.active()[record.slot + 1] == no_state) return;
    view.memories()[record.memory] = view.active()[record.slot + 1];
  });
  std::reverse(change.actions() + first, change.actions() + change.count);
}

void plan_change(const AgentView& view, const LayerRecord& layer, const Transition& transition, bool partial,
                 Change& change) {
  change.passage.to = target_of(view, layer, transition.move, transition.target);
  change.priority = transition.priority;
  change.run = transition.run;
  const Route route = route_to(view, change.passage.to);
  const StateRecord& top = view.program.states[route.enters];
  if (route.exits != no_state) {
    const bool leaves_source =
        view.contains(route.exits, transition.source) && view.is_active(transition.source);
    change.passage.from = view.innermost(leaves_source ? transition.source : route.exits);
    view.previous()[top.layer] = change.passage.from;
    plan_exit(view, route.exits, transition.move == Move::push ? Kind::suspend : Kind::exit, change);
  } else {
    change.passage.from = view.previous()[top.layer];
  }
  if (transition.move == Move::push) {
    const StateIndex initial = view.program.states[top.parent].initial;
    const StateIndex unentered = initial != no_state ? initial : route.enters;
    push_frame(view, layer, route.exits != no_state ? route.exits : unentered);
  }
  if (!transition.run.empty()) append(change, Kind::run, transition.source);

  EntryPlanner planner{view, layer, transition, change};
  if (partial) {
    planner.complete(layer.root, route.enters);
  } else {
    planner.enter(route.enters, History::none);
  }
  if (transition.move == Move::pop) view.stack(layer).set_depth(view.stack(layer).depth() - 1);
  if (transition.clear_stack) view.stack(layer).set_depth(0);
}

}  // namespace flinch::detail
