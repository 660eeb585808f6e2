// Columns of numbers: storing them, and comparing them into planes.

/// The lanes of `mask`, as the low bits of a word.
template <class Tag>
FLINCH_INLINE std::uint64_t bits_of(Tag tag, hn::Mask<Tag> mask) {
  std::uint8_t bytes[8] = {};
  hn::StoreMaskBits(tag, mask, bytes);
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes, (hn::MaxLanes(tag) + 7) / 8);
  return bits;
}

/// The mask whose lanes are the low bits of `bits`.
template <class Tag>
FLINCH_INLINE hn::Mask<Tag> mask_of(Tag tag, std::uint64_t bits) {
  std::uint8_t bytes[8];
  std::memcpy(bytes, &bits, sizeof bytes);
  return hn::LoadMaskBits(tag, bytes);
}

template <syntax::Comparison Relation, class Vector>
FLINCH_INLINE auto relate(Vector left, Vector right) {
  if constexpr (Relation == syntax::Comparison::less) return hn::Lt(left, right);
  if constexpr (Relation == syntax::Comparison::less_equal) return hn::Le(left, right);
  if constexpr (Relation == syntax::Comparison::greater) return hn::Gt(left, right);
  if constexpr (Relation == syntax::Comparison::greater_equal) return hn::Ge(left, right);
  if constexpr (Relation == syntax::Comparison::equal) return hn::Eq(left, right);
}

using CellTag = hn::ScalableTag<std::uint32_t>;
constexpr std::size_t vector_cells = hn::MaxLanes(CellTag{});
using Cells = hn::Vec<CellTag>;

constexpr std::size_t run_lanes = 32;

/// 32 numbers of a column, in the order from which their comparisons are quickest to turn into bits.
template <class T>
class Run {
 public:
  using Tag = hn::ScalableTag<T>;

  /// Also copies them to `copy`, unless that is null.
  FLINCH_INLINE explicit Run(const std::uint32_t* cells, std::uint32_t* copy = nullptr) {
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < vectors; ++i) {
      const Cells part = hn::LoadU(CellTag{}, cells + i * vector_cells);
      if (copy != nullptr) hn::Store(part, CellTag{}, copy + i * vector_cells);
      parts_[i] = hn::BitCast(Tag{}, part);
    }
#if HWY_TARGET == HWY_AVX2
    const auto first = parts_[0];
    const auto second = parts_[1];
    parts_[0] = hn::ConcatLowerLower(Tag{}, parts_[2], first);
    parts_[1] = hn::ConcatUpperUpper(Tag{}, parts_[2], first);
    parts_[2] = hn::ConcatLowerLower(Tag{}, parts_[3], second);
    parts_[3] = hn::ConcatUpperUpper(Tag{}, parts_[3], second);
#endif
  }

  /// All the same.
  FLINCH_INLINE explicit Run(std::uint32_t bits) {
    HWY_UNROLL(8)
    for (auto& part : parts_) part = hn::BitCast(Tag{}, hn::Set(CellTag{}, bits));
  }

  /// Stores a bit for each number: whether it stands so to its like in `other`.
  template <syntax::Comparison Relation>
  FLINCH_INLINE void compare(const Run& other, std::byte* out) const {
    const auto test = [&](std::size_t i) HWY_ATTR {
      return hn::RebindMask(CellTag{}, relate<Relation>(parts_[i], other.parts_[i]));
    };
#if HWY_TARGET == HWY_AVX2
    // Narrowing four masks to bytes first takes half the time of reading each; Highway 1.0 cannot say that.
    const int bits = _mm256_movemask_epi8(_mm256_packs_epi16(_mm256_packs_epi32(test(0).raw, test(1).raw),
                                                             _mm256_packs_epi32(test(2).raw, test(3).raw)));
#else
    std::uint64_t bits = 0;
    HWY_UNROLL(8)
    for (std::size_t i = 0; i < vectors; ++i) bits |= bits_of(CellTag{}, test(i)) << (i * vector_cells);
#endif
    std::memcpy(out, &bits, run_lanes / 8);
  }

 private:
  static constexpr std::size_t vectors = run_lanes / vector_cells;

  hn::Vec<Tag> parts_[vectors];
};

