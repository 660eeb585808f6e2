// Exiting and entering states, for a block at once.

/// Sorts `who` by some state that each has, and calls `visit(state, some)` for each state found.
template <class StateOf, class Visit>
void split_by(const Lanes& who, const StateOf& state_of, const Visit& visit) {
  LaneSet rest = who.stored();
  std::array<StateIndex, agents_per_block> states;
  for_each_lane(rest.words, [&](Lane lane) { states[lane] = state_of(lane); });
  for (Lane first = IndexSet{rest.words}.next(0, agents_per_block); first < agents_per_block;
       first = IndexSet{rest.words}.next(first, agents_per_block)) {
    LaneSet some{};
    for_each_lane(rest.words,
                  [&](Lane lane) { IndexSet{some.words}.put(lane, states[lane] == states[first]); });
    without(Lanes::load(rest), Lanes::load(some)).store(rest);
    visit(states[first], Lanes::load(some));
  }
}

/// Empties every state's `entered` and `exited`.
void forget_changes(const BlockLayout& layout, Block& block) {
  const Planes planes{block};
  const IndexSet touched = block.set(layout.touched);
  const StatePlanes* const states = layout.states.data();
  touched.for_each({0, layout.states.count()}, [=](std::uint32_t index) HWY_ATTR {
    const StatePlanes state = states[index];
    planes.set(state.entered(), {});
    planes.set(state.exited(), {});
    touched.remove(index);
  });
}

/// Makes several changes in one layer together, no two of them for the same agent. The exits of all run
/// first, state by state, which costs the same however many transitions there are.
class ChangeSet {
 public:
  ChangeSet(const BlockRun& run, std::span<const LaneChoice> choices, bool is_instant)
      : run_(run),
        program_(run.program),
        planes_(run.planes),
        states_(run.states),
        touched_(run.block.set(run.layout.touched)),
        choices_(choices),
        layer_(layer_of(run.program, choices.front().top)),
        is_instant_(is_instant) {}

  /// `moving` are those who have any of the choices.
  void make(const Lanes& moving) {
    run_.worker.changes = choices_;
    if (choices_.front().transition != no_index) {
      find_exits(moving);
      if (layer_.stack_capacity != 0) change_stacks();
      run_exits();
    }
    for (const LaneChoice& choice : choices_) {
      const Lanes who = Lanes::load(choice.who);
      if (choice.transition == no_index) {
        add(program_.states[choice.top].entry, who);
        continue;
      }
      const Transition& transition = program_.transitions[choice.transition];
      if (!transition.run.empty()) run_ops(run_, transition.run, who);
      entering_ = &transition;
      EntryPlanner{program_, *this}.enter(transition, choice.top, choice.target, who);
    }
    run_.worker.changes = {};
  }

  // What `EntryPlanner` asks for. The steps run at once.
  FLINCH_INLINE void add(Range steps, const Lanes& who) const {
    for (const PlanStep& step : program_.steps[steps]) {
      activate(step, who);
      finish_entry(step, who);
    }
  }
  void resume(StateIndex state, const Lanes& who) const {
    const PlanStep& step = program_.steps[program_.states[state].resume_step];
    activate(step, who);
    for_each_lane(who.stored().words, [&](Lane lane) {
      const LaneView view = run_.worker.view(lane);
      const StackView stack = view.stack(layer_);
      view.set_moment(BlockLayout::timer_stamp(program_.states[state]),
                      view.present() - stack.age(stack.depth(), state));
    });
    finish_entry(step, who);
  }
  template <class Visit>
  void split_by_memory(StateIndex parent, const Lanes& who, const Visit& visit) const {
    const StateCode& memory = run_.layout.memories[program_.states[parent].memory];
    Lanes rest = who;
    for (auto child = static_cast<StateIndex>(parent + 1); child < program_.states[parent].end;
         child = program_.states[child].end) {
      const Lanes some = run_.planes.equal_to(memory.planes, memory.bits, memory.of(child), who);
      if (!any(some)) continue;
      rest = without(rest, some);
      visit(child, some);
    }
    if (any(rest)) visit(no_state, rest);
  }
  /// The frame has been popped, and lies just above the top.
  template <class Visit>
  void split_by_frame(StateIndex parent, const Lanes& who, const Visit& visit) const {
    split_by(
        who,
        [&](Lane lane) {
          const StackView stack = run_.worker.view(lane).stack(layer_);
          return stack.saved_child(stack.depth(), parent);
        },
        visit);
  }

