// Choosing transitions and firing those chosen, for a block at once.

/// The choices of one round, which lie in the worker's scratch.
class PlaneRound {
 public:
  PlaneRound(const BlockRun& run, const Guards& guards) : run_(run), guards_(guards), scratch_(run.scratch) {}

  /// Tries the transitions of the layer's active states.
  void choose_polled(std::uint32_t layer, const Lanes& who) {
    const LayerRecord& record = run_.program.layers[layer];
    Chooser chooser = begin_layer(record);
    const Polled* const all = run_.layout.polled.data();
    const Range rows = run_.layout.layers[layer].polled;
    const IndexSet occupied = run_.occupied;
    for (const Polled* polled = all + rows.begin; polled != all + rows.end;) {
      if (!occupied.has(polled->source)) {
        const std::uint32_t next = occupied.next(polled->source, run_.program.states[record.root].end);
        polled = std::partition_point(polled, all + polled->priority_end,
                                      [next](const Polled& row) { return row.source < next; });
        continue;
      }
      const auto open = [&]() HWY_ATTR {
        const Lanes there = both(who, run_.planes[polled->from]);
        // Without regions any two changes exit the same leaf, so those who move need try no more.
        return polled->yields ? without(there, chooser.moving()) : there;
      };
      const Lanes passing = guards_.select_from(polled->guard, open, polled->source);
      if (any(passing)) chooser.consider(polled->transition, passing);
      ++polled;
    }
  }

  /// Tries the transitions of the states in `Scratch::eligible`, each for its own lanes.
  void choose_instant() {
    const Program& program = run_.program;
    std::uint32_t* first = scratch_.ranked.data();
    std::uint32_t* end = first;
    for (const std::uint32_t state : scratch_.eligible.indices()) {
      const auto own = program.lists[program.states[state].transitions];
      end = std::copy(own.begin(), own.end(), end);
    }
    std::sort(first, end);
    while (first != end) {
      const LayerRecord& layer = program.layers[program.transitions[*first].layer];
      Chooser chooser = begin_layer(layer);
      for (; first != end && *first < layer.transitions.end; ++first) {
        const Transition& transition = program.transitions[*first];
        const Lanes who = load(scratch_.eligible, transition.source);
        const Lanes passing = guards_.select(transition.guard, who, transition.source);
        if (any(passing)) chooser.consider(*first, passing);
      }
    }
  }

  [[nodiscard]] std::span<const LaneChoice> all_choices() const { return {scratch_.choices.data(), count_}; }

  /// Fires the choices, but not for those in `served`, and forgets them. Each agent's own fire in their
  /// order. Neighbours are made together, up to one that has no destination.
  void fire(const Lanes& served) {
    LaneChoice* const last = scratch_.choices.data() + count_;
    for (LaneChoice *first = scratch_.choices.data(), *end = first; first != last; first = end) {
      const LayerRecord& layer = run_.program.layers[run_.program.transitions[first->transition].layer];
      const bool regions = layer.has_parallel;
      const Lanes able = run_.unhalted(served.flipped(~std::uint64_t{0}));
      Lanes moving{};
      for (const std::uint32_t limit = layer.transitions.end; end != last && end->transition < limit; ++end) {
        const Lanes who = both(Lanes::load(end->who), able);
        if (end->top == no_state ? end != first : regions && any(both(who, moving))) break;
        who.store(end->who);
        moving = either(moving, who);
        if (end->top != no_state) continue;
        ++end;
        break;
      }
      if (first->top == no_state) {
        run_ops(run_, run_.program.transitions[first->transition].run, moving);
      } else {
        ChangeSet{run_, {first, end}, guards_.in_later_round}.make(moving);
      }
      for (const LaneChoice* choice = first; use_count_ != 0 && choice != end; ++choice) {
        for (const LaneUse& use : scratch_.uses[choice->uses])
          mark_used(use.trigger, run_.unhalted(both(Lanes::load(use.who), Lanes::load(choice->who))));
      }
    }
    count_ = use_count_ = 0;
  }

  FLINCH_INLINE void mark_used(std::uint32_t trigger, const Lanes& who) const {
    // A trigger that lasts for one tick is cleared whether it is used or not.
    if (run_.program.parameters[trigger].lasts())
      add_to(scratch_.used, run_.layout.parameters[trigger].trigger, who);
  }

