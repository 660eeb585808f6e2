// The entering half of a plan, written once for both executors. As for choose.inl, an executor includes this
// where `Lanes` is a set of agents. Its `Plan` has:
//
//   add(steps, who)                 a range of `Program::steps`
//   resume(state, who)              the state's `resume_step`, with the age that the popped frame has for it
//   split_by_memory(parent, who, f) calls f(child, some) for each remembered child, or none
//   split_by_frame(parent, who, f)  the same for the child in the popped frame

/// Lists the steps that enter `top`, and beneath it the way to a target and whatever makes that complete.
template <class Plan>
class EntryPlanner {
 public:
  EntryPlanner(const Program& program, Plan& plan) : program_(program), plan_(plan) {}

  void enter(const Transition& transition, StateIndex top, StateIndex target, const Lanes& who) {
    if (top != target) go_down(top, target, who);
    if (transition.move == model::Move::pop) {
      call_feature<&Features::resume, &EntryPlanner::resume>(program_, *this, target, who);
    } else if (transition.history != model::History::none) {
      call_feature<&Features::recall, &EntryPlanner::recall>(program_, *this, target, transition.history,
                                                             who);
    } else {
      plan_.add(program_.states[target].entry, who);
    }
    // The regions that come after the one with the target.
    for (StateIndex state = target; state != top; state = program_.states[state].parent) {
      const StateRecord& parent = program_.states[program_.states[state].parent];
      if (parent.parallel) plan_.add({program_.states[state].entry.end, parent.entry.end}, who);
    }
  }

  // These are features.

  [[gnu::noinline]] void recall(StateIndex state, model::History history, const Lanes& who) {
    const StateRecord& record = program_.states[state];
    plan_.add({record.entry.begin, record.entry.begin + 1}, who);
    const auto enter_child = [&](StateIndex remembered, const Lanes& some) {
      const StateIndex child = remembered != no_state ? remembered : record.initial;
      if (history == model::History::deep) return recall(child, history, some);
      plan_.add(program_.states[child].entry, some);
    };
    if (record.parallel) for_each_child(program_, state, [&](StateIndex child) { enter_child(child, who); });
    if (record.initial != no_state) plan_.split_by_memory(state, who, enter_child);
  }

  [[gnu::noinline]] void resume(StateIndex state, const Lanes& who) {
    const StateRecord& record = program_.states[state];
    plan_.resume(state, who);
    if (record.parallel) for_each_child(program_, state, [&](StateIndex child) { resume(child, who); });
    if (record.initial == no_state) return;
    plan_.split_by_frame(state, who, [&](StateIndex child, const Lanes& some) { resume(child, some); });
  }

 private:
  /// The ancestors of `state` from `top` on, each with the regions that come before the one on the way.
  void go_down(StateIndex top, StateIndex state, const Lanes& who) {
    const StateIndex above = program_.states[state].parent;
    if (above != top) go_down(top, above, who);
    const StateRecord& parent = program_.states[above];
    const std::uint32_t own = parent.entry.begin;
    plan_.add({own, parent.parallel ? program_.states[state].entry.begin : own + 1}, who);
  }

  const Program& program_;
  Plan& plan_;
};