 private:
  FLINCH_INLINE void activate(const PlanStep& step, const Lanes& who) const {
    const StatePlanes state = states_[step.state];
    const Planes planes = planes_;
    run_.occupied.add(step.state);
    touched_.add(step.state);
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): stores to planes may alias `who`
    const Lanes lanes = who;
    planes.add(state.active, lanes);
    planes.add(state.entered(), lanes);
    if (state.restarted != 0) planes.add(state.restarted, lanes);
  }

  FLINCH_INLINE void finish_entry(const PlanStep& step, const Lanes& who) const {
    if (step.instant) add_to(run_.scratch.arrivals, step.state, who);
    if (!step.works) return;
    if (step.shows) begin_playing(run_, step.state, entering_, is_instant_, who);
    run_ops(run_, step.ops, who);
  }

  /// Fills `Scratch::exiting` in tree order, and notes `previous` and history before any callback can ask.
  void find_exits(const Lanes& moving) const {
    Scratch& scratch = run_.scratch;
    const Planes planes = planes_;
    const StatePlanes* const states = states_;
    const StateCode previous = run_.layout.layers[program_.states[layer_.root].layer].previous;
    const bool regions = layer_.has_parallel;
    clear(scratch.displaced);
    clear(scratch.exiting);
    planes.erase(previous, moving);
    Range span{no_index, 0};
    for (const LaneChoice& choice : choices_) {
      const Range displaces = program_.states[choice.top].displaces;
      add_to(scratch.displaced, displaces.begin, Lanes::load(choice.who));
      span = {std::min(span.begin, displaces.begin), std::max(span.end, displaces.end)};
    }
    if (regions) find_reporting_tracks();

    const LaneSet* const displaced = scratch.displaced.sets.data();
    const LaneSet* const exiting = scratch.exiting.sets.data();
    run_.occupied.for_each(span, [&](std::uint32_t index) HWY_ATTR {
      const StatePlanes state = states[index];
      const Lanes with_parent = Lanes::load(exiting[state.parent]);
      const Lanes active = planes[state.active];
      const Lanes who = both(active, either(with_parent, Lanes::load(displaced[state.displaces])));
      if (!any(who)) {
        if (!any(active)) run_.occupied.remove(index);
        return;
      }
      who.store(scratch.exiting.open(index));
      if (state.is_leaf)
        planes.inscribe(previous,
                        regions ? both(who, load(scratch.reporting, program_.states[index].track)) : who,
                        index);
      if (state.is_remembered) {
        const StateCode memory = run_.layout.memories[program_.states[state.parent].memory];
        planes.erase(memory, both(who, with_parent));
        planes.inscribe(memory, both(who, with_parent), index);
      }
    });
  }

  /// Where several leaves exit, `previous` is the one under the transition's source, if that exits.
  void find_reporting_tracks() const {
    clear(run_.scratch.reporting);
    for (const LaneChoice& choice : choices_) {
      const StateRecord& top = program_.states[choice.top];
      const StateIndex source = program_.transitions[choice.transition].source;
      add_to(run_.scratch.reporting,
             top.displaces.contains(source) ? program_.states[source].track : top.track,
             Lanes::load(choice.who));
    }
  }

  void change_stacks() {
    for (const LaneChoice& choice : choices_) {
      const Transition& transition = program_.transitions[choice.transition];
      if (!transition.touches_stack()) continue;
      if (transition.move == model::Move::push) pushing_ = either(pushing_, Lanes::load(choice.who));
      const StateIndex parent = program_.states[choice.top].parent;
      for_each_lane(choice.who.words, [&](Lane lane) {
        const LaneView view = run_.worker.view(lane);
        const StackView stack = view.stack(layer_);
        if (transition.move == model::Move::push) {
          stack.push(view, program_.states[parent].parallel ? choice.top : view.active_child(parent));
          if (layer_.player != no_index) {
            view.preserve_players();
            view.player(program_.players[layer_.player]).push(stack);
          }
        } else {
          stack.set_depth(transition.clear_stack ? 0 : stack.depth() - 1);
        }
      });
    }
  }

  void run_exits() const {
    const Planes planes = planes_;
    const IndexSet touched = touched_;
    const StateRecord* const records = program_.states.data();
    const PlanStep* const steps = program_.steps.data();
    const LaneSet* const sets = run_.scratch.exiting.sets.data();
    const auto exiting = run_.scratch.exiting.indices();
    for (auto index = exiting.rbegin(); index != exiting.rend(); ++index) {
      run_.look_ahead();
      const StateRecord& record = records[*index];
      const StatePlanes state = states_[*index];
      const PlanStep& step = steps[record.exit_step];
      const LaneSet& lanes = sets[*index];
      if (step.shows) forget_sample(run_, program_.players[layer_.player], Lanes::load(lanes));
      if (record.suspend_step != record.exit_step) {
        run_ops(run_, step.ops, without(Lanes::load(lanes), pushing_));
        run_ops(run_, steps[record.suspend_step].ops, both(Lanes::load(lanes), pushing_));
      } else if (step.works) {
        run_ops(run_, step.ops, Lanes::load(lanes));
      }
      const Lanes who = Lanes::load(lanes);
      planes.remove(state.active, who);
      planes.add(state.exited(), who);
      touched.add(*index);
      if (step.helds.empty()) continue;
      for (const std::uint32_t held : program_.lists[step.helds]) {
        planes.remove(run_.layout.windows[held].stamped, who);
        planes.remove(run_.layout.windows[held].answer, who);
      }
    }
  }

  Lanes pushing_{};
  const BlockRun& run_;
  const Program& program_;
  Planes planes_;
  const StatePlanes* states_;
  IndexSet touched_;
  std::span<const LaneChoice> choices_;
  const LayerRecord& layer_;
  /// Whether the round is an instant one, and the transition whose states are being entered.
  bool is_instant_;
  const Transition* entering_ = nullptr;
};
