// Moving playheads on, and what conditions hear of that.

/// How a state's motion plays, for the values that each agent has now.
template <class Batch>
struct Pace {
  FLINCH_INLINE Pace(const Program& program, const Batch& batch, std::uint32_t motion) {
    Row<float, Batch> whole;
    Row<float, Batch> most{};
    whole.fill(1);
    heaviest.fill(no_index);
    const auto add = [&](std::uint32_t index, const MotionNode& leaf, const Row<float, Batch>& weight) {
      const double length = leaf.duration;
      const std::uint32_t leaf_loops = leaf.loops ? 1 : 0;
      for (std::size_t i = 0; i < Batch::width; ++i) {
        const std::uint32_t wins = weight[i] > most[i] ? ~0U : 0;
        duration[i] += static_cast<double>(weight[i]) * length;
        heaviest[i] ^= (heaviest[i] ^ index) & wins;
        loops[i] ^= (loops[i] ^ leaf_loops) & wins;
        most[i] = weight[i] > most[i] ? weight[i] : most[i];
      }
    };
    if (motion != no_index) for_each_leaf(program, batch, motion, whole, add);
    for (double& units : duration) units = units > 0 ? units : double{Duration::units_per_second};
  }

  /// As progress.
  [[nodiscard]] FLINCH_INLINE double share(Amount amount, std::size_t place) const {
    return limited<double>(amount.value / (amount.kind == Amount::Kind::time ? duration[place] : 1), 0,
                           most_passes);
  }

  Row<double, Batch> duration{};
  /// A leaf, or none if no point has any weight.
  Row<std::uint32_t, Batch> heaviest;
  Row<std::uint32_t, Batch> loops{};
};

/// Each agent's latest `Advance`, and the rest of its playhead.
template <class Batch>
struct Advances {
  /// `recall` or `move_on` fills in the rest.
  FLINCH_INLINE explicit Advances(const Batch& batch) {
    for (std::size_t i = 0; i < Batch::width; ++i) {
      const Playhead& playhead = batch.playhead(i);
      phase[i] = playhead.phase;
      passes[i] = playhead.passes;
      flags[i] = playhead.flags;
    }
  }

  /// Works out where they were before, nearly enough for all but events.
  FLINCH_INLINE void recall(const Batch& batch, double tolerance) {
    for (std::size_t i = 0; i < Batch::width; ++i) step[i] = batch.playhead(i).step;
    for (std::size_t i = 0; i < Batch::width; ++i) {
      const Position before = moved({phase[i], passes[i]}, -static_cast<double>(step[i]), tolerance);
      phase_before[i] = before.phase;
      passes_before[i] = before.passes;
    }
  }

  FLINCH_INLINE void move_on(const Program& program, const Batch& batch, const StatePlay& play,
                             const Pace<Batch>& pace, std::int64_t dt) {
    const Row<float, Batch> speed = finite_values_of(program, batch, play.speed);
    const auto units = static_cast<double>(dt);
    const double tolerance = play.tolerance;
    for (std::size_t i = 0; i < Batch::width; ++i) {
      const Advance made = advance({phase[i], passes[i]}, flags[i], speed[i], units, pace.duration[i],
                                   pace.loops[i] != 0, tolerance);
      phase_before[i] = made.before.phase;
      passes_before[i] = made.before.passes;
      phase[i] = made.after.phase;
      passes[i] = made.after.passes;
      flags[i] = made.flags;
    }
    for (std::size_t i = 0; i < Batch::width; ++i)
      step[i] = static_cast<float>((passes[i] - passes_before[i]) + (phase[i] - phase_before[i]));
  }

  FLINCH_INLINE void store(const Batch& batch) const {
    for (std::size_t i = 0; i < Batch::width; ++i) {
      Playhead& playhead = batch.playhead(i);
      playhead.phase = phase[i];
      playhead.passes = passes[i];
      playhead.step = step[i];
      playhead.flags = static_cast<std::uint8_t>(flags[i]);
    }
  }

  FLINCH_INLINE Advance operator[](std::size_t i) const {
    return {{phase_before[i], passes_before[i]}, {phase[i], passes[i]}, flags[i]};
  }

