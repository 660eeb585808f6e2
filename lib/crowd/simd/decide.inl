// The first half of a tick: sampling, and deciding who reacts and who moves where.

/// Changes nothing that the scalar engine would read, so an agent can be left to it at any point. What it
/// decides is in the planes that last for one tick, and in the states' `entered` and `exited`.
class Decider {
 public:
  Decider(const Frame& frame, Block& block, const Bits& running, Lookahead& ahead)
      : live_(running),
        open_(running),
        frame_(frame),
        columns_(frame.columns),
        program_(frame.columns.program),
        states_(frame.columns.states.data()),
        block_(block),
        planes_(block),
        evaluator_(frame, block),
        occupied_(block.set(frame.columns.layout.occupied)),
        touched_(block.set(frame.columns.layout.touched)),
        ahead_(ahead) {}

  void decide() {
    if (program_.has_lasting_triggers) sample_triggers();
    if (!columns_.windows.empty()) sample_windows();
    decide_reactions();
    for (const LayerPlan& layer : columns_.layers) {
      if (!choose(layer)) continue;
      climb(columns_, block_, layer, ahead_);
      descend(columns_, block_, layer, ahead_);
      if (layer.has_scalar_changes) divert_changes(layer);
    }
    if (columns_.has_updates) divert_updates();
  }

  /// The agents that stay on the vector path.
  [[nodiscard]] const Bits& live() const { return live_; }

 private:
  FLINCH_INLINE void divert(const Bits& who) { live_ = without(live_, who); }

  void sample_triggers() {
    for (const std::uint32_t index : program_.triggers) {
      const ParameterPlan& trigger = columns_.parameters[index];
      if (trigger.kept == 0) continue;
      Bits kept = planes_[trigger.kept] & live_;
      if (trigger.timing != no_index) kept = timed(frame_, block_, trigger.timing, kept);
      planes_.set(trigger.sampled, kept | planes_[trigger.value]);
      planes_.set(trigger.used, Bits::none());
    }
  }

  void sample_windows() {
    for (const std::uint32_t window : program_.global_windows) sample_window(window);
    if (!program_.has_state_windows) return;
    const std::uint32_t end = columns_.states.count();
    for (std::uint32_t state = occupied_.next(0, end); state < end; state = occupied_.next(state + 1, end)) {
      for (const std::uint32_t window : program_.lists[program_.states[state].sampled_helds])
        sample_window(window);
    }
  }

  void sample_window(std::uint32_t index) {
    const Window& record = program_.windows[index];
    const WindowPlan& window = columns_.windows[index];
    Bits who = record.source == no_state ? live_ : live_ & planes_[states_[record.source].active];
    if (record.until != no_index) {
      const Bits forgetting = evaluator_.select(window.until.tests, who);
      if (window.until.has_decision) divert(forgetting);
      who = without(who, forgetting);
    }
    const Bits truth = evaluator_.select(window.condition.tests, who);
    if (window.condition.has_decision) divert(truth);

    const Bits stamped = planes_[window.stamped];
    const Bits going_on = record.held ? truth & stamped : without(who & stamped, truth);
    const Bits restart = without(truth, going_on);
    planes_.set(window.restart, restart);
    planes_.set(window.next_stamped, going_on | restart);
    planes_.set(window.next_answer, timed(frame_, block_, window.timing, going_on) |
                                        timed_from_now(frame_, block_, window.timing, restart));
  }

  void decide_reactions() {
    const ReactionPlan* const end = columns_.reactions.data() + columns_.reactions.size();
    for (const ReactionPlan* reaction = decide_plain(columns_.reactions.data(), end); reaction != end;
         reaction = decide_plain(reaction + 1, end)) {
      planes_.set(reaction->truth, evaluator_.select(reaction->condition.tests, live_));
    }
    if (!columns_.has_reaction_work) return;
    for (const ReactionPlan& reaction : columns_.reactions) settle(reaction);
  }

  /// Goes as far as it can without a call, and returns where it stopped.
  HWY_NOINLINE const ReactionPlan* decide_plain(const ReactionPlan* reaction, const ReactionPlan* end) const {
    const Planes planes = planes_;
    const Evaluator evaluator = evaluator_;
    const Bits live = live_;
    for (; reaction != end; ++reaction) {
      ahead_.step();
      Bits who = live;
      if (!evaluator.narrow(reaction->condition.tests, who)) break;
      planes.set(reaction->truth, who);
    }
    return reaction;
  }

  void settle(const ReactionPlan& reaction) {
    if (reaction.opens_group) {
      planes_.set(reaction.group, planes_[reaction.truth]);
    } else if (reaction.group != 0) {
      planes_.remove(reaction.truth, planes_[reaction.group]);
      planes_.add(reaction.group, planes_[reaction.truth]);
    }
    const Bits truth = planes_[reaction.truth];
    if (reaction.condition.uses_trigger) evaluator_.use_triggers(reaction.condition.tests, truth);
    if (reaction.condition.has_decision || reaction.run.scalar) divert(truth);
    if (reaction.enter.scalar) divert(without(truth, planes_[reaction.reacting]));
    if (reaction.exit.scalar) divert(without(planes_[reaction.reacting], truth));
  }

  /// Puts each agent that takes a transition in the `entered` of its target. Returns whether there is any.
  bool choose(const LayerPlan& layer) {
    open_ = live_;
    if (layer.has_parallel) planes_.set(layer.changed, Bits::none());
    const RulePlan* const transitions = columns_.transitions.data();
    const RulePlan* const end = transitions + layer.transitions.end;
    for (const RulePlan* transition = try_plain(transitions + layer.transitions.begin, end);
         transition != end; transition = try_plain(transition, end)) {
      if (occupied_.has(transition->source)) {
        try_rule(layer, *transition++);
      } else {
        const std::uint32_t next = occupied_.next(transition->source, layer.end);
        transition = std::partition_point(transition, transitions + transition->priority_end,
                                          [next](const RulePlan& r) { return r.source < next; });
      }
    }
    if (!layer.has_parallel) planes_.set(layer.changed, without(live_, open_));
    return touched_.next(layer.root, layer.end) < layer.end;
  }

