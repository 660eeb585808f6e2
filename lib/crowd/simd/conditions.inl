// Conditions, for a block at once.

class Evaluator {
 public:
  Evaluator(const Frame& frame, Block& block)
      : frame_(frame),
        block_(block),
        tests_(frame.columns.tests.data()),
        freshness_(block.at<Freshness>(frame.columns.layout.freshness)) {}

  /// Narrows `who` to those that pass `tests`, unless that needs more than planes that are ready.
  /// It calls nothing, so a loop around it can keep its bits in registers.
  [[nodiscard]] FLINCH_INLINE bool narrow(Range tests, Bits& who) const {
    const Planes planes{block_};
    for (const Test *test = tests_ + tests.begin, *end = tests_ + tests.end; test != end; ++test) {
      if (test->kind != Test::Kind::plane) {
        if (test->kind != Test::Kind::comparison || freshness_[test->index] == Freshness::stale) return false;
        freshness_[test->index] = Freshness::used;
      }
      who = test->negated ? without(who, planes[test->plane]) : who & planes[test->plane];
    }
    return true;
  }

  /// Those of `who` that pass all of `tests`.
  [[nodiscard]] HWY_NOINLINE Bits select(Range tests, const Bits& asked) const {
    Bits who = asked;
    if (narrow(tests, who)) return who;
    for (std::uint32_t at = tests.begin; at < tests.end;) {
      const Test& test = tests_[at];
      if (test.kind == Test::Kind::any) {
        Bits passed = Bits::none();
        for (++at; at < test.index; at = tests_[at].index)
          passed = passed | select({at + 1, tests_[at].index}, who);
        who = passed;
        continue;
      }
      if (test.kind == Test::Kind::comparison) {
        if (freshness_[test.index] == Freshness::stale)
          refresh(frame_.columns.comparisons[test.index], block_);
        freshness_[test.index] = Freshness::used;
      }
      const Bits met = test.kind == Test::Kind::timing ? timed(frame_, block_, test.index, who)
                                                       : Planes{block_}[test.plane];
      who = test.negated ? without(who, met) : who & met;
      ++at;
    }
    return who;
  }

  /// Notes the triggers that helped `who` to pass `tests`.
  void use_triggers(Range tests, const Bits& who) const {
    for (std::uint32_t at = tests.begin; at < tests.end; ++at) {
      const Test& test = tests_[at];
      if (test.kind == Test::Kind::plane && test.index != 0) Planes{block_}.add(test.index, who);
      if (test.kind != Test::Kind::all) continue;
      const Range branch{at + 1, test.index};
      use_triggers(branch, select(branch, who));
      at = test.index - 1;
    }
  }

 private:
  const Frame& frame_;
  Block& block_;
  const Test* tests_;
  Freshness* freshness_;
};
