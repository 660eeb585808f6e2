// Columns of numbers: storing them, comparing them into planes, and effects on them.

/// The lanes of `mask`, as the low bits of a word.
template <class Tag>
FLINCH_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(tag, mask, bytes);
  return hn::MaxLanes(tag) <= 8 ? bytes[0] : bytes[0] | std::uint64_t{bytes[1]} << 8U;
}

/// The mask whose lanes are the low bits of `bits`.
template <class Tag>
FLINCH_INLINE hn::Mask<Tag> mask_of(Tag tag, std::uint64_t bits) {
  std::uint8_t bytes[8];
  std::memcpy(bytes, &bits, sizeof bytes);
  return hn::LoadMaskBits(tag, bytes);
}

template <Comparison::Relation Relation, class Vector>
FLINCH_INLINE auto relate(Vector left, Vector right) {
  if constexpr (Relation == Comparison::Relation::less) return hn::Lt(left, right);
  if constexpr (Relation == Comparison::Relation::less_equal) return hn::Le(left, right);
  if constexpr (Relation == Comparison::Relation::greater) return hn::Gt(left, right);
  if constexpr (Relation == Comparison::Relation::greater_equal) return hn::Ge(left, right);
  if constexpr (Relation == Comparison::Relation::equal) return hn::Eq(left, right);
}

using CellTag = hn::ScalableTag<std::uint32_t>;
constexpr std::size_t vector_cells = hn::MaxLanes(CellTag{});
/// How many numbers are copied and then compared at a time.
constexpr std::size_t stretch_lanes = 512;

/// Asks for `size` bytes, `distance` beyond `start`. They may lie past the end of the game's array.
FLINCH_INLINE void prefetch_after(const void* start, std::size_t distance, std::size_t size) {
  for (std::size_t line = 0; line < size; line += 64) {
    prefetch(reinterpret_cast<std::uintptr_t>(start) + distance + line);
  }
}

/// One bit for each of 32 lanes. `test(lane)` gives the mask of the vector that begins there.
template <class Tag, class Test>
FLINCH_INLINE std::uint32_t gather_bits([[maybe_unused]] Tag tag, const Test& test) {
#if HWY_TARGET == HWY_AVX2
  // Narrowing four masks to bytes first takes half the time of reading each; Highway 1.0 cannot say that.
  const __m256i low = _mm256_packs_epi32(test(0).raw, test(8).raw);
  const __m256i high = _mm256_packs_epi32(test(16).raw, test(24).raw);
  const __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
  return static_cast<std::uint32_t>(
      _mm256_movemask_epi8(_mm256_permutevar8x32_epi32(_mm256_packs_epi16(low, high), order)));
#else
  std::uint64_t bits = 0;
  HWY_UNROLL(8)
  for (std::size_t lane = 0; lane < 32; lane += vector_cells) bits |= bits_of(tag, test(lane)) << lane;
  return static_cast<std::uint32_t>(bits);
#endif
}

/// Works out a comparison's plane for `stretch_lanes` lanes from `first`.
template <class T, Comparison::Relation Relation, bool Literal>
FLINCH_INLINE void compare_stretch(const Comparison& comparison, Block& block, std::size_t first) {
  const hn::ScalableTag<T> tag;
  const auto literal = hn::BitCast(tag, hn::Set(CellTag{}, comparison.literal));
  const std::uint32_t* left = block.at<std::uint32_t>(comparison.left) + first;
  const std::uint32_t* right = block.at<std::uint32_t>(comparison.right) + first;
  std::byte* plane = block.at<std::byte>(comparison.plane) + first / 8;
  for (std::size_t done = 0; done < stretch_lanes; done += 128) {
#if HWY_TARGET == HWY_AVX2
    HWY_UNROLL(4)
#endif
    for (std::size_t part = 0; part < 128; part += 32) {
      const std::uint32_t bits = gather_bits(CellTag{}, [&](std::size_t lane) HWY_ATTR {
        const std::size_t at = done + part + lane;
        const auto other = Literal ? literal : hn::BitCast(tag, hn::Load(CellTag{}, right + at));
        return hn::RebindMask(CellTag{},
                              relate<Relation>(hn::BitCast(tag, hn::Load(CellTag{}, left + at)), other));
      });
      std::memcpy(plane + (done + part) / 8, &bits, sizeof bits);
    }
  }
}

