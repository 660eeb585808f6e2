// What playheads show.

/// One leaf's samples.
template <class Batch>
struct LeafSamples {
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the rows are filled as they are wanted
  LeafSamples(const Clip& its_clip, const Row<float, Batch>& its_weights)
      : clip(its_clip), weights(its_weights) {}

  const Clip& clip;
  const Row<float, Batch>& weights;
  /// By the points down to it. Its state may mirror that again.
  bool mirrored = false;
  Row<float, Batch> times;
  /// Only if they were asked for.
  Row<float, Batch> previous_times;
  Row<std::int32_t, Batch> loops;
};

inline std::uint32_t frame_at(const Clip& clip, float time) {
  if (clip.frames.empty()) return 0;
  constexpr double tolerance = double{time_tolerance} / Duration::units_per_second;
  return static_cast<std::uint32_t>(
      std::upper_bound(clip.frames.begin() + 1, clip.frames.end(), static_cast<double>(time) + tolerance) -
      clip.frames.begin() - 1);
}

/// Each agent's weight for the layer.
template <class Batch>
FLINCH_INLINE Row<float, Batch> layer_weights(const Program& program, const Batch& batch,
                                              const LayerLook& look) {
  Row<float, Batch> weights = values_of(program, batch, look.weight);
  for (float& weight : weights) weight = limited(weight, 0.F, largest_input);
  return weights;
}

/// `active` is the weight of the layer's active state.
FLINCH_INLINE float outgoing_weight(const Playhead& playhead, float active) {
  return playhead.share * (1 - active);
}

/// Calls `take(samples, places)` for each leaf of `motion`, which is shown for a state that plays, with those
/// for whom it has any weight.
template <class Batch, class Take>
FLINCH_INLINE void sample_batch(const Program& program, const Batch& batch, const StatePlay& play,
                                std::uint32_t motion, const Row<float, Batch>& whole, std::int64_t ahead,
                                bool wants_previous, const Take& take) {
  const double tolerance = play.tolerance;
  Advances now{batch};
  if (play.has_progress) {
    const Row<float, Batch> given = finite_values_of(program, batch, play.progress, most_passes);
    for (std::size_t i = 0; i < Batch::width; ++i) {
      const Position at = moved({}, static_cast<double>(given[i]), tolerance);
      now.phase[i] = now.phase_before[i] = at.phase;
      now.passes[i] = now.passes_before[i] = at.passes;
    }
  } else if (ahead > 0) {
    now.move_on(program, batch, play, Pace{program, batch, play.motion}, ahead);
  } else {
    // One that is about to run backwards is shown at its end already.
    if (play.can_reverse) {
      const Row<float, Batch> speed = values_of(program, batch, play.speed);
      for (std::size_t i = 0; i < Batch::width; ++i)
        now.passes[i] = starts_at_end(now.flags[i], speed[i]) ? 1 : now.passes[i];
    }
    if (wants_previous) now.recall(batch, tolerance);
  }
  const Row<float, Batch> shifts = shifts_of(program, batch, play);
  const bool has_shifts = play.has_cycle_offset;

  for_each_leaf(
      program, batch, motion, whole,
      [&](std::uint32_t /*index*/, const MotionNode& leaf, const Row<float, Batch>& weights) {
        const Places places = places_where(batch, [&](std::size_t i) { return weights[i] > 0; });
        if (places == 0) return;
        LeafSamples<Batch> samples{program.clips[leaf.clip], weights};
        samples.mirrored = leaf.mirrored;
        const float leaf_shift = leaf.shift;
        const double length = samples.clip.length;
        const bool loops = leaf.loops;
        const bool reversed = leaf.reversed;
        // Gives the passes that it counts.
        const auto show = [&](Row<double, Batch> phase, Row<std::int32_t, Batch> passes,
                              Row<float, Batch>& times) {
          for (std::size_t i = 0; i < Batch::width && (has_shifts || leaf_shift != 0) && loops; ++i) {
            const Position at = moved({phase[i], passes[i]},
                                      static_cast<double>(with_shift(shifts[i], leaf_shift)), tolerance);
            phase[i] = at.phase;
            passes[i] = at.passes;
          }
          for (std::size_t i = 0; i < Batch::width; ++i)
            times[i] = static_cast<float>(fraction_of({phase[i], passes[i]}, loops, reversed) * length);
          return passes;
        };
        const Row<std::int32_t, Batch> passes = show(now.phase, now.passes, samples.times);
        if (wants_previous) {
          const Row<std::int32_t, Batch> before =
              show(now.phase_before, now.passes_before, samples.previous_times);
          const std::int32_t sign = !loops ? 0 : reversed ? -1 : 1;
          for (std::size_t i = 0; i < Batch::width; ++i) samples.loops[i] = sign * (passes[i] - before[i]);
        }
        take(samples, places);
      });
}
