// Playback's wide numbers, as vectors. program/playback/one_wide.hpp says what each name here does.

/// The same for every instruction set, and so is the order of a crowd's samples.
constexpr std::size_t batch_width = 32;

using Places = std::uint32_t;
constexpr Places all_places = ~Places{0};

#ifndef FLINCH_EACH_PART
#if defined(__OPTIMIZE__)
#define FLINCH_EACH_PART(T, i) _Pragma("GCC unroll 8") for (std::size_t i = 0; i < Wide<T>::count; ++i)
#else
#define FLINCH_EACH_PART(T, i) for (std::size_t i = 0; i < Wide<T>::count; ++i)
#endif
#endif

template <class T>
struct Wide;

/// What comparing gives. It stays in mask registers until its `Places` are wanted.
template <class T>
struct Compared {
  /// GCC would compile an implicit one for the wrong instruction set.
  // NOLINTNEXTLINE(modernize-use-equals-default,cppcoreguidelines-pro-type-member-init)
  FLINCH_INLINE Compared() {}

  FLINCH_INLINE operator Places() const {
    std::uint64_t bits = 0;
    FLINCH_EACH_PART(T, i) bits |= bits_of(typename Wide<T>::Tag{}, parts[i]) << (i * Wide<T>::lanes);
    return static_cast<Places>(bits);
  }

  hn::Mask<typename Wide<T>::Tag> parts[Wide<T>::count];
};

template <class T>
struct Wide {
  using Tag = hn::ScalableTag<T>;
  static constexpr std::size_t lanes = hn::MaxLanes(Tag{});
  static constexpr std::size_t count = batch_width / lanes;

  // NOLINTNEXTLINE(modernize-use-equals-default,cppcoreguidelines-pro-type-member-init)
  FLINCH_INLINE Wide() {}
  FLINCH_INLINE Wide(T value) { FLINCH_EACH_PART(T, i) parts[i] = hn::Set(Tag{}, value); }
  /// As for `Lanes`.
  FLINCH_INLINE Wide(const Wide& other) { FLINCH_EACH_PART(T, i) parts[i] = other.parts[i]; }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): it owns nothing
  FLINCH_INLINE Wide& operator=(const Wide& other) {
    FLINCH_EACH_PART(T, i) parts[i] = other.parts[i];
    return *this;
  }

  static FLINCH_INLINE Wide load(const T* values) {
    Wide result;
    FLINCH_EACH_PART(T, i) result.parts[i] = hn::LoadU(Tag{}, values + i * lanes);
    return result;
  }
  FLINCH_INLINE void store(T* values) const {
    FLINCH_EACH_PART(T, i) hn::StoreU(parts[i], Tag{}, values + i * lanes);
  }

#define FLINCH_ARITHMETIC(symbol, function)                                      \
  FLINCH_INLINE Wide operator symbol(const Wide& other) const {                  \
    Wide result;                                                                 \
    FLINCH_EACH_PART(T, i) result.parts[i] = function(parts[i], other.parts[i]); \
    return result;                                                               \
  }
  FLINCH_ARITHMETIC(+, hn::Add)
  FLINCH_ARITHMETIC(-, hn::Sub)
  FLINCH_ARITHMETIC(*, hn::Mul)
  FLINCH_ARITHMETIC(/, hn::Div)
  FLINCH_ARITHMETIC(&, hn::And)
  FLINCH_ARITHMETIC(|, hn::Or)
#undef FLINCH_ARITHMETIC

  template <syntax::Comparison Relation>
  [[nodiscard]] FLINCH_INLINE Compared<T> compare(const Wide& other) const {
    Compared<T> result;
    FLINCH_EACH_PART(T, i) result.parts[i] = relate<Relation>(parts[i], other.parts[i]);
    return result;
  }
  FLINCH_INLINE Compared<T> operator<(const Wide& other) const {
    return compare<syntax::Comparison::less>(other);
  }
  FLINCH_INLINE Compared<T> operator>(const Wide& other) const { return other < *this; }
  FLINCH_INLINE Compared<T> operator<=(const Wide& other) const {
    return compare<syntax::Comparison::less_equal>(other);
  }
  FLINCH_INLINE Compared<T> operator>=(const Wide& other) const { return other <= *this; }

  hn::Vec<Tag> parts[count];
};

using Floats = Wide<float>;
using Doubles = Wide<double>;
using Ints = Wide<std::int32_t>;

