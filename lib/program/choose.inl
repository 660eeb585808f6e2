// Choosing among transitions whose guards hold, written once for both executors.
//
// An executor includes this in its own namespace, where `Lanes` is a set of agents: a bool for one, or a
// plane for a block. It supplies `any(a)`, `both(a, b)`, `either(a, b)`, `without(a, b)` and `assign(to, a)`
// on those, and a `Round`:
//
//   choices(), holds()             what this layer has chosen and holds so far, each with its `who`
//   claims()                       room for a set of agents for each track
//   active(state)                  who is in a state
//   stack_allows(transition, who)  who of them can push or pop
//   split_by_stack(layer, who, f)  calls f(state, some) for each state that a pop would return to
//   choose(...), hold(...)         adds to the two lists
//   passed_over(index, why, rival) hears of a refusal

/// One layer's part of a round. Transitions must come in the order of their rank.
template <class Round>
class Chooser {
 public:
  Chooser(const Program& program, const LayerRecord& layer, Round& round)
      : program_(program), layer_(layer), round_(round) {}

  /// `who` are those for whom the transition's source is active and its guard holds.
  void consider(std::uint32_t index, Lanes who) {
    const Transition& transition = program_.transitions[index];
    if (any(both(who, moving_))) {
      const std::uint16_t track = program_.states[transition.source].track;
      outrank(index, who, {transition.source, transition.source + 1U}, {track, track + 1U});
    }
    if (transition.touches_stack()) check_stack(index, who);
    if (transition.move == model::Move::pop) {
      return round_.split_by_stack(layer_, who,
                                   [&](StateIndex target, const Lanes& some) { route(index, target, some); });
    }
    if (!transition.reenter) {
      const Lanes there = both(who, round_.active(transition.target));
      if (transition.hold && any(there)) round_.hold(index, there);
      pass_over(index, who, there, Outcome::target_active);
    }
    route(index, transition.target, who);
  }

  /// Those who have had a transition chosen.
  [[nodiscard]] const Lanes& moving() const { return moving_; }

 private:
  [[nodiscard]] Range displaced_by(StateIndex top) const { return program_.states[top].displaces; }

  void pass_over(std::uint32_t index, Lanes& who, const Lanes& refused, Outcome why,
                 std::uint32_t rival = no_index) {
    round_.passed_over(index, both(who, refused), why, rival);
    who = without(who, refused);
  }

  /// Passes over those for whom an earlier choice exits any of `states`, which lie on `tracks`. Going by the
  /// tracks' claims, latest choice first, keeps a round linear when thousands of regions move.
  void outrank(std::uint32_t index, Lanes& who, Range states, Range tracks) {
    Lanes contested = layer_.has_parallel ? Lanes{} : moving_;
    for (std::uint32_t track = tracks.begin; layer_.has_parallel && track != tracks.end; ++track)
      contested = either(contested, round_.claims()[track]);
    const auto choices = round_.choices();
    for (auto earlier = choices.rbegin(); earlier != choices.rend() && any(both(who, contested)); ++earlier) {
      if (displaced_by(earlier->top).overlaps(states))
        pass_over(index, who, earlier->who, Outcome::outranked, earlier->transition);
    }
  }

  void claim(Range tracks, const Lanes& who) {
    auto* claims = round_.claims();
    const StateRecord& root = program_.states[layer_.root];
    for (std::uint32_t track = root.track; !any(moving_) && track != root.track_end; ++track)
      assign(claims[track], Lanes{});
    for (std::uint32_t track = tracks.begin; track != tracks.end; ++track)
      assign(claims[track], either(claims[track], who));
  }

  void check_stack(std::uint32_t index, Lanes& who) {
    for (const auto& earlier : round_.choices()) {
      if (program_.transitions[earlier.transition].touches_stack())
        pass_over(index, who, earlier.who, Outcome::stack_taken, earlier.transition);
    }
    const Transition& transition = program_.transitions[index];
    pass_over(index, who, without(who, round_.stack_allows(transition, who)),
              transition.move == model::Move::push ? Outcome::stack_full : Outcome::stack_empty);
  }

  /// A change begins beneath the target's deepest active ancestor, which can differ from agent to agent.
  void route(std::uint32_t index, StateIndex target, Lanes who) {
    for (StateIndex top = target; any(who); top = program_.states[top].parent) {
      const Lanes here = both(who, round_.active(program_.states[top].parent));
      if (!any(here)) continue;
      who = without(who, here);
      settle(index, target, top, here);
    }
  }

  void settle(std::uint32_t index, StateIndex target, StateIndex top, Lanes who) {
    const Range tracks{program_.states[top].track, program_.states[top].displaced_track_end};
    if (any(both(who, moving_))) outrank(index, who, displaced_by(top), tracks);
    for (const auto& hold : round_.holds()) {
      const Transition& holder = program_.transitions[hold.transition];
      if (holder.source == program_.transitions[index].source && displaced_by(top).contains(holder.target))
        pass_over(index, who, hold.who, Outcome::held_back, hold.transition);
    }
    if (!any(who)) return;
    if (layer_.has_parallel) claim(tracks, who);
    moving_ = either(moving_, who);
    round_.choose(index, target, top, who);
  }

  Lanes moving_{};
  const Program& program_;
  const LayerRecord& layer_;
  Round& round_;
};
