#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "crowd/program.hpp"

namespace flinch::detail::crowd {

static_assert(std::endian::native == std::endian::little,
              "flinch: planes are read both as words and as bytes");

using Lane = std::uint32_t;

/// The crowd's time at its latest ticks. A block is never more than one tick behind.
struct Clock {
  static constexpr std::size_t length = std::size_t{2} << age_bits;

  [[nodiscard]] std::int64_t at(std::uint64_t tick) const { return readings[tick % length]; }
  [[nodiscard]] std::int64_t now() const { return at(ticks); }
  void advance(std::int64_t units) {
    const std::int64_t next = now() + units;
    readings[++ticks % length] = next;
  }

  std::uint64_t ticks = 0;
  std::array<std::int64_t, length> readings{};
};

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

  /// Bit `i` is whether it has `first + i`, as far as the end of that word, or `end`.
  [[nodiscard]] std::uint64_t from(std::uint32_t first, std::uint32_t end) const {
    const std::uint64_t rest = words_[first / 64] >> (first % 64);
    return end - first < 64 ? rest & ((std::uint64_t{1} << (end - first)) - 1) : rest;
  }

  /// The last member below `below`, or something not above `floor`.
  [[nodiscard]] std::uint32_t last(std::uint32_t below, std::uint32_t floor) const {
    for (; below > floor; below = (below - 1) & ~63U) {
      const std::uint64_t rest = words_[(below - 1) / 64] << (63 - (below - 1) % 64);
      if (rest != 0) return below - 1 - static_cast<std::uint32_t>(std::countl_zero(rest));
    }
    return floor;
  }

 private:
  std::uint64_t* words_;
};

/// How a comparison's plane stands. One that was `used` is worked out as its column is next written, while
/// the values are at hand; the others wait until a condition asks.
enum class Freshness : std::uint8_t { stale, fresh, used };

class Desk;

/// The head of the memory of 1024 agents. `Layout` has the rest.
struct Block {
  static constexpr std::size_t alignment = 128;

  template <class T>
  [[nodiscard]] T* at(Offset offset) {
    return reinterpret_cast<T*>(reinterpret_cast<std::byte*>(this) + offset);
  }
  [[nodiscard]] std::uint64_t* words(Plane plane) { return at<std::uint64_t>(plane); }
  [[nodiscard]] IndexSet set(Offset offset) { return IndexSet{words(offset)}; }

  void mark_stale(const Columns& columns, const ParameterPlan& number) {
    for (const std::uint32_t comparison : columns.lists[number.comparisons]) {
      at<Freshness>(columns.layout.freshness)[comparison] = Freshness::stale;
    }
  }

  /// The reading of the crowd's clock that `stamp` has for a running agent.
  [[nodiscard]] std::int64_t moment(const Clock& clock, const Stamp& stamp, Lane lane) {
    if (set(stamp.restarted).has(lane)) return clock.at(ticks);
    if (!set(stamp.recent).has(lane)) return at<std::int64_t>(stamp.times)[lane];
    return clock.at(ticks - number(stamp.ages, age_bits, lane));
  }

  /// The reading of the crowd's clock that an agent has come to.
  [[nodiscard]] std::int64_t present_of(const Clock& clock, const Layout& layout, Lane lane) {
    return clock.at(set(layout.waiting).has(lane) ? ticks - 1 : ticks);
  }

  /// A lane's bits of consecutive planes, lowest first.
  [[nodiscard]] std::uint32_t number(Plane planes, std::uint32_t bits, Lane lane) {
    std::uint32_t value = 0;
    for (std::uint32_t bit = 0; bit < bits; ++bit) {
      value |= std::uint32_t{set(planes + bit * plane_bytes).has(lane)} << bit;
    }
    return value;
  }

  /// The latest tick of the `Clock` that it has been through.
  std::uint64_t ticks = 0;
  /// No running agent started before this.
  std::int64_t earliest_origin = 0;
  /// The index of lane 0.
  std::uint32_t first = 0;
  /// The first in the tick under way.
  Status fault = Status::ok;
  /// Where the scalar engine runs its agents.
  Desk* desk = nullptr;
  /// The innermost desk at which one of its agents is.
  Desk* busy = nullptr;
  /// Where the first columns to be filled since its last tick came from. Only a hint for `Lookahead`.
  static constexpr std::size_t most_feeds = 3;
  std::array<std::uintptr_t, most_feeds> feeds{};
  std::size_t feed_count = 0;
  /// Those to be removed after the tick. Any thread may add to it.
  std::array<std::atomic<std::uint64_t>, plane_words> leaving{};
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