  Row<double, Batch> phase;
  Row<double, Batch> phase_before;
  Row<std::int32_t, Batch> passes;
  Row<std::int32_t, Batch> passes_before;
  Row<std::uint32_t, Batch> flags;
  Row<float, Batch> step;
};

/// The fraction of each agent's `cycle_offset`.
template <class Batch>
FLINCH_INLINE Row<float, Batch> shifts_of(const Program& program, const Batch& batch, const StatePlay& play) {
  if (!play.has_cycle_offset) return {};
  Row<float, Batch> shifts = finite_values_of(program, batch, play.cycle_offset, most_passes);
  for (float& shift : shifts) shift -= static_cast<float>(whole_below(static_cast<double>(shift)));
  return shifts;
}

/// Those of `among` whose advance passes `x(place)`. Few do in any tick, so a rough test finds whom to ask.
template <class Batch, class Point, class Repeats>
FLINCH_INLINE Places places_passing(const Batch& batch, Places among, const Advances<Batch>& advances,
                                    const Point& x, const Row<float, Batch>& shifts, const Repeats& repeats,
                                    double tolerance) {
  Places near =
      among & places_where(batch, [&](std::size_t i) {
        return may_pass(advances.phase[i] - x(i), shifts[i], advances.step[i], static_cast<float>(tolerance));
      });
  Places passing = 0;
  for (; near != 0; near &= near - 1) {
    const std::size_t i = static_cast<std::size_t>(std::countr_zero(near)) % Batch::width;
    const Passings passed =
        passings(advances[i], x(i), static_cast<double>(shifts[i]), repeats(i), tolerance);
    passing |= Places{passed.to > passed.from} << i;
  }
  return passing;
}

/// For `played` and `crosses`.
template <class Batch>
FLINCH_INLINE Places passing_test(const Batch& batch, const PlayTest test, const Advances<Batch>& advances,
                                  const Pace<Batch>& pace, double tolerance) {
  if (test.kind == PlayTerm::Kind::played)
    return places_where(
        batch, [&](std::size_t i) { return has_played(advances[i], pace.share(test.x, i), tolerance); });
  const auto x = [&](std::size_t i) { return pace.share(test.x, i); };
  const auto repeats = [&](std::size_t i) { return pace.loops[i] != 0 && x(i) <= 1 + tolerance; };
  return places_passing(batch, ~Places{0}, advances, x, {}, repeats, tolerance);
}

/// Calls `hear(mark, raising, inside)` for the events of each agent's heaviest leaf, with those who pass each
/// and those who are inside it.
template <class Batch, class Hear>
FLINCH_INLINE void for_each_mark(const Program& program, const Batch& batch, const Advances<Batch>& advances,
                                 const Pace<Batch>& pace, const Row<float, Batch>& shifts, double tolerance,
                                 const Hear& hear) {
  Places rest = places_where(batch, [&](std::size_t i) { return pace.heaviest[i] != no_index; });
  while (rest != 0) {
    const std::uint32_t index =
        pace.heaviest[static_cast<std::size_t>(std::countr_zero(rest)) % Batch::width];
    const Places theirs = places_where(batch, [&](std::size_t i) { return pace.heaviest[i] == index; });
    rest &= ~theirs;
    const MotionNode& leaf = program.motions[index];
    const bool loops = leaf.loops;
    const bool reversed = leaf.reversed;
    Row<float, Batch> its_shifts;
    for (std::size_t i = 0; i < Batch::width; ++i)
      its_shifts[i] = loops ? with_shift(shifts[i], leaf.shift) : 0;
    for (const Mark mark : program.marks[leaf.marks]) {
      const double x = progress_at(leaf, mark);
      const Places raising = places_passing(
          batch, theirs, advances, [x](std::size_t /*place*/) { return x; }, its_shifts,
          [loops](std::size_t /*place*/) { return loops; }, tolerance);
      const Places inside = mark.until == mark.at ? 0 : places_where(batch, [&](std::size_t i) {
        const double now =
            fraction_of(moved(advances[i].after, static_cast<double>(its_shifts[i]), tolerance), loops,
                        reversed) +
            tolerance;
        return (now >= mark.at) & (now < mark.until);
      });
      if (((raising | inside) & theirs) != 0) hear(mark, raising & theirs, inside & theirs);
    }
  }
}

