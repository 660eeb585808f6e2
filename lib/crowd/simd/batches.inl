// A block's agents in the batches that playback works on.

class LaneBatch {
 public:
  static constexpr std::size_t width = 32;

  /// `lanes` is a whole row, of which `count` are in use.
  LaneBatch(const BlockLayout& layout, Block& block, const PlayerRecord& record, std::size_t rank,
            const Lane* lanes, std::size_t count)
      : layout_(layout),
        block_(block),
        record_(record),
        lanes_(lanes),
        count_(count),
        rank_(rank),
        playheads_(&player_at(0).playhead(rank)) {}

  [[nodiscard]] std::size_t size() const { return count_; }
  [[nodiscard]] std::size_t rank() const { return rank_; }
  [[nodiscard]] const Lane* lanes() const { return lanes_; }
  FLINCH_INLINE void load(const Operand& operand, std::array<std::uint32_t, width>& row) const {
    const auto* column = block_.at<std::uint32_t>(layout_.column_of(operand));
    for (std::size_t i = 0; i < width; ++i) row[i] = column[lanes_[i]];
  }
  [[nodiscard]] FLINCH_INLINE PlayerView player(std::size_t place) const { return player_at(lanes_[place]); }
  [[nodiscard]] FLINCH_INLINE Playhead& playhead(std::size_t place) const {
    return playheads_[lanes_[place]];
  }
  /// Of a literal or a bool.
  [[nodiscard]] bool flag(const Operand& operand, std::size_t place) const {
    return operand.kind == Operand::Kind::literal
               ? operand.value != 0
               : block_.set(layout_.parameters[operand.value].value).has(lanes_[place]);
  }
  void answer(std::uint32_t index, Places places) const { add(layout_.answer_plane(index), places); }
  void raise(std::uint32_t event, Places places) const { add(layout_.raised_plane(event), places); }

 private:
  [[nodiscard]] FLINCH_INLINE PlayerView player_at(Lane lane) const {
    return {block_.at<std::byte>(layout_.players.begin), record_, agents_per_block, lane};
  }
  void add(Plane plane, Places places) const {
    for (; places != 0; places &= places - 1) block_.set(plane).add(lanes_[std::countr_zero(places)]);
  }

  const BlockLayout& layout_;
  Block& block_;
  const PlayerRecord& record_;
  const Lane* lanes_;
  std::size_t count_;
  std::size_t rank_;
  Playhead* playheads_;
};

/// Some lanes of a block, with room to fill the last batch.
struct LaneQueue {
  void take(const Lanes& who) {
    const LaneSet set = who.stored();
    count = static_cast<std::size_t>(
        list_plane(reinterpret_cast<const std::uint8_t*>(set.words), 0, lanes.data()) - lanes.data());
  }

  /// Few lanes of a column are wanted, so the processor cannot guess which.
  template <class T>
  FLINCH_INLINE void prefetch(const T* column) const {
    for (const Lane lane : std::span{lanes}.first(count)) hwy::Prefetch(&column[lane]);
  }

  std::array<Lane, agents_per_block + LaneBatch::width> lanes;
  std::size_t count = 0;
};

/// Finds the batches of one player in a block. Each function calls `visit(batch, state)`, for states that
/// play.
class Batcher {
 public:
  Batcher(const BlockLayout& layout, Block& block, const PlayerRecord& record)
      : layout_(layout), program_(layout.program), block_(block), record_(record) {}

  template <class Visit>
  FLINCH_INLINE void for_each_active(const Lanes& who, const Visit& visit) const {
    LaneQueue queue;
    block_.set(layout_.occupied)
        .for_each({record_.root, program_.states[record_.root].end}, [&](std::uint32_t state) HWY_ATTR {
          if (program_.state_plays[state].motion == no_index) return;
          queue.take(both(who, Planes{block_}[layout_.states[state].active]));
          for (std::size_t first = 0; first < queue.count; first += LaneBatch::width)
            emit(&queue.lanes[first], std::min(LaneBatch::width, queue.count - first), 0,
                 static_cast<StateIndex>(state), visit);
        });
  }

  /// For the outgoing playheads of those in `fading`, rank by rank. It uses that up.
  template <class Visit>
  FLINCH_INLINE void for_each_outgoing(LaneQueue& fading, const Visit& visit) const {
    const PlayerView first{block_.at<std::byte>(layout_.players.begin), record_, agents_per_block, 0};
    const Fading* fades = &first.fading();
    for (std::size_t rank = 1; fading.count != 0; ++rank) {
      fading.prefetch(&first.playhead(rank));
      sort_by_state(fading, &first.playhead(rank), rank, visit);
      std::size_t kept = 0;
      for (const Lane lane : std::span{fading.lanes}.first(fading.count)) {
        fading.lanes[kept] = lane;
        kept += fades[lane].playheads > rank + 1 ? 1U : 0U;
      }
      fading.count = kept;
    }
  }

 private:
  template <class Visit>
  FLINCH_INLINE void emit(Lane* lanes, std::size_t count, std::size_t rank, StateIndex state,
                          const Visit& visit) const {
    std::fill(lanes + count, lanes + LaneBatch::width, lanes[count - 1]);
    visit(LaneBatch{layout_, block_, record_, rank, lanes, count}, state);
  }

  /// States share a few trays, each of which goes out when it is full or another state needs it.
  template <class Visit>
  FLINCH_INLINE void sort_by_state(const LaneQueue& queue, const Playhead* playheads, std::size_t rank,
                                   const Visit& visit) const {
    constexpr std::size_t tray_count = 64;
    std::array<std::array<Lane, LaneBatch::width>, tray_count> trays;
    std::array<std::uint8_t, tray_count> counts{};
    std::array<StateIndex, tray_count> states{};
    std::uint64_t used = 0;
    const auto send = [&](std::size_t tray) HWY_ATTR __attribute__((noinline)) {
      if (counts[tray] != 0 && program_.state_plays[states[tray]].motion != no_index)
        emit(trays[tray].data(), counts[tray], rank, states[tray], visit);
      counts[tray] = 0;
    };
    for (const Lane lane : std::span{queue.lanes}.first(queue.count)) {
      const StateIndex state = playheads[lane].state;
      const std::size_t tray = state % tray_count;
      if (HWY_UNLIKELY(states[tray] != state || counts[tray] == LaneBatch::width)) send(tray);
      states[tray] = state;
      trays[tray][counts[tray]++] = lane;
      used |= std::uint64_t{1} << tray;
    }
    for (; used != 0; used &= used - 1) send(static_cast<std::size_t>(std::countr_zero(used)));
  }

  const BlockLayout& layout_;
  const Program& program_;
  Block& block_;
  const PlayerRecord& record_;
};
