/// What each part of the plane executor works on.
class BlockRun {
 public:
  BlockRun(const Frame& its_frame, Worker& its_worker)
      : frame(its_frame),
        layout(its_frame.layout),
        program(its_frame.layout.program),
        worker(its_worker),
        scratch(its_worker.scratch),
        block(*its_worker.block()),
        planes(block),
        occupied(block.set(layout.occupied)),
        states(layout.states.data()) {}

  [[nodiscard]] FLINCH_INLINE Lanes active(StateIndex state) const { return planes[states[state].active]; }
  /// Less those whose callback has thrown.
  [[nodiscard]] FLINCH_INLINE Lanes unhalted(const Lanes& who) const {
    return HWY_UNLIKELY(worker.any_halted) ? without(who, Lanes::load(worker.halted)) : who;
  }
  FLINCH_INLINE void look_ahead() const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): it may lie outside any object
    worker.lookahead.step(
        [](std::uintptr_t address) { hwy::Prefetch(reinterpret_cast<const void*>(address)); });
  }
  /// Lists them in `Scratch::lanes`, and returns how many there are.
  [[nodiscard]] std::size_t list_lanes(const Lanes& who) const {
    const LaneSet set = who.stored();
    return static_cast<std::size_t>(
        list_plane(reinterpret_cast<const std::uint8_t*>(set.words), 0, scratch.lanes.data()) -
        scratch.lanes.data());
  }

  const Frame& frame;
  const BlockLayout& layout;
  const Program& program;
  Worker& worker;
  Scratch& scratch;
  Block& block;
  const Planes planes;
  const IndexSet occupied;
  const StatePlanes* const states;
};

FLINCH_INLINE void add_to(SparseLanes& sets, std::uint32_t index, const Lanes& who) {
  LaneSet& set = sets.open(index);
  either(Lanes::load(set), who).store(set);
}

FLINCH_INLINE Lanes load(const SparseLanes& sets, std::uint32_t index) {
  return Lanes::load(sets.sets[index]);
}

void clear(SparseLanes& sets) {
  LaneSet* const all = sets.sets.data();
  std::uint32_t* const listed = sets.listed.data();
  for (const std::uint32_t index : sets.indices()) {
    Lanes{}.store(all[index]);
    listed[index] = 0;
  }
  sets.count = 0;
}
