// A block's agents in the batches that playback works on.

/// One of a player's playheads, for all of a block.
struct PlayerColumns {
  [[nodiscard]] FLINCH_INLINE PlayerView player(Lane lane) const {
    return {block.at<std::byte>(layout.players.begin), record, agents_per_block, lane};
  }

  const BlockLayout& layout;
  Block& block;
  const PlayerRecord& record;
  std::uint32_t rank;
};

/// Either some of a *run* of neighbouring lanes, which are read and written in place, or lanes from a list.
class LaneBatch {
 public:
  LaneBatch(const PlayerColumns& columns, Lane first, Places places)
      : columns_(columns), first_(first), places_(places) {}
  /// `lanes` is a whole row, of which `count` are in use. The rest repeat the last.
  LaneBatch(const PlayerColumns& columns, const Lane* lanes, std::size_t count)
      : columns_(columns), lanes_(lanes), places_(all_places >> (batch_width - count)) {}

  [[nodiscard]] Places places() const { return places_; }
  [[nodiscard]] std::uint32_t rank() const { return columns_.rank; }
  [[nodiscard]] Lane lane(std::size_t place) const {
    return lanes_ != nullptr ? lanes_[place] : first_ + static_cast<Lane>(place);
  }
  [[nodiscard]] FLINCH_INLINE Ints lanes() const {
    if (lanes_ != nullptr) return Ints::load(reinterpret_cast<const std::int32_t*>(lanes_));
    Ints lanes;
    FLINCH_EACH_PART(std::int32_t, i)
    lanes.parts[i] = hn::Iota(Ints::Tag{}, static_cast<std::int32_t>(i * Ints::lanes));
    return lanes + static_cast<std::int32_t>(first_);
  }
  [[nodiscard]] FLINCH_INLINE Floats number(const Operand& operand) const {
    const Ints cells = read(column(operand));
    Floats values;
    FLINCH_EACH_PART(float, i) values.parts[i] = hn::BitCast(Floats::Tag{}, cells.parts[i]);
    return values;
  }
  [[nodiscard]] const LaneBatch& lent() const { return *this; }
  [[nodiscard]] const LaneBatch& numbers() const { return *this; }
  static auto plane_weigher(const Program& /*program*/) { return weigh_plane; }
  [[nodiscard]] FLINCH_INLINE Row<std::uint32_t> bits(const Operand& operand) const {
    return std::bit_cast<Row<std::uint32_t>>(to_row(read(column(operand))));
  }
  /// Of a literal or a bool.
  [[nodiscard]] bool flag(const Operand& operand, std::size_t place) const {
    return operand.kind == Operand::Kind::literal
               ? operand.value != 0
               : columns_.block.set(columns_.layout.parameters[operand.value].value).has(lane(place));
  }
  [[nodiscard]] FLINCH_INLINE PlayerView player(std::size_t place) const {
    return columns_.player(lane(place));
  }
  [[nodiscard]] FLINCH_INLINE PlayheadRef playheads() const { return columns_.player(0).playhead(rank()); }
  void answer(std::uint32_t index, Places places) const { add(columns_.layout.answer_plane(index), places); }
  void raise(std::uint32_t event, Places places) const { add(columns_.layout.raised_plane(event), places); }

  /// These take the first item of a column. Bytes count as ints.
  template <class T>
  [[nodiscard]] FLINCH_INLINE Wide<decltype(+T{})> read(const T& first) const {
    const T* items = &first;
    if (lanes_ == nullptr) return load_run(items + first_);
    Row<decltype(+T{})> row;
    for (std::size_t place = 0; place < batch_width; ++place) row[place] = items[lanes_[place]];
    return to_wide(row);
  }
  template <class T, class Value>
  FLINCH_INLINE void write(T& first, const Wide<Value>& values) const {
    T* items = &first;
    if (lanes_ == nullptr)
      return store_run(select(places_, values, load_run(items + first_)), items + first_);
    const Row<Value> row = to_row(values);
    const Lane* const lanes = lanes_;
    HWY_UNROLL(8)
    for (std::size_t place = 0; place < batch_width; ++place)
      items[lanes[place]] = static_cast<T>(row[place]);
  }

 private:
  using ByteTag = hn::Rebind<std::uint8_t, Ints::Tag>;

  template <class T>
  static FLINCH_INLINE Wide<T> load_run(const T* items) {
    return Wide<T>::load(items);
  }
  static FLINCH_INLINE Ints load_run(const std::uint8_t* items) {
    Ints values;
    FLINCH_EACH_PART(std::int32_t, i)
    values.parts[i] = hn::PromoteTo(Ints::Tag{}, hn::LoadU(ByteTag{}, items + i * Ints::lanes));
    return values;
  }
  template <class T>
  static FLINCH_INLINE void store_run(const Wide<T>& values, T* items) {
    values.store(items);
  }
  static FLINCH_INLINE void store_run(const Ints& values, std::uint8_t* items) {
    FLINCH_EACH_PART(std::int32_t, i)
    hn::StoreU(hn::DemoteTo(ByteTag{}, values.parts[i]), ByteTag{}, items + i * Ints::lanes);
  }

