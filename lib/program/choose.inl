// Choosing among transitions whose guards hold, written once for both executors.
//
// An executor includes this in its own namespace, where `Lanes` is a set of agents: a bool for one, or a
// plane for a block. It supplies `any(a)`, `both(a, b)`, `either(a, b)`, `without(a, b)` and `assign(to, a)`
// on those, `call_feature<member of Features, method>(program, object, arguments...)`, and a `Round`:
//
//   choices(), holds()             what this layer has chosen and holds so far, each with its `who`
//   claims()                       room for a set of agents for each track
//   active(state)                  who is in a state
//   stack_allows(transition, who)  who of them can push or pop
//   split_by_stack(layer, who, f)  calls f(state, some) for each state that a pop would return to
//   for_each_lock(top, f)          calls f(state) for each state with a lock that a change at `top` may exit
//   holding(guard, state, who)     who of them a guard holds for
//   offers()                       room for who can take each weighted target
//   draw(first)                    narrows those to one for each agent
//   choose(...), hold(...)         adds to the two lists
//   passed_over(index, why, rival) hears of a refusal

/// One layer's part of a round. Transitions must come in the order of their rank.
template <class Round>
class Chooser {
 public:
  Chooser(const Program& program, const LayerRecord& layer, Round& round)
      : program_(program), layer_(layer), round_(round) {}

  /// `who` are those for whom the transition's source is active and its guard holds.
  FLINCH_INLINE void consider(std::uint32_t index, Lanes who) {
    const Transition& transition = program_.transitions[index];
    contested_ = any(both(who, moving_));
    if (transition.options != 0)
      return call_feature<&Features::weigh, &Chooser::weigh>(program_, *this, index, who);
    who = free_to_take(index, who);
    if (transition.move == model::Move::pop)
      return call_feature<&Features::route_pop, &Chooser::route_pop>(program_, *this, index, who);
    if (transition.target != no_state) {
      aim<true>(index, who);
    } else if (any(who)) {
      round_.choose(index, no_state, no_state, who);
    }
  }

  /// Those who have had a transition chosen.
  [[nodiscard]] const Lanes& moving() const { return moving_; }

  // These are features.

  /// Passes over those for whom a change that begins at `top` would exit a locked state, and returns the
  /// rest.
  [[gnu::noinline]] Lanes check_locks(std::uint32_t index, StateIndex top, Lanes who) {
    const Transition& transition = program_.transitions[index];
    if (transition.force) return who;
    round_.for_each_lock(top, [&](StateIndex state) {
      const Lanes there = both(who, round_.active(state));
      if (!any(there) || contains(program_, state, transition.source)) return;
      pass_over(index, who, round_.holding(program_.states[state].lock_guard, state, there), Outcome::locked,
                state);
    });
    return who;
  }

  [[gnu::noinline]] Lanes check_stack(std::uint32_t index, Lanes who) {
    for (const auto& earlier : round_.choices()) {
      if (program_.transitions[earlier.transition].touches_stack())
        pass_over(index, who, earlier.who, Outcome::stack_taken, earlier.transition);
    }
    const Transition& transition = program_.transitions[index];
    pass_over(index, who, without(who, round_.stack_allows(transition, who)),
              transition.move == model::Move::push ? Outcome::stack_full : Outcome::stack_empty);
    return who;
  }

  [[gnu::noinline]] void route_pop(std::uint32_t index, Lanes who) {
    round_.split_by_stack(layer_, who,
                          [&](StateIndex target, const Lanes& some) { route<true>(index, target, some); });
  }

  /// Each agent draws among the targets that it could enter.
  [[gnu::noinline]] void weigh(std::uint32_t first, Lanes who) {
    if (!any(who)) return;
    auto* offers = round_.offers();
    const std::uint32_t count = program_.transitions[first].options;
    for (std::uint32_t option = 0; option < count; ++option)
      assign(offers[option], aim<false>(first + option, free_to_take(first + option, who)));
    round_.draw(first);
    for (std::uint32_t option = 0; option < count; ++option) {
      const StateIndex target = program_.transitions[first + option].target;
      for_each_top(target, offers[option],
                   [&](StateIndex top, const Lanes& some) { commit(first + option, target, top, some); });
    }
  }

 private:
  [[nodiscard]] Range displaced_by(StateIndex top) const {
    return top == no_state ? Range{} : program_.states[top].displaces;
  }

  FLINCH_INLINE void pass_over(std::uint32_t index, Lanes& who, const Lanes& refused, Outcome why,
                               std::uint32_t rival = no_index) {
    round_.passed_over(index, both(who, refused), why, rival);
    who = without(who, refused);
  }

