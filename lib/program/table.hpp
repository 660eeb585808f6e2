#pragma once

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

namespace flinch::detail {

/// States are numbered in tree order, so a subtree is a range.
using StateIndex = std::uint16_t;
inline constexpr StateIndex no_state = 0xFFFF;
inline constexpr std::uint32_t no_index = 0xFFFFFFFF;

/// Rows `begin` up to `end` of some table.
struct Range {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  [[nodiscard]] bool empty() const { return begin == end; }
  [[nodiscard]] std::uint32_t size() const { return end - begin; }
  [[nodiscard]] bool contains(std::uint32_t row) const { return row - begin < end - begin; }
  [[nodiscard]] bool overlaps(Range other) const { return begin < other.end && other.begin < end; }
};

/// An array whose memory comes from the game's resource.
template <class T>
struct Table : std::pmr::vector<T> {
  explicit Table(std::pmr::memory_resource* memory) : std::pmr::vector<T>(memory) {}

  using std::pmr::vector<T>::operator[];
  [[nodiscard]] std::span<const T> operator[](Range range) const {
    return {this->data() + range.begin, this->data() + range.end};
  }
  [[nodiscard]] std::uint32_t count() const { return static_cast<std::uint32_t>(this->size()); }

  /// Returns where the rows now are.
  template <class Rows>
  Range append(const Rows& rows) {
    const std::uint32_t begin = count();
    this->insert(this->end(), rows.begin(), rows.end());
    return {begin, count()};
  }
};

constexpr std::uint32_t words_for(std::size_t bits) { return static_cast<std::uint32_t>((bits + 31) / 32); }

}  // namespace flinch::detail
