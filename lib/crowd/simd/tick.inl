// The plane executor: a start and a tick, in the steps of docs/semantics.md, for a block at once.

class PlaneExecutor {
 public:
  PlaneExecutor(const Frame& frame, Worker& worker)
      : run_(frame, worker),
        guards_(run_),
        round_(run_, guards_),
        layout_(frame.layout),
        program_(frame.layout.program),
        scratch_(worker.scratch),
        planes_(run_.planes) {}

  void start() {
    if (HWY_UNLIKELY(run_.block.debts != nullptr)) run_.worker.pay_debts();
    const Lanes who = without(planes_[layout_.fresh], planes_[layout_.joining]);
    if (!any(who)) return;
    run_.worker.set_dt({});
    planes_.remove(layout_.fresh, who);
    planes_.add(layout_.running, who);
    for (const Stamp& stamp : std::span{layout_.stamps}.subspan(BlockLayout::origin + 1))
      planes_.add(stamp.restarted, who);
    for_each_lane(who.stored().words, [&](Lane lane) {
      const LaneView view = run_.worker.view(lane);
      view.set_moment(BlockLayout::origin, view.present());
    });
    for (const LayerRecord& layer : program_.layers) {
      const LaneChoice entry{who.stored(), no_index, {}, layer.root, layer.root};
      ChangeSet{run_, {&entry, 1}, false}.make(who);
    }
    run_instant_rounds();
    run_requests();
  }

  void tick() {
    forget_changes(layout_, run_.block);
    start();
    const Lanes ticking = without(run_.unhalted(without(planes_[layout_.running], planes_[layout_.joining])),
                                  hold_back_the_oldest());
    grow_older(run_.frame, run_.block);
    if (!any(ticking)) return;
    run_.worker.set_dt(run_.frame.dt);
    live_ = ticking;
    sampled_ = true;
    guards_.in_later_round = false;
    clear(scratch_.used);
    clear(scratch_.asked);

    sample_triggers();
    if (!program_.players.empty()) advance_playback(run_, live_);
    sample_windows();

    decide_reactions();
    for (std::uint32_t layer = 0; layer < program_.layers.count(); ++layer)
      round_.choose_polled(layer, live_);

    react();
    // Those whom a reaction made requests for take their whole Move in the scalar executor.
    round_.fire(run_requests());
    run_instant_rounds();
    run_requests();
    if (layout_.has_updates) update();
    run_requests();

    expire_triggers(ticking);
  }

 private:
  /// An agent whose own clock would pass its end misses the tick, and no time passes for it.
  Lanes hold_back_the_oldest() const {
    const std::int64_t now = run_.frame.clock.now();
    if (HWY_LIKELY(now - run_.block.earliest_origin < end_of_time)) return {};
    LaneSet held{};
    for_each_lane(run_.block.words(layout_.running), [&](Lane lane) {
      const LaneView view = run_.worker.view(lane);
      if (now - view.moment(BlockLayout::origin) < end_of_time) return;
      for (std::uint32_t stamp = 0; stamp < layout_.stamps.count(); ++stamp)
        view.set_moment(stamp, view.moment(stamp) + run_.frame.dt.units());
      report_fault(program_, Status::bad_dt, {});
      run_.block.note_fault(lane, Status::bad_dt);
      held.add(lane);
    });
    return Lanes::load(held);
  }

  void sample_triggers() const {
    const Planes planes = planes_;
    const Lanes live = live_;
    for (const std::uint32_t index : program_.triggers) {
      const ParameterPlanes& trigger = layout_.parameters[index];
      const Lanes fired = both(planes[trigger.value], live);
      planes.remove(trigger.value, live);
      planes.add(trigger.seen, fired);
      if (trigger.stamp == no_index) continue;
      planes.add(layout_.stamps[trigger.stamp].restarted, fired);
      planes.blend(trigger.seen, live,
                   timed(run_.frame, run_.block, trigger.timing, both(planes[trigger.seen], live)));
    }
  }

  void sample_windows() const {
    for (const std::uint32_t window : program_.global_windows) sample_window(window, live_);
    if (!program_.has_state_helds) return;
    run_.occupied.for_each({0, program_.states.count()}, [&](std::uint32_t state) HWY_ATTR {
      for (const std::uint32_t window : program_.lists[program_.states[state].sampled_helds])
        sample_window(window, both(live_, run_.active(static_cast<StateIndex>(state))));
    });
  }

  HWY_NOINLINE void sample_window(std::uint32_t index, const Lanes& sampled) const {
    const Window& record = program_.windows[index];
    const WindowPlanes& window = layout_.windows[index];
    const Lanes forgetting = guards_.select(record.until_guard, sampled, record.source);
    const Lanes truth = guards_.select(record.guard, without(sampled, forgetting), record.source);
    const Lanes who = run_.unhalted(sampled);
    const Lanes before = planes_[window.stamped];
    const Lanes stamped = both(who, record.held ? truth : either(truth, without(before, forgetting)));
    planes_.add(layout_.stamps[window.stamp].restarted,
                both(who, record.held ? without(truth, before) : truth));
    planes_.blend(window.stamped, who, stamped);
    planes_.blend(window.answer, who, timed(run_.frame, run_.block, window.timing, stamped));
  }

