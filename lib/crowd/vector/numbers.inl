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

/// Works out the words of `words` in a comparison's plane.
template <class T, Comparison::Relation Relation, bool Literal>
void compare_words(const Comparison& comparison, Block& block, Range words) {
  const hn::ScalableTag<T> tag;
  const auto literal = hn::BitCast(tag, hn::Set(CellTag{}, comparison.literal));
  const std::uint32_t* left = block.at<std::uint32_t>(comparison.left);
  const std::uint32_t* right = block.at<std::uint32_t>(comparison.right);
  std::uint64_t* plane = block.words(comparison.plane);
  for (std::size_t word = words.begin; word < words.end; ++word) {
    std::uint64_t bits = 0;
    HWY_UNROLL(8)
    for (std::size_t lane = 0; lane < 64; lane += vector_cells) {
      const std::size_t at = word * 64 + lane;
      const auto other = Literal ? literal : hn::BitCast(tag, hn::Load(CellTag{}, right + at));
      bits |= bits_of(tag, relate<Relation>(hn::BitCast(tag, hn::Load(CellTag{}, left + at)), other)) << lane;
    }
    plane[word] = bits;
  }
}

template <bool Literal>
FLINCH_INLINE void compare(const Comparison& comparison, Block& block, Range words) {
  using Relation = Comparison::Relation;
  switch (comparison.relation) {
    case Relation::less:
      if (comparison.real) return compare_words<float, Relation::less, Literal>(comparison, block, words);
      return compare_words<std::int32_t, Relation::less, Literal>(comparison, block, words);
    case Relation::greater:
      if (comparison.real) return compare_words<float, Relation::greater, Literal>(comparison, block, words);
      return compare_words<std::int32_t, Relation::greater, Literal>(comparison, block, words);
    case Relation::equal:
      if (comparison.real) return compare_words<float, Relation::equal, Literal>(comparison, block, words);
      return compare_words<std::int32_t, Relation::equal, Literal>(comparison, block, words);
    case Relation::less_equal:
      return compare_words<float, Relation::less_equal, Literal>(comparison, block, words);
    case Relation::greater_equal:
      return compare_words<float, Relation::greater_equal, Literal>(comparison, block, words);
  }
}

HWY_NOINLINE void refresh(const Comparison& comparison, Block& block) {
  if (comparison.right == 0) return compare<true>(comparison, block, {0, plane_words});
  compare<false>(comparison, block, {0, plane_words});
}

/// Copies a little at a time and compares it at once, so that the comparing hides the wait for memory.
void store_numbers(const Program& program, Block& block, const ParameterPlan& number, const void* values) {
  constexpr std::uint32_t stretch_words = 4;
  constexpr std::size_t stretch_bytes = stretch_words * 64 * sizeof(std::uint32_t);
  const auto readers = program.lists[number.comparisons];
  auto* freshness = block.at<Freshness>(program.layout.freshness);
  for (const std::uint32_t reader : readers) {
    const bool wanted = freshness[reader] == Freshness::used && program.comparisons[reader].right == 0;
    freshness[reader] = wanted ? Freshness::fresh : Freshness::stale;
  }

  const hn::ScalableTag<std::uint8_t> tag;
  const auto* from = static_cast<const std::uint8_t*>(values);
  auto* to = block.at<std::uint8_t>(number.value);
  for (std::uint32_t word = 0; word < plane_words; word += stretch_words) {
    HWY_UNROLL(8)
    for (std::size_t at = 0; at < stretch_bytes; at += hn::MaxLanes(tag)) {
      hn::Store(hn::LoadU(tag, from + at), tag, to + at);
    }
    from += stretch_bytes;
    to += stretch_bytes;
    for (const std::uint32_t reader : readers) {
      if (freshness[reader] == Freshness::stale) continue;
      compare<true>(program.comparisons[reader], block, {word, word + stretch_words});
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