template <class T>
FLINCH_INLINE Wide<T> select(Places places, const Wide<T>& one, const Wide<T>& other) {
  Wide<T> result;
  FLINCH_EACH_PART(T, i) {
    const auto mask = mask_of(typename Wide<T>::Tag{}, places >> (i * Wide<T>::lanes));
    result.parts[i] = hn::IfThenElse(mask, one.parts[i], other.parts[i]);
  }
  return result;
}

template <class T, class Like>
requires(sizeof(T) == sizeof(Like)) FLINCH_INLINE Wide<T> select(const Compared<Like>& test,
                                                                 const Wide<T>& one, const Wide<T>& other) {
  Wide<T> result;
  FLINCH_EACH_PART(T, i)
  result.parts[i] =
      hn::IfThenElse(hn::RebindMask(typename Wide<T>::Tag{}, test.parts[i]), one.parts[i], other.parts[i]);
  return result;
}

template <class T>
FLINCH_INLINE Compared<T> equal(const Wide<T>& one, const Wide<T>& other) {
  return one.template compare<syntax::Comparison::equal>(other);
}
FLINCH_INLINE Places having(const Ints& flags, std::uint32_t flag) {
  const Ints bit = static_cast<std::int32_t>(flag);
  return equal(flags & bit, bit);
}

// Only on x86 do `Max` and `Min` make the same of every NaN.
template <class T>
FLINCH_INLINE Wide<T> greater_of(const Wide<T>& one, const Wide<T>& other) {
  if constexpr (!HWY_ARCH_X86) return select(one > other, one, other);
  Wide<T> result;
  FLINCH_EACH_PART(T, i) result.parts[i] = hn::Max(one.parts[i], other.parts[i]);
  return result;
}
template <class T>
FLINCH_INLINE Wide<T> lesser_of(const Wide<T>& one, const Wide<T>& other) {
  if constexpr (!HWY_ARCH_X86) return select(one < other, one, other);
  Wide<T> result;
  FLINCH_EACH_PART(T, i) result.parts[i] = hn::Min(one.parts[i], other.parts[i]);
  return result;
}

FLINCH_INLINE Doubles floor_of(const Doubles& value) {
  Doubles result;
  FLINCH_EACH_PART(double, i) result.parts[i] = hn::Floor(value.parts[i]);
  return result;
}
FLINCH_INLINE Doubles wraps_of(const Doubles& value) { return floor_of(value); }

template <class T>
FLINCH_INLINE Doubles to_doubles(const Wide<T>& value) {
  Doubles result;
  FLINCH_EACH_PART(T, i) {
#if HWY_TARGET == HWY_SCALAR
    result.parts[i] = hn::PromoteTo(Doubles::Tag{}, value.parts[i]);
#else
    const hn::Half<typename Wide<T>::Tag> half;
    result.parts[2 * i] = hn::PromoteTo(Doubles::Tag{}, hn::LowerHalf(half, value.parts[i]));
    result.parts[2 * i + 1] = hn::PromoteTo(Doubles::Tag{}, hn::UpperHalf(half, value.parts[i]));
#endif
  }
  return result;
}

template <class T>
FLINCH_INLINE Wide<T> narrowed(const Doubles& value) {
  const hn::Rebind<T, Doubles::Tag> narrow;
  Wide<T> result;
  FLINCH_EACH_PART(T, i) {
#if HWY_TARGET == HWY_SCALAR
    result.parts[i] = hn::DemoteTo(narrow, value.parts[i]);
#else
    result.parts[i] = hn::Combine(typename Wide<T>::Tag{}, hn::DemoteTo(narrow, value.parts[2 * i + 1]),
                                  hn::DemoteTo(narrow, value.parts[2 * i]));
#endif
  }
  return result;
}
FLINCH_INLINE Floats to_floats(const Doubles& value) { return narrowed<float>(value); }
FLINCH_INLINE Ints to_ints(const Doubles& value) { return narrowed<std::int32_t>(value); }

template <class T>
using Row = std::array<T, batch_width>;
template <class T>
FLINCH_INLINE Row<T> to_row(const Wide<T>& value) {
  Row<T> row;
  value.store(row.data());
  return row;
}
template <class T>
FLINCH_INLINE Wide<T> to_wide(const Row<T>& row) {
  return Wide<T>::load(row.data());
}