  void decide_reactions() {
    clear(scratch_.groups);
    LaneSet* truths = scratch_.truths.data();
    for (const ReactionRecord& reaction : program_.reactions) {
      const Guard& guard = program_.guards[reaction.guard];
      const bool grouped = reaction.group != no_index;
      const auto open = [&]() HWY_ATTR {
        return grouped ? without(live_, load(scratch_.groups, reaction.group)) : live_;
      };
      const Lanes truth = guards_.select_from(reaction.guard, open, no_state);
      truth.store(*truths);
      if (grouped) add_to(scratch_.groups, reaction.group, truth);
      if (guard.uses_lasting) use_triggers(guard, *truths);
      ++truths;
    }
  }

  HWY_NOINLINE void use_triggers(const Guard& guard, const LaneSet& who) const {
    guards_.for_each_used_trigger(guard, run_.unhalted(Lanes::load(who)), no_state,
                                  [&](std::uint32_t trigger, const Lanes& some)
                                      HWY_ATTR { round_.mark_used(trigger, some); });
  }

  /// One with an `enter` or an `exit` changes at its turn, as in a controller.
  void react() const {
    const Lanes live = run_.unhalted(live_);
    for (std::size_t index = 0; index < program_.reactions.size(); ++index) {
      if (!program_.reactions[index].has_edges())
        planes_.blend(layout_.reacting[index], live, Lanes::load(scratch_.truths[index]));
    }
    for (std::size_t index = 0; index < program_.reactions.size(); ++index) {
      const ReactionRecord& reaction = program_.reactions[index];
      const LaneSet& truth = scratch_.truths[index];
      if (reaction.has_edges()) {
        const Lanes who = run_.unhalted(live_);
        const Lanes before = both(who, planes_[layout_.reacting[index]]);
        planes_.blend(layout_.reacting[index], who, Lanes::load(truth));
        run_ops(run_, reaction.exit, without(before, Lanes::load(truth)));
        run_ops(run_, reaction.enter, without(Lanes::load(truth), before));
      }
      run_ops(run_, reaction.run, Lanes::load(truth));
    }
  }

  /// Returns those who had any.
  Lanes run_requests() {
    if (layout_.waiting != 0)
      run_.worker.find_released_messages(run_.unhalted(both(live_, planes_[layout_.waiting])).stored());
    if (HWY_LIKELY(!run_.worker.any_requesting)) return {};
    LaneSet served;
    run_.worker.run_requests(round_.all_choices(), sampled_, served);
    live_ = both(live_, planes_[layout_.running]);
    return Lanes::load(served);
  }

  void run_instant_rounds() {
    if (scratch_.arrivals.indices().empty()) return;
    clear(scratch_.visited);
    guards_.in_later_round = true;
    while (!scratch_.arrivals.indices().empty()) {
      clear(scratch_.eligible);
      for (const std::uint32_t state : scratch_.arrivals.indices()) admit(static_cast<StateIndex>(state));
      clear(scratch_.arrivals);
      clear(scratch_.asked);
      round_.choose_instant();
      round_.fire({});
    }
  }

  /// Those who enter an instant state a second time get no further round.
  void admit(StateIndex state) const {
    const Lanes arrived = run_.unhalted(load(scratch_.arrivals, state));
    const Lanes cycling = both(arrived, load(scratch_.visited, state));
    if (const Lane first = IndexSet{LaneSet{cycling.stored()}.words}.next(0, agents_per_block);
        first < agents_per_block) {
      report_fault(program_, Status::instant_cycle, Concern::state(state));
      run_.block.note_fault(first, Status::instant_cycle);
    }
    add_to(scratch_.visited, state, arrived);
    add_to(scratch_.eligible, state, both(without(arrived, cycling), run_.active(state)));
  }

  void update() const {
    run_.occupied.for_each({0, program_.states.count()}, [&](std::uint32_t index) HWY_ATTR {
      if (!program_.states[index].run.empty()) update(static_cast<StateIndex>(index));
    });
  }

  void update(StateIndex state) const {
    const StateRecord& record = program_.states[state];
    Lanes who = both(live_, run_.active(state));
    for (auto child = static_cast<StateIndex>(state + 1);
         layout_.states[state].has_overrider && child < record.end; child = program_.states[child].end) {
      if (program_.states[child].overrides_parent) who = without(who, run_.active(child));
    }
    for (std::uint32_t op = record.run.begin; op < record.run.end; ++op) {
      if (HWY_UNLIKELY(run_.worker.any_requesting)) who = without(who, doomed(state, who));
      run_ops(run_, {op, op + 1}, who);
    }
  }

  [[nodiscard]] Lanes doomed(StateIndex state, const Lanes& who) const {
    LaneSet result = both(who, Lanes::load(run_.worker.requesting)).stored();
    for_each_lane(result.words, [&](Lane lane) {
      if (!run_.worker.is_doomed(lane, state)) result.remove(lane);
    });
    return Lanes::load(result);
  }

  void expire_triggers(const Lanes& ticked) const {
    for (const std::uint32_t index : program_.triggers) {
      const ParameterPlanes& trigger = layout_.parameters[index];
      planes_.remove(trigger.seen,
                     program_.parameters[index].lasts() ? load(scratch_.used, trigger.trigger) : ticked);
    }
  }

  /// Those who are ticking and have not stopped.
  Lanes live_{};
  BlockRun run_;
  Guards guards_;
  PlaneRound round_;
  const BlockLayout& layout_;
  const Program& program_;
  Scratch& scratch_;
  const Planes planes_;
  bool sampled_ = false;
};