  [[nodiscard]] const std::int32_t& column(const Operand& operand) const {
    return *columns_.block.at<std::int32_t>(columns_.layout.column_of(operand));
  }

  FLINCH_INLINE void add(Plane plane, Places places) const {
    if (lanes_ == nullptr) {
      columns_.block.words(plane)[first_ / 64] |= std::uint64_t{places} << first_ % 64;
      return;
    }
    for (; places != 0; places &= places - 1) columns_.block.set(plane).add(lanes_[first_place(places)]);
  }

  const PlayerColumns& columns_;
  /// Null for a run.
  const Lane* lanes_ = nullptr;
  Lane first_ = 0;
  Places places_;
};

/// Some lanes of a block, with room to fill the last batch.
struct LaneQueue {
  void take(const Lanes& who) {
    const LaneSet set = who.stored();
    count = static_cast<std::size_t>(
        list_plane(reinterpret_cast<const std::uint8_t*>(set.words), 0, lanes.data()) - lanes.data());
  }

  [[nodiscard]] std::span<const Lane> listed() const { return {lanes.data(), count}; }

  /// Few lanes of a column are wanted, so the processor cannot guess which.
  template <class... T>
  FLINCH_INLINE void prefetch(const T*... columns) const {
    for (const Lane lane : listed()) (hwy::Prefetch(&columns[lane]), ...);
  }

  std::array<Lane, agents_per_block + batch_width> lanes;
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
    block_.set(layout_.occupied)
        .for_each({record_.root, program_.states[record_.root].end}, [&](std::uint32_t state) HWY_ATTR {
          if (program_.state_plays[state].motion != no_index)
            split(both(who, Planes{block_}[layout_.states[state].active]), 0, static_cast<StateIndex>(state),
                  visit);
        });
  }

  /// For the outgoing playheads of those who are fading, rank by rank. It uses up their `queue`.
  template <class Visit>
  FLINCH_INLINE void for_each_outgoing(const Lanes& fading, LaneQueue& queue, const Visit& visit) const {
    const PlayerView first = columns(0).player(0);
    const Fading* fades = &first.fading();
    LaneSet rest = fading.stored();
    for (std::uint32_t rank = 1; queue.count != 0; ++rank) {
      const StateIndex* states = &first.playhead(rank).state;
      for (Lane lane = IndexSet{rest.words}.next(0, agents_per_block); lane < agents_per_block;
           lane = IndexSet{rest.words}.next(lane, agents_per_block)) {
        const Lanes same = both(Lanes::load(rest), lanes_in(states, states[lane]));
        without(Lanes::load(rest), same).store(rest);
        if (program_.state_plays[states[lane]].motion != no_index) split(same, rank, states[lane], visit);
      }
      std::size_t kept = 0;
      for (const Lane lane : queue.listed()) {
        queue.lanes[kept] = lane;
        kept += fades[lane].playheads > rank + 1 ? 1U : 0U;
      }
      queue.count = kept;
      for (const Lane lane : queue.listed()) rest.add(lane);
    }
  }

 private:
  /// A batch from a list costs about as much as this many runs.
  static constexpr std::size_t runs_for_a_list = 2;

  [[nodiscard]] PlayerColumns columns(std::uint32_t rank) const { return {layout_, block_, record_, rank}; }

  static FLINCH_INLINE Lanes lanes_in(const StateIndex* states, StateIndex state) {
    const hn::ScalableTag<StateIndex> tag;
    LaneSet found;
    for (std::size_t word = 0; word < plane_words; ++word, states += 64) {
      found.words[word] = 0;
      for (std::size_t lane = 0; lane < 64; lane += hn::MaxLanes(tag))
        found.words[word] |= bits_of(tag, hn::Eq(hn::Load(tag, states + lane), hn::Set(tag, state))) << lane;
    }
    return Lanes::load(found);
  }

  template <class Visit>
  HWY_NOINLINE void split(const Lanes& who, std::uint32_t rank, StateIndex state, const Visit& visit) const {
    const PlayerColumns playheads = columns(rank);
    const LaneSet set = who.stored();
    const auto run_at = [&](Lane first) { return static_cast<Places>(set.words[first / 64] >> first % 64); };
    std::size_t runs = 0;
    for (const std::uint64_t word : set.words)
      runs += (static_cast<Places>(word) != 0 ? 1U : 0U) + (word >> batch_width != 0 ? 1U : 0U);
    if (runs <= runs_for_a_list * ((count_bits(set.words) + batch_width - 1) / batch_width)) {
      for (Lane first = 0; runs != 0 && first < agents_per_block; first += batch_width) {
        if (run_at(first) != 0) visit(LaneBatch{playheads, first, run_at(first)}, state);
      }
      return;
    }
    LaneQueue queue;
    queue.take(who);
    std::fill_n(&queue.lanes[queue.count], batch_width, queue.lanes[queue.count - 1]);
    for (std::size_t first = 0; first < queue.count; first += batch_width)
      visit(LaneBatch{playheads, &queue.lanes[first], std::min(batch_width, queue.count - first)}, state);
  }

  const BlockLayout& layout_;
  const Program& program_;
  Block& block_;
  const PlayerRecord& record_;
};
