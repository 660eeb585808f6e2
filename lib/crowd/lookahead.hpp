#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include <span>
#include "base/inline.hpp"
#include "crowd/storage/block.hpp"

namespace flinch::detail::crowd {

/// What a later block will need, to be fetched a little at each step of this one's tick. A tick is all
/// arithmetic and filling a column is all waiting, so the one can hide the other.
class Lookahead {
 public:
  Lookahead() = default;
  /// `later` is `distance` blocks after the one that had `feeds`. Its columns are expected to come from that
  /// much further on in the game's arrays.
  Lookahead(const BlockLayout& layout, std::span<const Feed> feeds, const Block& later, std::size_t distance)
      : done_(0) {
    const auto address = reinterpret_cast<std::uintptr_t>(&later);
    pages_.fill(address + layout.derived.begin);
    std::size_t count = 1;
    for (const Feed& feed : feeds) {
      pages_[count++] = feed.source + distance * column_bytes;
      pages_[count++] = address + feed.column;
    }
    for (Offset offset = 0; count < pages_.size() && offset < layout.agent_planes.end; offset += column_bytes)
      pages_[count++] = address + offset;
  }

  /// Calls `fetch(address)` for some cache lines. The addresses need not be valid.
  template <class Fetch>
  FLINCH_INLINE void step(const Fetch& fetch) {
    const std::size_t done = done_;
    if (done == column_bytes) return;
    done_ = done + 2 * line_bytes;
    for (const std::uintptr_t page : pages_) {
      fetch(page + done);
      fetch(page + done + line_bytes);
    }
  }

 private:
  static constexpr std::size_t line_bytes = 64;

  std::array<std::uintptr_t, 2 * Block::most_feeds + 4> pages_{};
  std::size_t done_ = column_bytes;
};

}  // namespace flinch::detail::crowd
