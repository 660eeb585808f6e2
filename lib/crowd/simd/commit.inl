// The second half of a tick: doing what was decided, for the agents that stay on the vector path.

class Committer {
 public:
  /// `diverted` is whether the decisions cover others than `live`.
  Committer(const Columns& columns, Block& block, const Bits& live, bool diverted, Lookahead& ahead)
      : live_(live),
        columns_(columns),
        program_(columns.program),
        states_(columns.states.data()),
        block_(block),
        planes_(block),
        occupied_(block.set(columns.layout.occupied)),
        touched_(block.set(columns.layout.touched)),
        diverted_(diverted),
        ahead_(ahead) {}

  /// Triggers expire first, since one that an effect fires is for the next tick.
  void commit() const {
    expire_triggers();
    if (!columns_.windows.empty()) keep_samples();
    if (columns_.has_reaction_work) react();
    for (const LayerPlan& layer : columns_.layers) {
      if (touched_.has(layer.root)) move(layer);
    }
    if (columns_.has_updates) update();
  }

 private:
  void expire_triggers() const {
    const Planes planes = planes_;
    const Bits live = live_;
    for (const std::uint32_t index : program_.triggers) {
      const ParameterPlan& trigger = columns_.parameters[index];
      if (trigger.kept != 0)
        planes.blend(trigger.kept, live, without(planes[trigger.sampled], planes[trigger.used]));
      if (trigger.stamp != no_index)
        planes.add(columns_.stamps[trigger.stamp].restarted, planes[trigger.value] & live);
      planes.remove(trigger.value, live);
    }
  }

  void keep_samples() const {
    for (const std::uint32_t window : program_.global_windows) keep_sample(columns_.windows[window]);
    if (!program_.has_state_windows) return;
    const std::uint32_t end = columns_.states.count();
    for (std::uint32_t state = occupied_.next(0, end); state < end; state = occupied_.next(state + 1, end)) {
      for (const std::uint32_t window : program_.lists[program_.states[state].sampled_helds]) {
        keep_sample(columns_.windows[window]);
      }
    }
  }

  void keep_sample(const WindowPlan& window) const {
    planes_.blend(window.stamped, live_, planes_[window.next_stamped]);
    planes_.blend(window.answer, live_, planes_[window.next_answer]);
    planes_.add(columns_.stamps[window.stamp].restarted, planes_[window.restart] & live_);
  }

  void react() const {
    for (const ReactionPlan& reaction : columns_.reactions) {
      const Bits was = planes_[reaction.reacting] & live_;
      const Bits is = planes_[reaction.truth] & live_;
      planes_.blend(reaction.reacting, live_, is);
      run(reaction.enter.writes, without(is, was));
      run(reaction.run.writes, is);
      run(reaction.exit.writes, without(was, is));
    }
  }

  /// Each agent here has at most one change with effects, so its effects keep their order.
  void move(const LayerPlan& layer) const {
    if (diverted_) drop_diverted(layer);
    if (layer.has_exit_work) {
      for (std::uint32_t state = touched_.last(layer.end, layer.root); state > layer.root;
           state = touched_.last(state, layer.root)) {
        exit(state);
      }
    }
    const IndexSet chosen = block_.set(columns_.layout.chosen);
    for (std::uint32_t effect = chosen.next(layer.effects.begin, layer.effects.end);
         effect < layer.effects.end; effect = chosen.next(effect + 1, layer.effects.end)) {
      chosen.remove(effect);
      run(columns_.effects[effect].writes, planes_[columns_.effects[effect].chosen] & live_);
    }

    const Planes planes = planes_;
    const Code previous = layer.previous;
    planes.erase(previous, planes[layer.changed]);
    for (std::uint32_t bit = 0; bit < layer.next_previous.bits; ++bit) {
      const Offset offset = bit * plane_bytes;
      planes.add(previous.planes + offset,
                 planes[layer.next_previous.planes + offset] & planes[layer.changed]);
    }
    settle_states(layer);
    if (!layer.has_effects) return;
    for (std::uint32_t state = layer.root; state < layer.end; state = touched_.next(state + 1, layer.end)) {
      run(states_[state].enter.writes, planes_[states_[state].entered()]);
    }
  }