  /// Passes over those whose source an earlier choice exits, or whose stack forbids it, and returns the rest.
  FLINCH_INLINE Lanes free_to_take(std::uint32_t index, Lanes who) {
    const Transition& transition = program_.transitions[index];
    if (contested_) {
      const std::uint16_t track = program_.states[transition.source].track;
      who = outrank(index, who, {transition.source, transition.source + 1U}, {track, track + 1U});
    }
    if (!transition.touches_stack()) return who;
    return call_feature<&Features::check_stack, &Chooser::check_stack>(program_, *this, index, who);
  }

  /// Passes over those for whom an earlier choice exits any of `states`, which lie on `tracks`, and returns
  /// the rest. Going by the tracks' claims, latest choice first, keeps a round linear when thousands of
  /// regions move.
  [[gnu::noinline]] Lanes outrank(std::uint32_t index, Lanes who, Range states, Range tracks) {
    Lanes claimed = layer_.has_parallel ? Lanes{} : moving_;
    for (std::uint32_t track = tracks.begin; layer_.has_parallel && track != tracks.end; ++track)
      claimed = either(claimed, round_.claims()[track]);
    const auto choices = round_.choices();
    for (auto earlier = choices.rbegin(); earlier != choices.rend() && any(both(who, claimed)); ++earlier) {
      if (displaced_by(earlier->top).overlaps(states))
        pass_over(index, who, earlier->who, Outcome::outranked, earlier->transition);
    }
    return who;
  }

  void claim(Range tracks, Lanes who) {
    auto* claims = round_.claims();
    const StateRecord& root = program_.states[layer_.root];
    for (std::uint32_t track = root.track; !any(moving_) && track != root.track_end; ++track)
      assign(claims[track], Lanes{});
    for (std::uint32_t track = tracks.begin; track != tracks.end; ++track)
      assign(claims[track], either(claims[track], who));
  }

  /// These two return those who can take the transition, and given `Commit` choose it for them.
  template <bool Commit>
  FLINCH_INLINE Lanes aim(std::uint32_t index, Lanes who) {
    const Transition& transition = program_.transitions[index];
    if (!transition.reenter) {
      const Lanes there = both(who, round_.active(transition.target));
      if (transition.hold && any(there)) round_.hold(index, there);
      pass_over(index, who, there, Outcome::target_active);
    }
    return route<Commit>(index, transition.target, who);
  }

  template <bool Commit>
  FLINCH_INLINE Lanes route(std::uint32_t index, StateIndex target, const Lanes& who) {
    Lanes able{};
    for_each_top(target, who, [&](StateIndex top, const Lanes& some) {
      const Lanes free = admit(index, top, some);
      able = either(able, free);
      if (Commit && any(free)) commit(index, target, top, free);
    });
    return able;
  }

  /// A change begins beneath the target's deepest active ancestor, which can differ from agent to agent.
  template <class Visit>
  FLINCH_INLINE void for_each_top(StateIndex target, Lanes who, const Visit& visit) const {
    if (!any(who)) return;
    for (StateIndex top = target;; top = program_.states[top].parent) {
      const Lanes here = both(who, round_.active(program_.states[top].parent));
      if (!any(here)) continue;
      who = without(who, here);
      visit(top, here);
      if (!any(who)) return;
    }
  }

  [[nodiscard]] Range tracks_of(StateIndex top) const {
    return {program_.states[top].track, program_.states[top].displaced_track_end};
  }

  FLINCH_INLINE Lanes admit(std::uint32_t index, StateIndex top, Lanes who) {
    if (contested_) who = outrank(index, who, displaced_by(top), tracks_of(top));
    for (const auto& hold : round_.holds()) {
      const Transition& holder = program_.transitions[hold.transition];
      if (holder.source == program_.transitions[index].source && displaced_by(top).contains(holder.target))
        pass_over(index, who, hold.who, Outcome::held_back, hold.transition);
    }
    if (!layer_.has_locks) return who;
    return call_feature<&Features::check_locks, &Chooser::check_locks>(program_, *this, index, top, who);
  }

  FLINCH_INLINE void commit(std::uint32_t index, StateIndex target, StateIndex top, const Lanes& who) {
    if (layer_.has_parallel) claim(tracks_of(top), who);
    moving_ = either(moving_, who);
    round_.choose(index, target, top, who);
  }

  Lanes moving_{};
  const Program& program_;
  const LayerRecord& layer_;
  Round& round_;
  /// Whether any of those being considered has a transition chosen already.
  bool contested_ = false;
};
