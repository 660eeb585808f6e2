// A plane's worth of bits as a value, which the compiler keeps in vector registers.

using WordTag = hn::ScalableTag<std::uint64_t>;
using Words = hn::Vec<WordTag>;
constexpr std::size_t vector_words = hn::MaxLanes(WordTag{});
constexpr std::size_t plane_vectors = plane_words / vector_words;

#ifndef FLINCH_EACH_VECTOR
#if defined(__OPTIMIZE__)
#define FLINCH_EACH_VECTOR(i) _Pragma("GCC unroll 8") for (std::size_t i = 0; i < plane_vectors; ++i)
#define FLINCH_ROLLED _Pragma("GCC unroll 1")
#else
#define FLINCH_EACH_VECTOR(i) for (std::size_t i = 0; i < plane_vectors; ++i)
#define FLINCH_ROLLED
#endif
#endif

/// A crowd links every feature.
template <auto Feature, auto Method, class Object, class... Arguments>
FLINCH_INLINE auto call_feature(const Program& /*program*/, Object& object, const Arguments&... arguments) {
  return (object.*Method)(arguments...);
}

/// A set of a block's agents. `Lanes{}` is empty.
struct Lanes {
  FLINCH_INLINE Lanes() { FLINCH_EACH_VECTOR(i) parts[i] = hn::Zero(WordTag{}); }
  /// Left to itself, GCC copies in narrower pieces, and the next whole load then waits for them.
  FLINCH_INLINE Lanes(const Lanes& other) { FLINCH_EACH_VECTOR(i) parts[i] = other.parts[i]; }
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment,cert-oop54-cpp): it owns nothing
  FLINCH_INLINE Lanes& operator=(const Lanes& other) {
    FLINCH_EACH_VECTOR(i) parts[i] = other.parts[i];
    return *this;
  }
  /// The shared logic reads what an executor has stored as its own type.
  FLINCH_INLINE Lanes(const LaneSet& set) : Lanes(load(set.words)) {}

  static FLINCH_INLINE Lanes load(const std::uint64_t* words) {
    Lanes result;
    FLINCH_EACH_VECTOR(i) result.parts[i] = hn::Load(WordTag{}, words + i * vector_words);
    return result;
  }
  static FLINCH_INLINE Lanes load(const LaneSet& set) { return load(set.words); }

  FLINCH_INLINE void store(std::uint64_t* words) const {
    FLINCH_EACH_VECTOR(i) hn::Store(parts[i], WordTag{}, words + i * vector_words);
  }
  FLINCH_INLINE void store(LaneSet& set) const { store(set.words); }
  /// For code that goes lane by lane or word by word.
  [[nodiscard]] FLINCH_INLINE LaneSet stored() const {
    LaneSet set;
    store(set);
    return set;
  }

  /// `mask` is all ones for the complement, or zero.
  [[nodiscard]] FLINCH_INLINE Lanes flipped(std::uint64_t mask) const {
    Lanes result;
    FLINCH_EACH_VECTOR(i) result.parts[i] = hn::Xor(parts[i], hn::Set(WordTag{}, mask));
    return result;
  }

  Words parts[plane_vectors];
};

FLINCH_INLINE bool any(const Lanes& lanes) {
  Words merged = lanes.parts[0];
  FLINCH_EACH_VECTOR(i) merged = hn::Or(merged, lanes.parts[i]);
  return !hn::AllTrue(WordTag{}, hn::Eq(merged, hn::Zero(WordTag{})));
}
FLINCH_INLINE Lanes both(const Lanes& left, const Lanes& right) {
  Lanes result;
  FLINCH_EACH_VECTOR(i) result.parts[i] = hn::And(left.parts[i], right.parts[i]);
  return result;
}
FLINCH_INLINE Lanes either(const Lanes& left, const Lanes& right) {
  Lanes result;
  FLINCH_EACH_VECTOR(i) result.parts[i] = hn::Or(left.parts[i], right.parts[i]);
  return result;
}
FLINCH_INLINE Lanes just_one(const Lanes& left, const Lanes& right) {
  Lanes result;
  FLINCH_EACH_VECTOR(i) result.parts[i] = hn::Xor(left.parts[i], right.parts[i]);
  return result;
}
FLINCH_INLINE Lanes without(const Lanes& left, const Lanes& right) {
  Lanes result;
  FLINCH_EACH_VECTOR(i) result.parts[i] = hn::AndNot(right.parts[i], left.parts[i]);
  return result;
}
FLINCH_INLINE void assign(LaneSet& set, const Lanes& lanes) { lanes.store(set); }

