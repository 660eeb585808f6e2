// The arithmetic of playheads.

/// A `Position` for each place.
struct Positions {
  FLINCH_INLINE Positions(const Doubles& its_phase, const Doubles& its_passes)
      : phase(its_phase), passes(its_passes) {}
  /// GCC would compile implicit ones for the wrong instruction set.
  FLINCH_INLINE Positions(const Positions& other) : Positions(other.phase, other.passes) {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp,modernize-use-equals-default)
  FLINCH_INLINE Positions& operator=(const Positions& other) {
    phase = other.phase;
    passes = other.passes;
    return *this;
  }

  [[nodiscard]] FLINCH_INLINE Doubles progress() const { return passes + phase; }

  Doubles phase;
  Doubles passes;
};

/// An `Advance` for each place.
struct Advances {
  FLINCH_INLINE Advances(const Positions& from, const Positions& to, Places going_back, Places first)
      : before(from), after(to), backwards(going_back), just_begun(first) {}
  /// `flags` are a playhead's, afterwards.
  FLINCH_INLINE Advances(const Positions& from, const Positions& to, const Ints& flags)
      : Advances(from, to, having(flags, Playhead::backwards), having(flags, Playhead::has_just_begun)) {}

  [[nodiscard]] FLINCH_INLINE Ints flags() const {
    return select(backwards, Ints{Playhead::backwards}, Ints{0}) |
           select(just_begun, Ints{Playhead::has_just_begun}, Ints{0});
  }

  Positions before;
  Positions after;
  Places backwards;
  Places just_begun;
};

FLINCH_INLINE Positions moved(const Positions& from, const Doubles& step, double tolerance) {
  const Doubles phase = from.phase + step;
  const Doubles whole = wraps_of(phase + tolerance);
  return {phase - whole, from.passes + whole};
}

FLINCH_INLINE Places starts_at_end(const Ints& flags, const Floats& speed) {
  const Places reverses = speed < 0;
  return reverses & having(flags, Playhead::fresh) & ~having(flags, Playhead::has_offset);
}

/// `speed` is finite. `dt` and `duration` are clock units.
FLINCH_INLINE_FOR_SPEED Advances advance(const Positions& at, const Ints& flags, const Floats& speed,
                                         double dt, const Doubles& duration, Places loops, double tolerance) {
  Positions before{at.phase, limited(at.passes, 0, most_passes)};
  Places backwards = speed < 0;
  Places just_begun = 0;
  if ((backwards | Places{flags > 0}) != 0) {
    just_begun = having(flags, Playhead::fresh);
    backwards |= having(flags, Playhead::backwards) & ~Places{speed > 0};
  }
  if (backwards != 0) {
    // What turns round after its first pass does so within that pass.
    const Places turns = backwards & Places{at.passes > 0} & ~(loops & Places{at.phase > tolerance});
    const Places is_at_end = starts_at_end(flags, speed) | turns;
    const Doubles passes = select(backwards, limited(at.passes, -most_passes, 0), before.passes);
    before = {select(is_at_end, Doubles{0}, at.phase), select(is_at_end, Doubles{1}, passes)};
  }
  Positions after =
      moved(before, limited(to_doubles(speed) * dt / duration, -most_passes, most_passes), tolerance);
  if (const Places stops = loops == all_places ? 0 : Places{after.passes < 0} & ~loops; stops != 0)
    after = {select(stops, Doubles{0}, after.phase), select(stops, Doubles{0}, after.passes)};
  return {before, after, backwards, just_begun};
}

/// The times that an advance passes a point are numbered, and are those after `from` up to `to`.
struct Passings {
  [[nodiscard]] FLINCH_INLINE Places any() const { return to > from; }

  Doubles from;
  Doubles to;
};

/// Of the point `x - shift`. Each number comes from one position alone, and one advance begins where the last
/// ended, so none is lost or doubled.
FLINCH_INLINE Passings passings(const Advances& advances, const Doubles& x, const Doubles& shift,
                                Places repeats, double tolerance) {
  const Places backwards = advances.backwards;
  const Doubles point = x - shift;
  const auto count = [&](const Positions& at, const Doubles& extra) {
    Positions along{at.phase - point, at.passes};
    if (backwards != 0) {
      const Doubles sign = select(backwards, Doubles{-1}, Doubles{1});
      along = {along.phase * sign, along.passes * sign};
    }
    const Doubles whole = floor_of(along.phase + extra) + along.passes;
    return repeats == all_places ? whole : select(repeats, whole, limited(whole, -1, 0));
  };
  Doubles slack = tolerance;
  if (advances.just_begun != 0) {
    const Places is_end_of_loop = repeats & equal(x, select(backwards, Doubles{0}, Doubles{1}));
    slack = select(advances.just_begun & ~is_end_of_loop, Doubles{-tolerance}, slack);
  }
  return {count(advances.before, slack), count(advances.after, tolerance)};
}

FLINCH_INLINE Places has_played(const Advances& advances, const Doubles& x, double tolerance) {
  const Doubles progress = advances.after.progress();
  return select(advances.backwards, Doubles{1} - progress, progress) + tolerance >= x;
}

/// How far through a leaf's clip a position is, from 0 to 1.
FLINCH_INLINE Doubles fraction_of(const Positions& at, const MotionNode& leaf) {
  const Doubles forwards = limited(leaf.loops ? at.phase : at.progress(), 0, 1);
  return leaf.reversed ? Doubles{1} - forwards : forwards;
}

/// The fraction of a state's cycle offset with that of a leaf which loops.
FLINCH_INLINE Floats with_shift(const Floats& shift, const MotionNode& leaf) {
  const Floats sum = shift + leaf.shift;
  return sum - select(sum > 1, Floats{1}, Floats{0});
}