  /// Goes as far as it can without a call, and returns where it stopped.
  HWY_NOINLINE const RulePlan* try_plain(const RulePlan* transition, const RulePlan* end) {
    const Planes planes = planes_;
    const Evaluator evaluator = evaluator_;
    const IndexSet occupied = occupied_;
    const IndexSet touched = touched_;
    Bits open = open_;
    for (; transition != end && !transition->special && occupied.has(transition->source); ++transition) {
      ahead_.step();
      Bits who = open;
      if (!evaluator.narrow(transition->condition.tests, who)) break;
      who = who & planes[transition->from];
      if (!who.any()) continue;
      open = open ^ who;
      planes.add(transition->to, who);
      touched.add(transition->target);
    }
    open_ = open;
    return transition;
  }

  HWY_NOINLINE void try_rule(const LayerPlan& layer, const RulePlan& transition) {
    Bits who = evaluator_.select(transition.condition.tests, open_ & live_ & planes_[transition.from]);
    if (transition.holding != 0) {
      planes_.set(transition.holding, who & planes_[transition.unless]);
      // Whether it holds may depend on a decision, or on the stack.
      if (transition.scalar) divert(planes_[transition.holding]);
    }
    if (transition.unless != 0) who = without(who, planes_[transition.unless]);
    if (!who.any()) return;
    if (transition.scalar) return divert(who);

    for (const std::uint32_t index : columns_.lists[transition.holds]) {
      const RulePlan& earlier = columns_.transitions[index];
      if (columns_.exits(transition.target, earlier.target)) who = without(who, planes_[earlier.holding]);
    }
    if (layer.has_parallel && (who & planes_[layer.changed]).any()) {
      who = without(who, in_conflict(layer, transition.source, transition.target));
      // Effects run change by change, which planes cannot show for two in one layer.
      if (layer.has_effects) divert(who & planes_[layer.changed]);
    }
    if (!who.any()) return;

    planes_.add(transition.to, who);
    touched_.add(transition.target);
    if (layer.has_parallel) {
      planes_.add(layer.changed, who);
      note_previous(layer, transition.source, transition.target, who);
    } else {
      open_ = without(open_, who);
    }
    if (transition.condition.uses_trigger) evaluator_.use_triggers(transition.condition.tests, who);
    if (transition.effect != no_index) {
      block_.set(columns_.layout.chosen).add(transition.effect);
      planes_.set(columns_.effects[transition.effect].chosen, who);
    }
  }

  /// Those with a chosen transition that exits `source`, or anything that a move to `target` would.
  [[nodiscard]] Bits in_conflict(const LayerPlan& layer, StateIndex source, StateIndex target) const {
    Bits conflict = Bits::none();
    for (std::uint32_t state = touched_.next(layer.root, layer.end); state < layer.end;
         state = touched_.next(state + 1, layer.end)) {
      const auto aimed = static_cast<StateIndex>(state);
      const StateIndex common = columns_.common_ancestor(aimed, target);
      const bool in_other_region = common != aimed && common != target && states_[common].parallel;
      Bits blocked = planes_[states_[aimed].entered()];
      if (in_other_region && !columns_.exits(aimed, source))
        blocked = without(blocked, planes_[states_[common].active]);
      conflict = conflict | blocked;
    }
    return conflict;
  }

  /// A change's `previous` is the first leaf that it exits: beneath its source, if it exits that.
  void note_previous(const LayerPlan& layer, StateIndex source, StateIndex target, const Bits& who) const {
    planes_.erase(layer.next_previous, who);
    const StateIndex top = columns_.exits(target, source) ? source : layer.root;
    const std::uint32_t end = states_[top].end;
    Bits rest = who;
    for (std::uint32_t state = top; state < end; state = occupied_.next(state + 1, end)) {
      if (states_[state].end != state + 1 || !columns_.exits(target, static_cast<StateIndex>(state)))
        continue;
      const Bits here = rest & planes_[states_[state].active];
      planes_.inscribe(layer.next_previous, here, state);
      rest = without(rest, here);
    }
  }

  void divert_changes(const LayerPlan& layer) {
    for (std::uint32_t index = layer.root; index < layer.end; index = touched_.next(index + 1, layer.end)) {
      const StatePlan& state = states_[index];
      if (state.enter.scalar) divert(planes_[state.entered()]);
      if (state.exit.scalar) divert(planes_[state.exited()]);
    }
  }

  void divert_updates() {
    const std::uint32_t end = columns_.states.count();
    for (std::uint32_t index = occupied_.next(0, end); index < end; index = occupied_.next(index + 1, end)) {
      const StatePlan& state = states_[index];
      if (state.run.scalar) divert(without(planes_[state.active], planes_[state.exited()]));
    }
    for (std::uint32_t index = touched_.next(0, end); index < end; index = touched_.next(index + 1, end)) {
      if (states_[index].run.scalar) divert(planes_[states_[index].entered()]);
    }
  }

  Bits live_;
  /// Who may still take a transition in the layer at hand. Without parallel states any two would exit the
  /// same leaf, so the first shuts out the rest.
  Bits open_;
  const Frame& frame_;
  const Columns& columns_;
  const Program& program_;
  const StatePlan* states_;
  Block& block_;
  Planes planes_;
  Evaluator evaluator_;
  IndexSet occupied_;
  IndexSet touched_;
  Lookahead& ahead_;
};
