// Guards, for a block at once.

/// What each part of the plane executor works on.
class BlockRun {
 public:
  BlockRun(const Frame& its_frame, Worker& its_worker)
      : frame(its_frame),
        layout(its_frame.layout),
        program(its_frame.layout.program),
        worker(its_worker),
        scratch(its_worker.scratch),
        block(*its_worker.block()),
        planes(block),
        occupied(block.set(layout.occupied)) {}

  [[nodiscard]] FLINCH_INLINE Lanes active(StateIndex state) const {
    return planes[layout.states[state].active];
  }
  /// Less those whose callback has thrown.
  [[nodiscard]] FLINCH_INLINE Lanes unhalted(const Lanes& who) const {
    return HWY_UNLIKELY(worker.any_halted) ? without(who, Lanes::load(worker.halted)) : who;
  }
  /// Lists them in `Scratch::lanes`, and returns how many there are.
  [[nodiscard]] std::size_t list_lanes(const Lanes& who) const {
    const LaneSet set = who.stored();
    return static_cast<std::size_t>(
        list_plane(reinterpret_cast<const std::uint8_t*>(set.words), 0, scratch.lanes.data()) -
        scratch.lanes.data());
  }

  const Frame& frame;
  const BlockLayout& layout;
  const Program& program;
  Worker& worker;
  Scratch& scratch;
  Block& block;
  const Planes planes;
  const IndexSet occupied;
};

FLINCH_INLINE void add_to(SparseLanes& sets, std::uint32_t index, const Lanes& who) {
  if (LaneSet* set = sets.find(index)) {
    either(Lanes::load(*set), who).store(*set);
  } else {
    who.store(sets.insert(index));
  }
}

FLINCH_INLINE Lanes load_or_none(SparseLanes& sets, std::uint32_t index) {
  const LaneSet* set = sets.find(index);
  return set != nullptr ? Lanes::load(*set) : Lanes{};
}

class Guards {
 public:
  explicit Guards(const BlockRun& run)
      : run_(run),
        clauses_(run.program.clauses.data()),
        literals_(run.layout.literals.data()),
        freshness_(run.block.at<Freshness>(run.layout.freshness)) {}

  /// Those of `who` for whom one of the clauses holds. A decision is asked on behalf of `owner`, and only of
  /// those for whom it matters.
  [[nodiscard]] FLINCH_INLINE Lanes select(Range clauses, const Lanes& who, StateIndex owner) const {
    Lanes rest = who;
    for (std::uint32_t clause = clauses.begin; clause != clauses.end; ++clause)
      rest = without(rest, select(clauses_[clause], rest, owner));
    return without(who, rest);
  }
  [[nodiscard]] HWY_NOINLINE Lanes select(std::uint32_t guard, const Lanes& who, StateIndex owner) const {
    return select(run_.program.guards[guard].clauses, who, owner);
  }

  /// Calls `use(parameter, some)` for each trigger that helps the guard to hold, given that it holds for
  /// `who`.
  template <class Use>
  void for_each_used_trigger(const Guard& guard, const Lanes& who, StateIndex owner, const Use& use) const {
    const Program& program = run_.program;
    for (const Clause& clause : program.clauses[guard.clauses]) {
      for (const Literal& literal : program.literals[clause.literals]) {
        if (!literal.uses) continue;
        const Lanes some = guard.clauses.size() == 1 ? who : select(clause, who, owner);
        const Fact& fact = program.facts[literal.fact];
        if (fact.kind == Fact::Kind::part) {
          for_each_used_trigger(program.guards[fact.index], some, owner, use);
        } else {
          use(fact.index, some);
        }
      }
    }
  }

 private:
  [[nodiscard]] FLINCH_INLINE Lanes select(const Clause& clause, const Lanes& asked, StateIndex owner) const {
    Lanes who = asked;
    for (std::uint32_t at = clause.literals.begin; at != clause.literals.end; ++at) {
      const LiteralPlane literal = literals_[at];
      if (HWY_UNLIKELY(literal.plane == 0)) {
        LaneSet kept = who.stored();
        narrow(at, kept, owner);
        who = Lanes::load(kept);
        continue;
      }
      if (literal.index != no_index &&
          HWY_UNLIKELY(std::exchange(freshness_[literal.index], Freshness::used) == Freshness::stale)) {
        // No vector outlives a call in its register.
        const LaneSet kept = who.stored();
        refresh(run_.layout.comparisons[literal.index], run_.block);
        who = Lanes::load(kept);
      }
      who = both(who, run_.planes[literal.plane].flipped(literal.flip));
    }
    return who;
  }

  /// By a literal whose fact has no plane.
  HWY_NOINLINE void narrow(std::uint32_t at, LaneSet& lanes, StateIndex owner) const {
    const Lanes who = Lanes::load(lanes);
    if (!any(who)) return;
    const Fact& fact = run_.program.facts[run_.program.literals[at].fact];
    const Lanes truth = fact.kind == Fact::Kind::timer
                            ? timed(run_.frame, run_.block, literals_[at].index, who)
                        : fact.kind == Fact::Kind::part ? select(fact.index, who, owner)
                                                        : ask(fact.index, who, owner);
    both(who, truth.flipped(literals_[at].flip)).store(lanes);
  }

  [[nodiscard]] Lanes ask(std::uint32_t decision, const Lanes& who, StateIndex owner) const {
    Scratch& scratch = run_.scratch;
    const Lanes asked = load_or_none(scratch.asked, decision);
    const Lanes due = run_.unhalted(without(who, asked));
    const Lanes known = both(asked, Lanes::load(scratch.answers[decision]));
    if (!any(due)) return known;
    run_.worker.ask(run_.program.decisions[decision], owner, run_.list_lanes(due));
    LaneSet given;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(scratch.batch_answers.data());
    for (std::size_t word = 0; word < plane_words; ++word)
      given.words[word] = nonzero_bytes(bytes + 64 * word);
    const Lanes answers = either(known, both(due, Lanes::load(given)));
    add_to(scratch.asked, decision, due);
    answers.store(scratch.answers[decision]);
    return answers;
  }

  const BlockRun& run_;
  const Clause* clauses_;
  const LiteralPlane* literals_;
  Freshness* freshness_;
};