template <bool Literal>
FLINCH_INLINE void compare(const Comparison& comparison, Block& block, std::size_t first) {
  using Relation = Comparison::Relation;
  switch (comparison.relation) {
    case Relation::less:
      if (comparison.real) return compare_stretch<float, Relation::less, Literal>(comparison, block, first);
      return compare_stretch<std::int32_t, Relation::less, Literal>(comparison, block, first);
    case Relation::greater:
      if (comparison.real)
        return compare_stretch<float, Relation::greater, Literal>(comparison, block, first);
      return compare_stretch<std::int32_t, Relation::greater, Literal>(comparison, block, first);
    case Relation::equal:
      if (comparison.real) return compare_stretch<float, Relation::equal, Literal>(comparison, block, first);
      return compare_stretch<std::int32_t, Relation::equal, Literal>(comparison, block, first);
    case Relation::less_equal:
      return compare_stretch<float, Relation::less_equal, Literal>(comparison, block, first);
    case Relation::greater_equal:
      return compare_stretch<float, Relation::greater_equal, Literal>(comparison, block, first);
  }
}

HWY_NOINLINE void refresh(const Comparison& comparison, Block& block) {
  for (std::size_t first = 0; first < agents_per_block; first += stretch_lanes) {
    if (comparison.right == 0) {
      compare<true>(comparison, block, first);
    } else {
      compare<false>(comparison, block, first);
    }
  }
}

/// Copies a little at a time and compares it at once, so that the comparing hides the wait for memory.
void store_numbers(const Program& program, Block& block, const ParameterPlan& number, const void* values) {
  constexpr std::size_t stretch_bytes = stretch_lanes * sizeof(std::uint32_t);
  if (block.feed_count < Block::most_feeds) {
    block.feeds[block.feed_count++] = {reinterpret_cast<std::uintptr_t>(values), number.value};
  }
  const auto readers = program.lists[number.comparisons];
  auto* freshness = block.at<Freshness>(program.layout.freshness);
  for (const std::uint32_t reader : readers) {
    const bool wanted = freshness[reader] == Freshness::used && program.comparisons[reader].right == 0;
    freshness[reader] = wanted ? Freshness::fresh : Freshness::stale;
  }

  const hn::ScalableTag<std::uint8_t> tag;
  const auto* from = static_cast<const std::uint8_t*>(values);
  auto* to = block.at<std::uint8_t>(number.value);
  for (std::size_t first = 0; first < agents_per_block; first += stretch_lanes) {
    for (const std::uint8_t* end = from + stretch_bytes; from != end; from += 256, to += 256) {
      HWY_UNROLL(8)
      for (std::size_t at = 0; at < 256; at += hn::MaxLanes(tag))
        hn::Store(hn::LoadU(tag, from + at), tag, to + at);
    }
    for (const std::uint32_t reader : readers) {
      if (freshness[reader] != Freshness::stale) compare<true>(program.comparisons[reader], block, first);
    }
  }
}

using Cells = hn::Vec<CellTag>;

/// As `add_bits`.
FLINCH_INLINE Cells add_cells(bool real, Cells left, Cells right, bool subtract) {
  if (real) {
    const hn::ScalableTag<float> tag;
    const auto term = hn::BitCast(tag, right);
    const auto sum = subtract ? hn::Sub(hn::BitCast(tag, left), term) : hn::Add(hn::BitCast(tag, left), term);
    return hn::IfThenElse(hn::RebindMask(CellTag{}, hn::Eq(sum, sum)), hn::BitCast(CellTag{}, sum),
                          hn::Set(CellTag{}, quiet_nan));
  }
  const Cells sum = subtract ? hn::Sub(left, right) : hn::Add(left, right);
  const Cells overflow = hn::And(hn::Xor(left, sum), hn::Xor(right, subtract ? left : sum));
  const Cells limit = hn::Add(hn::ShiftRight<31>(left), hn::Set(CellTag{}, 0x7FFFFFFFU));
  return hn::IfThenElse(hn::TestBit(overflow, hn::Set(CellTag{}, 0x80000000U)), limit, sum);
}

/// Assigns, adds to or subtracts from a number, for the lanes of `who`.
void write_number(const Program& program, Block& block, const Op& op, const Spread& who) {
  const ParameterPlan& number = program.parameters[op.parameter];
  const bool real = program.tables.parameters[op.parameter].type == ParameterType::real;
  const bool is_literal = op.value.kind == Operand::Kind::literal;
  auto* cells = block.at<std::uint32_t>(number.value);
  const auto* operands =
      is_literal ? cells : block.at<std::uint32_t>(program.parameters[op.value.value].value);
  const Cells literal = hn::Set(CellTag{}, op.value.value);
  for (std::size_t word = 0; word < plane_words; ++word) {
    for (std::size_t lane = 0; lane < 64 && who.words[word] >> lane != 0; lane += vector_cells) {
      const std::size_t at = word * 64 + lane;
      const Cells old = hn::Load(CellTag{}, cells + at);
      Cells value = is_literal ? literal : hn::Load(CellTag{}, operands + at);
      if (op.kind != Op::Kind::assign) value = add_cells(real, old, value, op.kind == Op::Kind::subtract);
      hn::Store(hn::IfThenElse(mask_of(CellTag{}, who.words[word] >> lane), value, old), CellTag{},
                cells + at);
    }
  }
  block.mark_stale(program, number);
}
