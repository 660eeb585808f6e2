// Playback, for a block at once.

HWY_NOINLINE void advance_lanes(const Program& program, const LaneBatch& batch, StateIndex state,
                                std::int64_t dt, bool is_active) {
  advance_batch(program, batch, state, dt, is_active);
}

/// Clears what a sample answered, but for `kept`.
void forget_sample(const BlockRun& run, const PlayerRecord& record, const Lanes& who,
                   std::uint32_t kept = no_index) {
  for (const std::uint32_t answer : run.program.lists[record.sampled]) {
    if (answer != kept) run.planes.remove(run.layout.answer_plane(answer), who);
  }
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
    LaneQueue fading;
    fading.take(both(who, run.planes[run.layout.answer_plane(record.fading)]));
    Fading* fades = &run.worker.view(0).player(record).fading();
    fading.prefetch(fades);
    std::array<Lane, agents_per_block> over;
    std::size_t ended = 0;
    for (std::size_t index = 0; index < fading.count; ++index) {
      const Lane lane = over[ended] = fading.lanes[index - ended] = fading.lanes[index];
      ended += fades[lane].pass(dt) ? 1U : 0U;
    }
    fading.count -= ended;
    for (const Lane lane : std::span{over}.first(ended))
      answer_fade(program, run.worker.view(lane), record, false);

    const Batcher batcher{run.layout, run.block, record};
    batcher.for_each_outgoing(fading, [&](const LaneBatch& batch, StateIndex state)
                                          HWY_ATTR { advance_lanes(program, batch, state, dt, false); });
    batcher.for_each_active(who, [&](const LaneBatch& batch, StateIndex state)
                                     HWY_ATTR { advance_lanes(program, batch, state, dt, true); });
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
  for (const Lane lane : std::span{queue.lanes}.first(queue.count)) {
    const LaneView view = run.worker.view(lane);
    const StateIndex shown = is_instant ? view.player(record).playhead(0).state : no_state;
    begin_playing(program, view, state,
                  transition != nullptr ? entry_of(program, *transition, no_entry, shown) : no_entry);
  }
}

/// Writes the rows of a crowd's samples.
class SampleWriter {
 public:
  SampleWriter(const SampleList& list, std::size_t count) : list_(list), count_(count) {}

  /// How many there are, whether they fitted or not.
  [[nodiscard]] std::size_t count() const { return count_; }

  HWY_NOINLINE void add(const Program& program, const LaneBatch& batch, StateIndex state,
                        std::uint32_t first_agent) {
    const SampleColumns& columns = list_.columns;
    const StatePlay& play = program.state_plays[state];
    const std::uint32_t motion = list_.layer.motion(state);
    if (motion == no_index) return;
    Row<float, LaneBatch> whole;
    weigh(batch, whole);
    sample_batch(program, batch, play, motion, whole, list_.ahead,
                 !columns.previous_times.empty() || !columns.loops.empty(),
                 [&](const LeafSamples<LaneBatch>& leaf, Places places) HWY_ATTR {
                   Row<std::uint32_t, LaneBatch> numbers;
                   for (std::size_t i = 0; i < LaneBatch::width; ++i)
                     numbers[i] = first_agent + batch.lanes()[i];
                   append(columns.agents, numbers, places);
                   numbers.fill(leaf.clip.index);
                   append(columns.clips, numbers, places);
                   append(columns.times, leaf.times, places);
                   append(columns.weights, leaf.weights, places);
                   append(columns.previous_times, leaf.previous_times, places);
                   append(columns.loops, leaf.loops, places);
                   if (!columns.layer_weights.empty())
                     append(columns.layer_weights, layer_weights(program, batch, list_.layer.look()), places);
                   if (!columns.frames.empty()) {
                     for (std::size_t i = 0; i < batch.size(); ++i)
                       numbers[i] = frame_at(leaf.clip, leaf.times[i]);
                     append(columns.frames, numbers, places);
                   }
                   if (!columns.mirrored.empty()) {
                     for (std::size_t i = 0; i < batch.size(); ++i)
                       numbers[i] = leaf.mirrored != batch.flag(play.mirror, i) ? 1 : 0;
                     append(columns.mirrored, numbers, places);
                   }
                   count_ += hwy::PopCount(places);
                 });
  }

  /// By lane: the active state's weight.
  std::array<float, agents_per_block> active_weights;

 private:
  FLINCH_INLINE void weigh(const LaneBatch& batch, Row<float, LaneBatch>& whole) const {
    for (std::size_t i = 0; i < LaneBatch::width; ++i) whole[i] = active_weights[batch.lanes()[i]];
    for (std::size_t i = 0; i < LaneBatch::width && batch.rank() != 0; ++i)
      whole[i] = outgoing_weight(batch.playhead(i), whole[i]);
  }

  template <class T>
  FLINCH_INLINE void append(std::span<T> column, const Row<T, LaneBatch>& row, Places places) const {
    if (column.empty() || count_ >= list_.room) return;
    // Whole vectors are written, so the last rows go by way of a copy.
    std::array<T, LaneBatch::width> spare;
    const bool is_near_end = list_.room - count_ < LaneBatch::width;
    T* out = is_near_end ? spare.data() : &column[count_];
    const hn::Rebind<T, CellTag> tag;
    for (std::size_t at = 0; at < LaneBatch::width; at += vector_cells) {
      const auto mask = hn::RebindMask(tag, mask_of(CellTag{}, places >> at));
      hn::StoreU(hn::Compress(hn::LoadU(tag, &row[at]), mask), tag, out);
      out += hn::CountTrue(tag, mask);
    }
    if (is_near_end)
      std::copy_n(spare.begin(), std::min(hwy::PopCount(places), list_.room - count_), &column[count_]);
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
  for (const Lane lane : std::span{fading.lanes}.first(fading.count))
    writer.active_weights[lane] = fades[lane].weight(list.ahead);
  const auto add = [&](const LaneBatch& batch, StateIndex state)
                       HWY_ATTR { writer.add(layout.program, batch, state, block.first); };
  const Batcher batcher{layout, block, record};
  batcher.for_each_active(planes[layout.present], add);
  batcher.for_each_outgoing(fading, add);
  return writer.count();
}
