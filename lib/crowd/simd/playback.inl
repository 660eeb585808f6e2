// Playback, for a block at once.

[[gnu::flatten]] HWY_NOINLINE void advance_lanes(const Program& program, const LaneBatch& batch,
                                                 StateIndex state, std::int64_t dt) {
  advance_batch(program, batch, state, dt);
}

/// Clears what a sample answered to conditions.
void forget_sample(const BlockRun& run, const PlayerRecord& record, const Lanes& who) {
  for (const std::uint32_t answer : run.program.lists[record.sampled])
    run.planes.remove(run.layout.answer_plane(answer), who);
}

/// The first part of Sample.
HWY_NOINLINE void advance_playback(const BlockRun& run, const Lanes& who) {
  const Program& program = run.program;
  const std::int64_t dt = run.frame.dt.units();
  run.worker.view(0).preserve_players();
  for (std::uint32_t event = 0; event < program.event_names.count(); ++event)
    run.planes.remove(run.layout.raised_plane(event), who);
  for (const PlayerRecord& record : program.players) {
    forget_sample(run, record, who);
    for (std::uint32_t answer = record.raising.begin; answer != record.raising.end; ++answer)
      run.planes.remove(run.layout.answer_plane(answer), who);
    LaneQueue fading;
    fading.take(both(who, run.planes[run.layout.answer_plane(record.fading)]));
    Fading* fades = &run.worker.view(0).player(record).fading();
    fading.prefetch(fades);
    std::array<Lane, agents_per_block> over;
    std::size_t ended = 0;
    for (std::size_t index = 0; index < fading.count; ++index) {
      const Lane lane = over[ended] = fading.lanes[index - ended] = fading.lanes[index];
      ended += fades[lane].outlast(dt) ? 0U : 1U;
    }
    fading.count -= ended;
    for (const Lane lane : std::span{over}.first(ended)) {
      const LaneView view = run.worker.view(lane);
      detail::end_fade(program, view, record, dt);
      if (record.raising.size() > 1) view.add_raised(record);
    }

    const Batcher batcher{run.layout, run.block, record};
    const auto advance = [&](const LaneBatch& batch, StateIndex state)
                             HWY_ATTR { advance_lanes(program, batch, state, dt); };
    batcher.for_each_outgoing(both(who, run.planes[run.layout.answer_plane(record.fading)]), fading, advance);
    batcher.for_each_active(who, advance);
  }
}

/// As a shown state is entered, by `transition` or else by the start.
HWY_NOINLINE void begin_playing(const BlockRun& run, StateIndex state, const Transition* transition,
                                bool is_instant, const Lanes& who) {
  const Program& program = run.program;
  const PlayerRecord& record = program.players[program.state_plays[state].player];
  run.worker.view(0).preserve_players();
  LaneQueue queue;
  queue.take(who);
  const PlayerView first = run.worker.view(0).player(record);
  const PlayheadRef outgoing = first.playhead(1);
  queue.prefetch(&first.fading(), &first.playhead(0).share, &first.playhead(0).state, &outgoing.phase,
                 &outgoing.passes, &outgoing.step, &outgoing.share, &outgoing.state, &outgoing.flags);
  for (const Lane lane : queue.listed()) {
    const LaneView view = run.worker.view(lane);
    const StateIndex shown = is_instant ? view.player(record).playhead(0).state : no_state;
    detail::begin_playing(program, view, state,
                          transition != nullptr ? entry_of(program, *transition, no_entry, shown) : no_entry);
  }
}

/// Writes the rows of a crowd's samples.
class SampleWriter {
 public:
  SampleWriter(const SampleList& list, std::size_t count) : list_(list), count_(count) {}

  /// How many there are, whether they fitted or not.
  [[nodiscard]] std::size_t count() const { return count_; }

  [[gnu::flatten]] HWY_NOINLINE void add(const Program& program, const LaneBatch& batch, StateIndex state,
                                         std::uint32_t first_agent) {
    const SampleColumns& columns = list_.columns;
    const StatePlay& play = program.state_plays[state];
    const std::uint32_t motion = list_.layer.motion(state);
    if (motion == no_index) return;
    const Ints agents = batch.lanes() + static_cast<std::int32_t>(first_agent);
    const auto take = [&](const LeafSamples& samples, Places places) HWY_ATTR {
      append(columns.agents, agents, places);
      append(columns.clips, Ints{static_cast<std::int32_t>(samples.clip.index)}, places);
      append(columns.times, samples.times, places);
      append(columns.weights, samples.weights, places);
      append(columns.previous_times, samples.previous_times, places);
      append(columns.loops, samples.loops, places);
      if (!columns.layer_weights.empty())
        append(columns.layer_weights, layer_weights(program, batch, list_.layer.look()), places);
      if (!columns.frames.empty()) {
        const Row<float> times = to_row(samples.times);
        append_each(columns.frames, places,
                    [&](std::size_t place) { return frame_at(samples.clip, times[place]); });
      }
      if (!columns.mirrored.empty()) {
        append_each(columns.mirrored, places, [&](std::size_t place) {
          return samples.leaf.mirrored != batch.flag(play.mirror, place) ? 1U : 0U;
        });
      }
      count_ += hwy::PopCount(places);
    };
    sample_batch(program, batch, play, motion, playhead_weights(batch, batch.read(active_weights.front())),
                 list_.ahead, !columns.previous_times.empty() || !columns.loops.empty(), take);
  }

  /// By lane: the active state's weight.
  std::array<float, agents_per_block> active_weights;

 private:
  template <class Item, class T>
  FLINCH_INLINE void append(std::span<Item> column, const Wide<T>& values, Places places) const {
    if (column.empty()) return;
    // Whole vectors are written, so the last rows go one by one.
    if (HWY_UNLIKELY(count_ + batch_width > list_.room)) {
      const Row<T> row = to_row(values);
      return append_each(column, places, [&](std::size_t place) { return static_cast<Item>(row[place]); });
    }
    const typename Wide<T>::Tag tag;
    T* out = reinterpret_cast<T*>(column.data() + count_);
    FLINCH_EACH_PART(T, i) {
      const auto mask = mask_of(tag, places >> (i * Wide<T>::lanes));
      hn::StoreU(hn::Compress(values.parts[i], mask), tag, out);
      out += hn::CountTrue(tag, mask);
    }
  }

  template <class Item, class ValueAt>
  FLINCH_INLINE void append_each(std::span<Item> column, Places places, const ValueAt& value_at) const {
    for (std::size_t row = count_; places != 0 && row < list_.room; places &= places - 1)
      column[row++] = value_at(first_place(places));
  }

  const SampleList& list_;
  std::size_t count_;
};

std::size_t list_samples(const BlockLayout& layout, Block& block, const SampleList& list, std::size_t count) {
  const Planes planes{block};
  const PlayerRecord& record = list.layer.player;
  SampleWriter writer{list, count};
  LaneQueue fading;
  fading.take(planes[layout.answer_plane(record.fading)]);
  const Fading* fades =
      &PlayerView{block.at<std::byte>(layout.players.begin), record, agents_per_block, 0}.fading();
  fading.prefetch(fades);
  writer.active_weights.fill(1);
  for (const Lane lane : fading.listed()) writer.active_weights[lane] = fades[lane].weight(list.ahead);
  const auto add = [&](const LaneBatch& batch, StateIndex state)
                       HWY_ATTR { writer.add(layout.program, batch, state, block.first); };
  const Batcher batcher{layout, block, record};
  batcher.for_each_active(planes[layout.present], add);
  batcher.for_each_outgoing(planes[layout.answer_plane(record.fading)], fading, add);
  return writer.count();
}