template <class Batch>
FLINCH_INLINE void raise_events(const Program& program, const Batch& batch, StateIndex state,
                                const Advances<Batch>& advances, const Pace<Batch>& pace) {
  const StatePlay& play = program.state_plays[state];
  const PlayerRecord& record = program.players[play.player];
  const Row<float, Batch> shifts = shifts_of(program, batch, play);
  Places any_raising = 0;
  for_each_mark(program, batch, advances, pace, shifts, play.tolerance,
                [&](const Mark& mark, Places raising, Places inside) {
                  any_raising |= raising;
                  batch.raise(mark.name, raising);
                  const auto asked = program.event_answers[record.events];
                  const auto found = std::ranges::lower_bound(asked, mark.name, {}, &EventAnswer::event);
                  if (found != asked.end() && found->event == mark.name)
                    batch.answer(found->answer, raising | inside);
                });
  if (any_raising == 0) return;
  batch.answer(record.raising, any_raising);
  for (; any_raising != 0; any_raising &= any_raising - 1) {
    const std::size_t i = static_cast<std::size_t>(std::countr_zero(any_raising)) % Batch::width;
    const std::uint32_t leaf = pace.heaviest[i];
    batch.player(i).raising() = {
        advances[i], program.motions[leaf].loops ? with_shift(shifts[i], program.motions[leaf].shift) : 0,
        leaf, state};
  }
}

/// A batch's part of Sample, in a state that plays. Only an active state's playheads answer and raise.
template <class Batch>
FLINCH_INLINE void advance_batch(const Program& program, const Batch& batch, StateIndex state,
                                 std::int64_t dt, bool is_active) {
  const StatePlay& play = program.state_plays[state];
  const Pace pace{program, batch, play.motion};
  Advances advances{batch};
  advances.move_on(program, batch, play, pace, dt);
  advances.store(batch);
  if (!is_active) return;
  for_each_test(program, play, [&](const PlayTest& test) {
    if (test.kind != PlayTerm::Kind::fading)
      batch.answer(test.answer, passing_test(batch, test, advances, pace, play.tolerance));
  });
  if (play.raises) raise_events(program, batch, state, advances, pace);
}

/// As a shown state is entered.
template <class Agent>
void begin_playing(const Program& program, const Agent& agent, StateIndex state, const Entry& entry) {
  const StatePlay& play = program.state_plays[state];
  const PlayerRecord& record = program.players[play.player];
  const LoneBatch<Agent> batch{agent, agent.player(record)};
  const PlayerView& player = batch.its_player;
  Fading& fading = player.fading();
  if (fading.left != 0) answer_fade(program, agent, record, false);

  const Amount fade = entry.fade.kind != Amount::Kind::none || entry.continues ? entry.fade : record.fade;
  double length =
      fade.kind == Amount::Kind::none && entry.continues ? static_cast<double>(fading.length) : fade.value;
  if (fade.kind == Amount::Kind::progress && fading.playheads != 0)
    length *= Pace{program, batch, program.state_plays[player.playhead(0).state].motion}.duration[0];
  if (!entry.continues) make_way(player);
  constexpr std::int64_t longest = end_of_time / 2;
  const auto units = static_cast<std::int64_t>(limited(length + 0.5, 0.0, double{longest}));
  fading.left = fading.length = fading.playheads > 1 && units > time_tolerance ? units : 0;
  if (fading.left != 0) answer_fade(program, agent, record, true);

  if (entry.offset.kind != Amount::Kind::none || !entry.continues) {
    fading.offset = entry.offset.value;
    fading.offset_kind = entry.offset.kind;
  }
  Playhead& playhead = player.playhead(0) = {0, 0, 0, 0, state, Playhead::fresh};
  if (entry.resumes) {
    const Playhead& saved = player.saved(agent.stack(program.layers[program.states[state].layer]).depth());
    if (saved.state == state) playhead = saved;
  } else if (fading.offset_kind != Amount::Kind::none && play.motion != no_index) {
    const Position start = moved(
        {}, Pace{program, batch, play.motion}.share({fading.offset, fading.offset_kind}, 0), play.tolerance);
    playhead = {start.phase, start.passes, 0, 0, state, Playhead::fresh | Playhead::has_offset};
  }
}
