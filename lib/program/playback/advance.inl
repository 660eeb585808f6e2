// Moving playheads on, and what conditions hear of that.

/// How a state's motion plays, for the values that each agent has now.
class Pace {
 public:
  /// Of a clip.
  FLINCH_INLINE Pace(std::uint32_t index, const MotionNode& leaf)
      : duration(leaf.duration), heaviest_(code_of(index, leaf)) {}

  /// Of a blend, or of nothing.
  template <class Batch>
  [[gnu::noinline]] static Pace blended(const Program& program, const Batch& batch, std::uint32_t motion) {
    Doubles sum = 0;
    Floats most = 0;
    Ints heaviest = none;
    const auto add = [&](std::uint32_t index, const MotionNode& leaf, const Floats& weight) {
      sum = sum + to_doubles(weight) * leaf.duration;
      heaviest = select(weight > most, Ints{code_of(index, leaf)}, heaviest);
      most = greater_of(weight, most);
    };
    if (motion != no_index) for_each_leaf(program, batch, motion, 1, add);
    return {select(sum > 0, sum, Doubles{Duration::units_per_second}), heaviest};
  }

  /// As progress.
  [[nodiscard]] FLINCH_INLINE Doubles share(Amount amount) const {
    const Doubles value = amount.value;
    return limited(amount.kind == Amount::Kind::time ? value / duration : value, 0, most_passes);
  }
  [[nodiscard]] FLINCH_INLINE Places loops() const { return having(heaviest_, 1); }

  /// Calls `visit(index, leaf, places)` for each leaf that is the heaviest for any of `among`.
  template <class Visit>
  FLINCH_INLINE void for_each_heaviest(const Program& program, Places among, const Visit& visit) const {
    const Row<std::int32_t> codes = to_row(heaviest_);
    for (among &= Places{heaviest_ > none}; among != 0;) {
      const std::int32_t code = codes[first_place(among)];
      const Places theirs = among & equal(heaviest_, Ints{code});
      const auto index = static_cast<std::uint32_t>(code) / 2;
      visit(index, program.motions[index], theirs);
      among &= ~theirs;
    }
  }

  /// In clock units.
  Doubles duration;

 private:
  static constexpr std::int32_t none = -2;

  FLINCH_INLINE Pace(const Doubles& units, const Ints& heaviest) : duration(units), heaviest_(heaviest) {}

  static FLINCH_INLINE std::int32_t code_of(std::uint32_t index, const MotionNode& leaf) {
    return static_cast<std::int32_t>(2 * index + (leaf.loops ? 1 : 0));
  }

  Ints heaviest_;
};

template <class Batch>
FLINCH_INLINE Pace pace_of(const Program& program, const Batch& batch, std::uint32_t motion) {
  if (motion != no_index && program.motions[motion].kind == MotionNode::Kind::leaf)
    return {motion, program.motions[motion]};
  return Pace::blended(program, batch.numbers(), motion);
}

template <class Batch>
FLINCH_INLINE Positions positions_of(const Batch& batch) {
  return {batch.read(batch.playheads().phase), to_doubles(batch.read(batch.playheads().passes))};
}

/// Where playheads that are now `at` were before their latest advance, nearly enough for all but events.
template <class Batch>
FLINCH_INLINE Positions recall(const Batch& batch, const Positions& at, double tolerance) {
  return moved(at, Doubles{0} - to_doubles(batch.read(batch.playheads().step)), tolerance);
}

/// What `dt` would do to the playheads.
template <class Batch>
FLINCH_INLINE Advances next_advances(const Program& program, const Batch& batch, const StatePlay& play,
                                     const Pace& pace, const Ints& flags, std::int64_t dt) {
  const Floats speed = play.has_free_speed ? finite_values_of(program, batch, play.speed)
                                           : Floats{std::bit_cast<float>(play.speed.value)};
  return advance(positions_of(batch), flags, speed, static_cast<double>(dt), pace.duration, pace.loops(),
                 play.tolerance);
}

/// The fraction of each agent's `cycle_offset`.
template <class Batch>
FLINCH_INLINE Floats shifts_of(const Program& program, const Batch& batch, const StatePlay& play) {
  if (!play.has_cycle_offset) return 0;
  const Floats shifts = finite_values_of(program, batch, play.cycle_offset, most_passes);
  return shifts - to_floats(floor_of(to_doubles(shifts)));
}

/// For `played` and `crosses`.
FLINCH_INLINE Places passing_test(const PlayTest& test, const Advances& advances, const Pace& pace,
                                  double tolerance) {
  const Doubles x = pace.share(test.x);
  if (test.kind == PlayTerm::Kind::played) return has_played(advances, x, tolerance);
  return passings(advances, x, 0, pace.loops() & Places{x <= 1 + tolerance}, tolerance).any();
}

