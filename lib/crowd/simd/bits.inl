// A plane's worth of bits as a value, which the compiler keeps in vector registers.

using WordTag = hn::ScalableTag<std::uint64_t>;
using Words = hn::Vec<WordTag>;
constexpr std::size_t vector_words = hn::MaxLanes(WordTag{});
constexpr std::size_t plane_vectors = plane_words / vector_words;

#ifndef FLINCH_EACH_VECTOR
#if defined(__OPTIMIZE__)
#define FLINCH_EACH_VECTOR(i) _Pragma("GCC unroll 8") for (std::size_t i = 0; i < plane_vectors; ++i)
#define FLINCH_ROLLED _Pragma("GCC unroll 1")
#define FLINCH_INLINE inline __attribute__((always_inline))
#else
#define FLINCH_EACH_VECTOR(i) for (std::size_t i = 0; i < plane_vectors; ++i)
#define FLINCH_ROLLED
#define FLINCH_INLINE inline
#endif
#endif

struct Bits {
#if HWY_ARCH_ARM
  // NEON's vectors have a constructor, and GCC would not compile an implicit one here for their target.
  Bits() {}
#endif

  static FLINCH_INLINE Bits none() {
    Bits result;
    FLINCH_EACH_VECTOR(i) result.parts[i] = hn::Zero(WordTag{});
    return result;
  }

  static FLINCH_INLINE Bits load(const std::uint64_t* words) {
    Bits result;
    FLINCH_EACH_VECTOR(i) result.parts[i] = hn::Load(WordTag{}, words + i * vector_words);
    return result;
  }

  FLINCH_INLINE void store(std::uint64_t* words) const {
    FLINCH_EACH_VECTOR(i) hn::Store(parts[i], WordTag{}, words + i * vector_words);
  }

  [[nodiscard]] FLINCH_INLINE bool any() const {
    Words merged = parts[0];
    FLINCH_EACH_VECTOR(i) merged = hn::Or(merged, parts[i]);
    return !hn::AllTrue(WordTag{}, hn::Eq(merged, hn::Zero(WordTag{})));
  }

  Words parts[plane_vectors];
};

FLINCH_INLINE Bits operator&(const Bits& left, const Bits& right) {
  Bits result;
  FLINCH_EACH_VECTOR(i) result.parts[i] = hn::And(left.parts[i], right.parts[i]);
  return result;
}

FLINCH_INLINE Bits operator|(const Bits& left, const Bits& right) {
  Bits result;
  FLINCH_EACH_VECTOR(i) result.parts[i] = hn::Or(left.parts[i], right.parts[i]);
  return result;
}

FLINCH_INLINE Bits operator^(const Bits& left, const Bits& right) {
  Bits result;
  FLINCH_EACH_VECTOR(i) result.parts[i] = hn::Xor(left.parts[i], right.parts[i]);
  return result;
}

FLINCH_INLINE Bits without(const Bits& left, const Bits& right) {
  Bits result;
  FLINCH_EACH_VECTOR(i) result.parts[i] = hn::AndNot(right.parts[i], left.parts[i]);
  return result;
}

/// Bits in memory, for code that goes lane by lane or word by word.
struct Spread {
  FLINCH_INLINE explicit Spread(const Bits& bits) { bits.store(words); }

  alignas(Block::alignment) std::uint64_t words[plane_words];
};

/// The planes of one block.
class Planes {
 public:
  explicit Planes(Block& block) : block_(&block) {}

  FLINCH_INLINE Bits operator[](Plane plane) const { return Bits::load(block_->words(plane)); }
  FLINCH_INLINE void set(Plane plane, const Bits& bits) const { bits.store(block_->words(plane)); }
  FLINCH_INLINE void add(Plane plane, const Bits& bits) const { set(plane, (*this)[plane] | bits); }
  FLINCH_INLINE void remove(Plane plane, const Bits& bits) const {
    set(plane, without((*this)[plane], bits));
  }
  /// Takes from `bits` only the lanes of `who`.
  FLINCH_INLINE void blend(Plane plane, const Bits& who, const Bits& bits) const {
    set(plane, without((*this)[plane], who) | (bits & who));
  }

  FLINCH_INLINE void erase(const Code& code, const Bits& who) const {
    for (std::uint32_t bit = 0; bit < code.bits; ++bit) remove(code.planes + bit * plane_bytes, who);
  }
  /// The lanes of `who` must have been erased.
  FLINCH_INLINE void inscribe(const Code& code, const Bits& who, std::uint32_t state) const {
    for (std::uint32_t rest = code.of(static_cast<StateIndex>(state)); rest != 0; rest &= rest - 1) {
      add(code.planes + static_cast<Plane>(std::countr_zero(rest)) * plane_bytes, who);
    }
  }

 private:
  Block* block_;
};
