#pragma once

#include <bit>
#include <cstdint>

#include "base/inline.hpp"
#include "crowd/storage/block_layout.hpp"

namespace flinch::detail::crowd {

static_assert(std::endian::native == std::endian::little,
              "flinch: planes are read both as words and as bytes");

/// A view of a set of small numbers.
class IndexSet {
 public:
  explicit IndexSet(std::uint64_t* words) : words_(words) {}

  [[nodiscard]] bool has(std::uint32_t index) const { return (words_[index / 64] >> (index % 64) & 1U) != 0; }
  void add(std::uint32_t index) const { words_[index / 64] |= std::uint64_t{1} << (index % 64); }
  void remove(std::uint32_t index) const { words_[index / 64] &= ~(std::uint64_t{1} << (index % 64)); }
  void put(std::uint32_t index, bool value) const {
    std::uint64_t& word = words_[index / 64];
    word = (word & ~(std::uint64_t{1} << (index % 64))) | std::uint64_t{value} << (index % 64);
  }

  /// The first member from `from` on, or something not below `end`.
  [[nodiscard]] std::uint32_t next(std::uint32_t from, std::uint32_t end) const {
    for (; from < end; from = (from | 63U) + 1) {
      const std::uint64_t rest = words_[from / 64] >> (from % 64);
      if (rest != 0) return from + static_cast<std::uint32_t>(std::countr_zero(rest));
    }
    return end;
  }

  /// Calls `visit(index)` for each member in the range, ascending. It may change the set behind itself.
  template <class Visit>
  FLINCH_INLINE void for_each(Range range, const Visit& visit) const {
    for (std::uint32_t from = range.begin; from < range.end; from = (from | 63U) + 1) {
      std::uint64_t rest = words_[from / 64] >> (from % 64);
      if (range.end - from < 64) rest &= (std::uint64_t{1} << (range.end - from)) - 1;
      for (; rest != 0; rest &= rest - 1) visit(from + static_cast<std::uint32_t>(std::countr_zero(rest)));
    }
  }

 private:
  std::uint64_t* words_;
};

/// One plane's bits, in memory.
struct alignas(plane_bytes) LaneSet {
  [[nodiscard]] bool has(Lane lane) const { return (words[lane / 64] >> (lane % 64) & 1U) != 0; }
  void add(Lane lane) { IndexSet{words}.add(lane); }
  void remove(Lane lane) { IndexSet{words}.remove(lane); }

  std::uint64_t words[plane_words];
};

/// Calls `visit(lane)` for each set bit.
template <class Visit>
void for_each_lane(const std::uint64_t* words, const Visit& visit) {
  for (Lane word = 0; word < plane_words; ++word) {
    for (std::uint64_t rest = words[word]; rest != 0; rest &= rest - 1) {
      visit(word * 64 + static_cast<Lane>(std::countr_zero(rest)));
    }
  }
}

}  // namespace flinch::detail::crowd