  // What `Chooser` asks for.
  [[nodiscard]] std::span<const LaneChoice> choices() const { return all_choices().subspan(layer_first_); }
  [[nodiscard]] std::span<const LaneHold> holds() const { return {scratch_.holds.data(), hold_count_}; }
  [[nodiscard]] LaneSet* claims() const { return scratch_.claims.data(); }
  [[nodiscard]] FLINCH_INLINE Lanes active(StateIndex state) const { return run_.active(state); }
  [[nodiscard]] Lanes stack_allows(const Transition& transition, const Lanes& who) const {
    LaneSet allowed = who.stored();
    for_each_lane(allowed.words, [&](Lane lane) {
      if (!run_.worker.view(lane).stack(run_.program.layers[transition.layer]).allows(transition.move))
        allowed.remove(lane);
    });
    return Lanes::load(allowed);
  }
  template <class Visit>
  void split_by_stack(const LayerRecord& layer, const Lanes& who, const Visit& visit) const {
    split_by(
        who, [&](Lane lane) { return run_.worker.view(lane).stack(layer).top(); }, visit);
  }
  template <class Visit>
  void for_each_lock(StateIndex top, const Visit& visit) const {
    run_.occupied.for_each(run_.program.states[top].displaces, [&](std::uint32_t state) HWY_ATTR {
      if (run_.program.states[state].lock != no_index) visit(static_cast<StateIndex>(state));
    });
  }
  [[nodiscard]] Lanes holding(std::uint32_t guard, StateIndex owner, const Lanes& who) const {
    return guards_.select(guard, who, owner);
  }
  [[nodiscard]] LaneSet* offers() const { return scratch_.offers.data(); }
  void draw(std::uint32_t first) const {
    const Transition* options = &run_.program.transitions[first];
    const std::uint32_t count = options->options;
    LaneSet* offered = offers();
    float* weights = scratch_.weights.data();
    const LaneSet able = run_.unhalted(Lanes{}.flipped(~std::uint64_t{0})).stored();
    for (std::size_t word = 0; word < plane_words; ++word) {
      std::uint64_t drawing = 0;
      for (std::uint32_t option = 0; option < count; ++option)
        drawing |= offered[option].words[word] &= able.words[word];
      if (drawing == 0) continue;
      for (std::uint32_t option = 0; option < count; ++option) {
        const WordValues& values = evaluate(run_, options[option].weight, word, 0);
        const std::uint64_t who = std::exchange(offered[option].words[word], 0);
        for (std::uint64_t rest = drawing; rest != 0; rest &= rest - 1) {
          const auto lane = static_cast<std::size_t>(std::countr_zero(rest));
          weights[lane * count + option] =
              (who >> lane & 1U) != 0 ? std::bit_cast<float>(values.lanes[lane]) : 0;
        }
      }
      for (; drawing != 0; drawing &= drawing - 1) {
        const auto place = static_cast<std::size_t>(std::countr_zero(drawing));
        const auto lane = static_cast<Lane>(64 * word + place);
        Generator& generator = run_.worker.view(lane).generator();
        const std::uint32_t picked = generator.pick({weights + place * count, count});
        if (picked == no_index) continue;
        offered[picked].add(lane);
        if (generator.seeded == 0)
          run_.worker.report(lane, Status::unseeded, Concern::state(options->source));
      }
    }
  }
  FLINCH_INLINE void choose(std::uint32_t transition, StateIndex target, StateIndex top, const Lanes& who) {
    LaneChoice& choice = scratch_.choices[count_++];
    who.store(choice.who);
    choice.transition = transition;
    choice.target = target;
    choice.top = top;
    choice.uses = {use_count_, use_count_};
    const Transition& record = run_.program.transitions[transition];
    if (run_.program.guards[record.guard].uses_lasting) note_uses(record, choice);
  }
  FLINCH_INLINE void hold(std::uint32_t transition, const Lanes& who) {
    who.store(scratch_.holds[hold_count_].who);
    scratch_.holds[hold_count_++].transition = transition;
  }
  static void passed_over(std::uint32_t /*transition*/, const Lanes& /*who*/, Outcome /*why*/,
                          std::uint32_t /*rival*/) {}

 private:
  Chooser<PlaneRound> begin_layer(const LayerRecord& layer) {
    layer_first_ = count_;
    hold_count_ = 0;
    return {run_.program, layer, *this};
  }

  HWY_NOINLINE void note_uses(const Transition& transition, LaneChoice& choice) {
    guards_.for_each_used_trigger(run_.program.guards[transition.guard], Lanes::load(choice.who),
                                  transition.source, [&](std::uint32_t trigger, const Lanes& some) HWY_ATTR {
                                    if (!run_.program.parameters[trigger].lasts()) return;
                                    some.store(scratch_.uses[use_count_].who);
                                    scratch_.uses[use_count_++].trigger = trigger;
                                  });
    choice.uses.end = use_count_;
  }

  const BlockRun& run_;
  const Guards& guards_;
  Scratch& scratch_;
  std::uint32_t count_ = 0;
  std::uint32_t layer_first_ = 0;
  std::uint32_t use_count_ = 0;
  std::uint32_t hold_count_ = 0;
};
