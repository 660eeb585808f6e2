// What playheads show.

/// One leaf's samples.
struct LeafSamples {
  const MotionNode& leaf;
  const Clip& clip;
  Floats weights;
  Floats times;
  /// Only if they were asked for.
  Floats previous_times;
  Ints loops;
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
FLINCH_INLINE Floats layer_weights(const Program& program, const Batch& batch, const LayerLook& look) {
  return limited(values_of(program, batch, look.weight), 0, largest_input);
}

/// The weight of the batch's playheads, given that of their layer's active state.
template <class Batch>
FLINCH_INLINE Floats playhead_weights(const Batch& batch, const Floats& active) {
  return batch.rank() == 0 ? active : batch.read(batch.playheads().share) * (Floats{1} - active);
}

template <class Batch>
[[gnu::noinline]] Advances look_ahead(const Program& program, const Batch& batch, const StatePlay& play,
                                      std::int64_t ahead) {
  return next_advances(program, batch, play, pace_of(program, batch, play.motion),
                       batch.read(batch.playheads().flags), ahead);
}

/// Calls `take(samples, places)` for each leaf of `motion`, which is shown for a state that plays, with those
/// for whom it has any weight.
template <class Batch, class Take>
FLINCH_INLINE void sample_batch(const Program& program, const Batch& batch, const StatePlay& play,
                                std::uint32_t motion, const Floats& whole, std::int64_t ahead,
                                bool wants_previous, const Take& take) {
  const double tolerance = play.tolerance;
  Positions now = positions_of(batch);
  Positions before = now;
  if (play.has_progress) {
    before = now =
        moved({0, 0}, to_doubles(finite_values_of(program, batch, play.progress, most_passes)), tolerance);
  } else if (ahead > 0) {
    const Advances advances = look_ahead(program, batch.lent(), play, ahead);
    before = advances.before;
    now = advances.after;
  } else {
    // One that is about to run backwards is shown at its end already.
    if (play.has_free_speed) {
      const Places is_at_end =
          starts_at_end(batch.read(batch.playheads().flags), values_of(program, batch, play.speed));
      now.passes = select(is_at_end, Doubles{1}, now.passes);
    }
    if (wants_previous) before = recall(batch, now, tolerance);
  }
  const Floats shifts = shifts_of(program, batch, play);

  for_each_leaf(program, batch, motion, whole,
                [&](std::uint32_t /*index*/, const MotionNode& leaf, const Floats& weights) {
                  const Places places = batch.places() & Places{weights > 0};
                  if (places == 0) return;
                  const Clip& clip = program.clips[leaf.clip];
                  const bool is_shifted = (play.has_cycle_offset || leaf.shift != 0) && leaf.loops;
                  const auto shown = [&](const Positions& at) {
                    return is_shifted ? moved(at, to_doubles(with_shift(shifts, leaf)), tolerance) : at;
                  };
                  const auto time_at = [&](const Positions& at) {
                    return to_floats(fraction_of(at, leaf) * clip.length);
                  };
                  const Positions end = shown(now);
                  LeafSamples samples{leaf, clip, weights, time_at(end), 0, 0};
                  if (wants_previous) {
                    const Positions start = shown(before);
                    samples.previous_times = time_at(start);
                    if (leaf.loops)
                      samples.loops =
                          to_ints(leaf.reversed ? start.passes - end.passes : end.passes - start.passes);
                  }
                  take(samples, places);
                });
}
