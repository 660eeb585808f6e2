// Guards, for a block at once.

class Guards {
 public:
  explicit Guards(const BlockRun& run)
      : run_(run),
        planes_(run.planes),
        guards_(run.layout.guards.data()),
        clauses_(run.program.clauses.data()),
        literals_(run.layout.literals.data()),
        lists_(run.layout.lists.data()),
        freshness_(run.block.at<Freshness>(run.layout.freshness)) {}

  /// Those of `who()` for whom the guard holds. A decision is asked on behalf of `owner`, and only of those
  /// for whom it matters. `who` is a function, since no vector outlives a call in its register.
  template <class Who>
  [[nodiscard]] FLINCH_INLINE Lanes select_from(std::uint32_t index, const Who& who, StateIndex owner) const {
    run_.look_ahead();
    const GuardPlanes guard = guards_[index];
    for (const std::uint32_t comparison :
         std::span{lists_ + guard.comparisons.begin, lists_ + guard.comparisons.end}) {
      if (HWY_UNLIKELY(std::exchange(freshness_[comparison], Freshness::used) == Freshness::stale))
        refresh(run_, run_.layout.comparisons[comparison]);
    }
    if (!guard.has_planes) return select_in_steps(guard.clauses, who(), owner);
    const Lanes asked = who();
    Lanes truth;
    for (const Clause& clause : std::span{clauses_ + guard.clauses.begin, clauses_ + guard.clauses.end})
      truth = either(truth, by_planes(clause.literals, asked));
    return truth;
  }

  [[nodiscard]] HWY_NOINLINE Lanes select(std::uint32_t guard, const Lanes& who, StateIndex owner) const {
    return select_from(
        guard, [&]() HWY_ATTR { return who; }, owner);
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

  /// In any round but the tick's own, no `every` holds.
  bool in_later_round = false;

 private:
  [[nodiscard]] FLINCH_INLINE Lanes by_planes(Range literals, Lanes who) const {
    for (const LiteralPlane& literal : std::span{literals_ + literals.begin, literals_ + literals.end})
      who = both(who, planes_[literal.plane].flipped(literal.flip));
    return who;
  }

  /// Facts with planes come first in a clause.
  [[nodiscard]] Lanes select(const Clause& clause, const Lanes& asked, StateIndex owner) const {
    std::uint32_t at = clause.untabled;
    while (at != clause.literals.end && literals_[at].plane != 0) ++at;
    Lanes who = by_planes({clause.literals.begin, at}, asked);
    for (; at != clause.literals.end && any(who); ++at) {
      const Fact& fact = run_.program.facts[run_.program.literals[at].fact];
      const Lanes truth =
          fact.kind == Fact::Kind::timer ? timed(run_.frame, run_.block, literals_[at].timing, who)
          : fact.kind == Fact::Kind::beat
              ? (in_later_round ? Lanes{} : beating(run_.frame, run_.block, literals_[at].timing, who))
          : fact.kind == Fact::Kind::part ? select(fact.index, who, owner)
                                          : ask(fact.index, who, owner);
      who = both(who, truth.flipped(literals_[at].flip));
    }
    return who;
  }

  [[nodiscard]] HWY_NOINLINE Lanes select_in_steps(Range clauses, const Lanes& who, StateIndex owner) const {
    Lanes rest = who;
    for (const Clause& clause : run_.program.clauses[clauses])
      rest = without(rest, select(clause, rest, owner));
    return without(who, rest);
  }

  [[nodiscard]] Lanes ask(std::uint32_t decision, const Lanes& who, StateIndex owner) const {
    Scratch& scratch = run_.scratch;
    const Lanes asked = load(scratch.asked, decision);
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
  Planes planes_;
  const GuardPlanes* guards_;
  const Clause* clauses_;
  const LiteralPlane* literals_;
  const std::uint32_t* lists_;
  Freshness* freshness_;
};