/// Calls `hear(mark, raising, inside)` for the events of a leaf, with those of `among` who pass each and
/// those who are inside it.
template <class Hear>
FLINCH_INLINE void for_each_mark(const Program& program, const MotionNode& leaf, Places among,
                                 const Advances& advances, const Doubles& shift, double tolerance,
                                 const Hear& hear) {
  for (const Mark& mark : program.marks[leaf.marks]) {
    const Places raising =
        among &
        passings(advances, progress_at(leaf, mark), shift, leaf.loops ? all_places : 0, tolerance).any();
    Places inside = 0;
    if (mark.until != mark.at) {
      const Doubles now = fraction_of(moved(advances.after, shift, tolerance), leaf) + tolerance;
      inside = among & Places{now >= mark.at} & Places{now < mark.until};
    }
    if ((raising | inside) != 0) hear(mark, raising, inside);
  }
}

/// Keeps what these places' events can be listed from.
template <class Batch>
FLINCH_INLINE void keep_raising(const Batch& batch, Places places, const Advances& advances,
                                const Floats& shift, std::uint32_t leaf, StateIndex state) {
  const std::array<Row<double>, 4> rows{to_row(advances.before.phase), to_row(advances.before.passes),
                                        to_row(advances.after.phase), to_row(advances.after.passes)};
  const Row<std::int32_t> flags = to_row(advances.flags());
  const Row<float> shifts = to_row(shift);
  for (; places != 0; places &= places - 1) {
    const std::size_t i = first_place(places);
    const Advance advance{{rows[0][i], static_cast<std::int32_t>(rows[1][i])},
                          {rows[2][i], static_cast<std::int32_t>(rows[3][i])},
                          static_cast<std::uint32_t>(flags[i])};
    batch.player(i).raising(batch.rank()) = {advance, shifts[i], leaf, state};
  }
}

template <class Batch>
[[gnu::noinline]] void raise_events(const Program& program, const Batch& batch, StateIndex state,
                                    const Advances& advances, const Pace& pace) {
  const StatePlay& play = program.state_plays[state];
  const PlayerRecord& record = program.players[play.player];
  if (batch.rank() >= record.raising.size()) return;
  const Floats shifts = shifts_of(program, batch, play);
  pace.for_each_heaviest(
      program, batch.places(), [&](std::uint32_t index, const MotionNode& leaf, Places theirs) {
        const Floats shift = leaf.loops ? with_shift(shifts, leaf) : Floats{0};
        Places any_raising = 0;
        for_each_mark(program, leaf, theirs, advances, to_doubles(shift), play.tolerance,
                      [&](const Mark& mark, Places raising, Places inside) {
                        any_raising |= raising;
                        batch.raise(mark.name, raising);
                        const auto asked = program.event_answers[record.events];
                        const auto found =
                            std::ranges::lower_bound(asked, mark.name, {}, &EventAnswer::event);
                        if (found != asked.end() && found->event == mark.name)
                          batch.answer(found->answer, raising | inside);
                      });
        if (any_raising == 0) return;
        batch.answer(record.raising.begin + batch.rank(), any_raising);
        keep_raising(batch, any_raising, advances, shift, index, state);
      });
}

/// A batch's part of Sample, in a state that plays.
template <class Batch>
FLINCH_INLINE void advance_batch(const Program& program, const Batch& batch, StateIndex state,
                                 std::int64_t dt) {
  const StatePlay& play = program.state_plays[state];
  const Pace pace = pace_of(program, batch, play.motion);
  const PlayheadRef playheads = batch.playheads();
  const Ints flags = batch.read(playheads.flags);
  const Advances advances = next_advances(program, batch, play, pace, flags, dt);
  const Positions& before = advances.before;
  const Positions& after = advances.after;
  batch.write(playheads.phase, after.phase);
  batch.write(playheads.passes, to_ints(after.passes));
  batch.write(playheads.step, to_floats((after.passes - before.passes) + (after.phase - before.phase)));
  if ((batch.places() & (advances.backwards | Places{flags > 0})) != 0) {
    batch.write(playheads.flags, advances.flags() | (flags & std::int32_t{Playhead::has_exited}));
    // Its change waits on a coroutine, which only a controller can have.
    if ((batch.places() & having(flags, Playhead::has_exited)) != 0) return;
  }
  if (batch.rank() == 0) {
    for_each_test(program, play, [&](const PlayTest& test) {
      if (test.kind != PlayTerm::Kind::fading)
        batch.answer(test.answer, batch.places() & passing_test(test, advances, pace, play.tolerance));
    });
  }
  if (play.raises)
    raise_events(program, batch.lent(), state, {before, after, advances.backwards, advances.just_begun},
                 pace);
}