/// `right` is null for a literal.
template <class T, syntax::Comparison Relation>
void compare_column(const Comparison& comparison, const std::uint32_t* left, const std::uint32_t* right,
                    Block& block) {
  const Run<T> literal{comparison.right.value};
  std::byte* plane = block.at<std::byte>(comparison.plane);
  for (std::size_t lane = 0; lane < agents_per_block; lane += run_lanes) {
    const Run<T> run{left + lane};
    if (right == nullptr) {
      run.template compare<Relation>(literal, plane + lane / 8);
    } else {
      run.template compare<Relation>(Run<T>{right + lane}, plane + lane / 8);
    }
  }
}

/// Works out a comparison's plane from the values of its sides.
void compare_columns(const Comparison& comparison, const std::uint32_t* left, const std::uint32_t* right,
                     Block& block) {
  using Relation = syntax::Comparison;
  const bool real = comparison.type == ParameterType::real;
  switch (comparison.relation) {
    case Relation::less:
      if (real) return compare_column<float, Relation::less>(comparison, left, right, block);
      return compare_column<std::int32_t, Relation::less>(comparison, left, right, block);
    case Relation::greater:
      if (real) return compare_column<float, Relation::greater>(comparison, left, right, block);
      return compare_column<std::int32_t, Relation::greater>(comparison, left, right, block);
    case Relation::not_equal:
    case Relation::equal:
      if (real) return compare_column<float, Relation::equal>(comparison, left, right, block);
      return compare_column<std::int32_t, Relation::equal>(comparison, left, right, block);
    case Relation::less_equal:
      return compare_column<float, Relation::less_equal>(comparison, left, right, block);
    case Relation::greater_equal:
      return compare_column<float, Relation::greater_equal>(comparison, left, right, block);
  }
}

/// The first few literals that a column is to be compared with in one way.
template <syntax::Comparison Relation>
class Thresholds {
 public:
  /// Returns whether it took the comparison.
  bool take(const Comparison& comparison) {
    if (comparison.relation != Relation || !comparison.is_threshold() || count_ == items_.size())
      return false;
    items_[count_++] = {comparison.right.value, comparison.plane};
    return true;
  }

  /// `place` is where the runs' bits would be in a plane at the start of the block.
  template <class T>
  FLINCH_INLINE void compare(const Run<T>& low, const Run<T>& high, std::byte* place) const {
    FLINCH_ROLLED
    for (const Item& item : std::span{items_.data(), count_}) {
      const Run<T> literal{item.literal};
      std::byte* out = place + item.plane;
      low.template compare<Relation>(literal, out);
      high.template compare<Relation>(literal, out + run_lanes / 8);
    }
  }

 private:
  struct Item {
    std::uint32_t literal;
    Plane plane;
  };

  std::array<Item, 8> items_;
  std::size_t count_ = 0;
};

/// Compares the numbers with literals while they are in registers, which also hides the wait for memory.
/// Other comparisons wait until a condition asks.
template <class T>
void store_column(const BlockLayout& layout, Block& block, const ParameterPlanes& number,
                  const std::uint32_t* from) {
  auto* to = block.at<std::uint32_t>(number.value);
  for (std::size_t lane = 0; lane < agents_per_block; lane += 16) hwy::Prefetch(from + lane);
  Thresholds<syntax::Comparison::less> upper;
  Thresholds<syntax::Comparison::greater> lower;
  auto* freshness = block.at<Freshness>(layout.freshness);
  for (const std::uint32_t reader : layout.lists[number.comparisons]) {
    const Comparison& comparison = layout.comparisons[reader];
    const bool taken =
        freshness[reader] == Freshness::used && (upper.take(comparison) || lower.take(comparison));
    freshness[reader] = taken ? Freshness::fresh : Freshness::stale;
  }

  std::byte* place = block.at<std::byte>(0);
  for (std::size_t lane = 0; lane < agents_per_block; lane += 2 * run_lanes, place += 2 * run_lanes / 8) {
    const Run<T> low{from + lane, to + lane};
    const Run<T> high{from + lane + run_lanes, to + lane + run_lanes};
    upper.compare(low, high, place);
    lower.compare(low, high, place);
  }
}

void store_numbers(const BlockLayout& layout, Block& block, const ParameterPlanes& number,
                   const void* values) {
  const auto index = static_cast<std::size_t>(&number - layout.parameters.data());
  if (block.feed_count < Block::most_feeds)
    block.feeds[block.feed_count++] = {reinterpret_cast<std::uintptr_t>(values), number.value};
  const bool real = layout.program.parameters[index].type == ParameterType::real;
  (real ? store_column<float> : store_column<std::int32_t>)(layout, block, number,
                                                            static_cast<const std::uint32_t*>(values));
}
