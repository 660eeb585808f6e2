// Conditions, for a block at once.

class Evaluator {
 public:
  Evaluator(const Frame& frame, Block& block)
      : frame_(frame),
        block_(block),
        tests_(frame.program.tests.data()),
        freshness_(block.at<Freshness>(frame.program.layout.freshness)) {}

  /// Those of `who` that pass all of `tests`.
  [[nodiscard]] FLINCH_INLINE Bits passing(Range tests, Bits who) const {
    const Planes planes{block_};
    for (std::uint32_t at = tests.begin; at < tests.end;) {
      const Test test = tests_[at];
      if (HWY_UNLIKELY(test.kind > Test::Kind::comparison)) {
        // A copy, so that `who` can stay in registers.
        const Spread asked{who};
        who = passing_compound(at, asked);
        at = test.kind == Test::Kind::timing ? at + 1 : test.index;
        continue;
      }
      if (test.kind == Test::Kind::comparison) {
        if (HWY_UNLIKELY(freshness_[test.index] == Freshness::stale)) {
          const Spread kept{who};
          refresh(frame_.program.comparisons[test.index], block_);
          who = Bits::load(kept.words);
        }
        freshness_[test.index] = Freshness::used;
      }
      who = test.negated ? without(who, planes[test.plane]) : who & planes[test.plane];
      ++at;
    }
    return who;
  }

  /// The same, for code that is seldom run.
  [[nodiscard]] HWY_NOINLINE Bits select(Range tests, const Bits& who) const { return passing(tests, who); }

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
  [[nodiscard]] HWY_NOINLINE Bits passing_compound(std::uint32_t at, const Spread& asked) const {
    const Test& test = tests_[at];
    const Bits who = Bits::load(asked.words);
    if (test.kind == Test::Kind::timing) {
      const Bits met = timed(frame_, block_, test.index, who);
      return test.negated ? without(who, met) : met;
    }
    Bits passed = Bits::none();
    for (std::uint32_t branch = at + 1; branch < test.index; branch = tests_[branch].index) {
      passed = passed | passing({branch + 1, tests_[branch].index}, Bits::load(asked.words));
    }
    return passed;
  }

  const Frame& frame_;
  Block& block_;
  const Test* tests_;
  Freshness* freshness_;
};