  HWY_NOINLINE void settle_states(const LayerPlan& layer) const {
    const Planes planes = planes_;
    const IndexSet occupied = occupied_;
    const StatePlan* const states = states_;
    const Code previous = layer.previous;
    const bool notes_previous = !layer.has_parallel;
    const std::uint32_t end = layer.end;
    for (std::uint32_t from = layer.root + 1U; from < end; from = (from | 63U) + 1) {
      for (std::uint64_t rest = touched_.from(from, end); rest != 0; rest &= rest - 1) {
        const std::uint32_t index = from + static_cast<std::uint32_t>(std::countr_zero(rest));
        ahead_.step();
        const StatePlan& state = states[index];
        const Plane restarted = state.restarted;
        const bool is_leaf = state.end == index + 1;
        const Bits exited = planes[state.exited()];
        const Bits entered = planes[state.entered()];
        const Bits active = without(planes[state.active], exited) | entered;
        planes.set(state.active, active);
        planes.add(restarted, entered);
        if (active.any()) {
          occupied.add(index);
        } else {
          for (std::uint32_t gone = index; gone < state.end; gone = occupied.next(gone + 1, state.end))
            occupied.remove(gone);
        }
        if (is_leaf && notes_previous) planes.inscribe(previous, exited, index);
      }
    }
  }

  void drop_diverted(const LayerPlan& layer) const {
    planes_.set(layer.changed, planes_[layer.changed] & live_);
    for (std::uint32_t index = layer.root; index < layer.end; index = touched_.next(index + 1, layer.end)) {
      planes_.set(states_[index].entered(), planes_[states_[index].entered()] & live_);
      planes_.set(states_[index].exited(), planes_[states_[index].exited()] & live_);
    }
  }

  void exit(std::uint32_t index) const {
    const StatePlan& state = states_[index];
    const Bits exited = planes_[state.exited()];
    run(state.exit.writes, exited);
    for (const std::uint32_t window : program_.lists[program_.states[index].helds]) {
      planes_.remove(columns_.windows[window].stamped, exited);
      planes_.remove(columns_.windows[window].answer, exited);
    }
    if (const std::uint16_t memory = program_.states[state.parent].memory; memory != no_state) {
      const Bits with_parent = exited & planes_[states_[state.parent].exited()];
      planes_.erase(columns_.memories[memory], with_parent);
      planes_.inscribe(columns_.memories[memory], with_parent, index);
    }
  }

  void update() const {
    const std::uint32_t end = columns_.states.count();
    for (std::uint32_t index = occupied_.next(0, end); index < end; index = occupied_.next(index + 1, end)) {
      const StatePlan& state = states_[index];
      if (!state.run.writes.empty()) run(state.run.writes, planes_[state.active] & live_);
    }
  }

  FLINCH_INLINE void run(Range ops, const Bits& who) const {
    if (!ops.empty() && who.any()) write(ops, Spread{who});
  }

  HWY_NOINLINE void write(Range ops, const Spread& writers) const {
    const Bits who = Bits::load(writers.words);
    for (const Op& op : program_.ops[ops]) {
      if (op.kind == Op::Kind::call || op.kind == Op::Kind::action) continue;
      const Offset value = columns_.parameters[op.parameter].value;
      if (!program_.parameters[op.parameter].is_flag()) {
        write_number(columns_, block_, op, writers);
      } else if (op.value.kind == Operand::Kind::flag) {
        planes_.blend(value, who, planes_[columns_.parameters[op.value.value].value]);
      } else if (op.kind == Op::Kind::fire || op.value.value != 0) {
        planes_.add(value, who);
      } else {
        planes_.remove(value, who);
      }
    }
  }

  Bits live_;
  const Columns& columns_;
  const Program& program_;
  const StatePlan* states_;
  Block& block_;
  Planes planes_;
  IndexSet occupied_;
  IndexSet touched_;
  bool diverted_;
  Lookahead& ahead_;
};

/// Empties every state's `entered` and `exited`.
void forget_changes(const Columns& columns, Block& block) {
  const Planes planes{block};
  std::uint64_t* touched = block.words(columns.layout.touched);
  const StatePlan* const states = columns.states.data();
  for (std::size_t first = 0, end = columns.states.size(); first < end; first += 64) {
    for (std::uint64_t rest = std::exchange(*touched++, 0); rest != 0; rest &= rest - 1) {
      const StatePlan state = states[first + static_cast<std::size_t>(std::countr_zero(rest))];
      planes.set(state.entered(), Bits::none());
      planes.set(state.exited(), Bits::none());
    }
  }
}
