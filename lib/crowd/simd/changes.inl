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
  touched.for_each({0, layout.states.count()}, [&](std::uint32_t state) HWY_ATTR {
    planes.set(layout.states[state].entered(), {});
    planes.set(layout.states[state].exited(), {});
    touched.remove(state);
  });
}

/// Makes several changes in one layer together, no two of them for the same agent. The exits of all run
/// first, state by state, which costs the same however many transitions there are.
class ChangeSet {
 public:
  ChangeSet(const BlockRun& run, std::span<const LaneChoice> choices)
      : run_(run),
        program_(run.program),
        choices_(choices),
        layer_(layer_of(run.program, choices.front().top)) {}

  void make() {
    run_.worker.changes = choices_;
    if (choices_.front().transition != no_index) {
      find_exits();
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
      run_ops(run_, transition.run, who);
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
      const Lanes some = run_.planes.having(memory, child, who);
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
    const StatePlanes state = run_.layout.states[step.state];
    const Planes planes = run_.planes;
    planes.add(state.active, who);
    planes.add(state.entered(), who);
    if (state.restarted != 0) planes.add(state.restarted, who);
    run_.occupied.add(step.state);
    run_.block.set(run_.layout.touched).add(step.state);
  }
  FLINCH_INLINE void finish_entry(const PlanStep& step, const Lanes& who) const {
    if (step.instant) add_to(run_.scratch.arrivals, step.state, who);
    run_ops(run_, step.ops, who);
  }

  /// Fills `Scratch::exiting` in tree order, and notes `previous` and history before any callback can ask.
  void find_exits() const {
    Scratch& scratch = run_.scratch;
    const Planes planes = run_.planes;
    const StateCode previous = run_.layout.layers[program_.states[layer_.root].layer].previous;
    scratch.displaced.clear();
    scratch.exiting.clear();
    scratch.reporting.clear();
    Range span{no_index, 0};
    for (const LaneChoice& choice : choices_) {
      const StateRecord& top = program_.states[choice.top];
      const StateIndex source = program_.transitions[choice.transition].source;
      const Lanes who = Lanes::load(choice.who);
      add_to(scratch.displaced, top.displaces.begin, who);
      add_to(scratch.reporting, top.displaces.contains(source) ? program_.states[source].track : top.track,
             who);
      span = {std::min(span.begin, top.displaces.begin), std::max(span.end, top.displaces.end)};
    }
    for (const std::uint32_t track : scratch.reporting.indices())
      planes.erase(previous, Lanes::load(*scratch.reporting.find(track)));

    run_.occupied.for_each(span, [&](std::uint32_t index) HWY_ATTR {
      const StateRecord& state = program_.states[index];
      const Lanes with_parent = load_or_none(scratch.exiting, state.parent);
      const Lanes active = planes[run_.layout.states[index].active];
      const Lanes who =
          both(active, either(with_parent, load_or_none(scratch.displaced, state.displaces.begin)));
      if (!any(who)) {
        if (!any(active)) run_.occupied.remove(index);
        return;
      }
      who.store(scratch.exiting.insert(index));
      if (state.end == index + 1)
        planes.inscribe(previous, both(who, load_or_none(scratch.reporting, state.track)), index);
      if (const std::uint16_t memory = program_.states[state.parent].memory; memory != no_state) {
        planes.erase(run_.layout.memories[memory], both(who, with_parent));
        planes.inscribe(run_.layout.memories[memory], both(who, with_parent), index);
      }
    });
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
        } else {
          stack.set_depth(transition.clear_stack ? 0 : stack.depth() - 1);
        }
      });
    }
  }

  void run_exits() const {
    const Planes planes = run_.planes;
    const IndexSet touched = run_.block.set(run_.layout.touched);
    const auto exiting = run_.scratch.exiting.indices();
    for (auto index = exiting.rbegin(); index != exiting.rend(); ++index) {
      const StateRecord& record = program_.states[*index];
      const StatePlanes state = run_.layout.states[*index];
      const PlanStep& step = program_.steps[record.exit_step];
      const LaneSet& lanes = *run_.scratch.exiting.find(*index);
      if (record.suspend_step == record.exit_step) {
        run_ops(run_, step.ops, Lanes::load(lanes));
      } else {
        run_ops(run_, step.ops, without(Lanes::load(lanes), pushing_));
        run_ops(run_, program_.steps[record.suspend_step].ops, both(Lanes::load(lanes), pushing_));
      }
      const Lanes who = Lanes::load(lanes);
      planes.remove(state.active, who);
      planes.add(state.exited(), who);
      touched.add(*index);
      for (const std::uint32_t held : program_.lists[step.helds]) {
        planes.remove(run_.layout.windows[held].stamped, who);
        planes.remove(run_.layout.windows[held].answer, who);
      }
    }
  }

  Lanes pushing_{};
  const BlockRun& run_;
  const Program& program_;
  std::span<const LaneChoice> choices_;
  const LayerRecord& layer_;
};