/// A bit for each of 64 bytes that is not zero.
FLINCH_INLINE std::uint64_t nonzero_bytes(const std::uint8_t* bytes) {
  const hn::ScalableTag<std::uint8_t> tag;
  std::uint64_t zeros = 0;
  for (std::size_t at = 0; at < 64; at += hn::MaxLanes(tag)) {
    std::uint64_t part = 0;
    hn::StoreMaskBits(tag, hn::Eq(hn::Load(tag, bytes + at), hn::Zero(tag)),
                      reinterpret_cast<std::uint8_t*>(&part));
    zeros |= part << at;
  }
  return ~zeros;
}

/// Calls `visit(first, bits)` for each eight lanes of which any is in the set. Unlike a loop for each word,
/// this has few branches to guess.
template <class Visit>
FLINCH_INLINE void for_each_eight(const LaneSet& set, const Visit& visit) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(set.words);
  for (Lane half = 0; half < plane_bytes; half += 64) {
    for (std::uint64_t rest = nonzero_bytes(bytes + half); rest != 0; rest &= rest - 1) {
      const Lane byte = half + static_cast<Lane>(std::countr_zero(rest));
      visit(8 * byte, bytes[byte]);
    }
  }
}

/// The planes of one block.
class Planes {
 public:
  explicit Planes(Block& block) : block_(&block) {}

  FLINCH_INLINE Lanes operator[](Plane plane) const { return Lanes::load(block_->words(plane)); }
  FLINCH_INLINE void set(Plane plane, const Lanes& bits) const { bits.store(block_->words(plane)); }
  FLINCH_INLINE void add(Plane plane, const Lanes& bits) const {
    std::uint64_t* words = block_->words(plane);
    FLINCH_EACH_VECTOR(i)
    hn::Store(hn::Or(bits.parts[i], hn::Load(WordTag{}, words + i * vector_words)), WordTag{},
              words + i * vector_words);
  }
  FLINCH_INLINE void remove(Plane plane, const Lanes& bits) const {
    std::uint64_t* words = block_->words(plane);
    FLINCH_EACH_VECTOR(i)
    hn::Store(hn::AndNot(bits.parts[i], hn::Load(WordTag{}, words + i * vector_words)), WordTag{},
              words + i * vector_words);
  }
  /// Takes from `bits` only the lanes of `who`.
  FLINCH_INLINE void blend(Plane plane, const Lanes& who, const Lanes& bits) const {
    set(plane, either(without((*this)[plane], who), both(bits, who)));
  }

  FLINCH_INLINE void erase(const StateCode& code, const Lanes& who) const {
    for (std::uint32_t bit = 0; bit < code.bits; ++bit) remove(code.planes + bit * plane_bytes, who);
  }
  /// Those of `who` for whom `bits` planes, lowest first, spell `number`.
  [[nodiscard]] FLINCH_INLINE Lanes equal_to(Plane planes, std::uint32_t bits, std::uint32_t number,
                                             Lanes who) const {
    for (std::uint32_t bit = 0; bit < bits; ++bit)
      who = both(who, (*this)[planes + bit * plane_bytes].flipped((number >> bit & 1U) - std::uint64_t{1}));
    return who;
  }
  /// The lanes of `who` must have been erased.
  FLINCH_INLINE void inscribe(const StateCode& code, const Lanes& who, std::uint32_t state) const {
    for (std::uint32_t rest = code.of(static_cast<StateIndex>(state)); rest != 0; rest &= rest - 1) {
      add(code.planes + static_cast<Plane>(std::countr_zero(rest)) * plane_bytes, who);
    }
  }

 private:
  Block* block_;
};
