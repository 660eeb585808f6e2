#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "crowd/storage/block.hpp"

namespace flinch::detail::crowd {

/// Asks for a cache line. The address need not be valid.
inline void prefetch([[maybe_unused]] std::uintptr_t address) {
#if defined(__GNUC__)
  __builtin_prefetch(reinterpret_cast<const void*>(address), 0, 2);
#endif
}

/// Fetches what a later block will need while this one is ticked, a few lines at each step: a tick is all
/// arithmetic and writing a column is all waiting, so the one can hide the other.
class Lookahead {
 public:
  /// `later` is `distance` blocks on, or null. Its columns are expected to follow `block`'s in the game's
  /// arrays.
  Lookahead(const Layout& layout, Block& block, const Block* later, std::size_t distance) {
    const std::size_t written = block.feed_count;
    block.feed_count = 0;
    if (later == nullptr) return;
    planes_ = reinterpret_cast<std::uintptr_t>(later);
    pages_.fill(planes_ + layout.nobody);
    for (std::size_t feed = 0; feed < written; ++feed)
      pages_[1 + feed] = block.feeds[feed] + distance * page_bytes;
    done_ = 0;
  }

  void step() {
    const std::size_t done = done_;
    if (done == page_bytes) return;
    done_ = done + 64;
    for (std::size_t page = 0; page < plane_pages; ++page) prefetch(planes_ + done + page * page_bytes);
    for (const std::uintptr_t page : pages_) prefetch(page + done);
  }

 private:
  /// The size of a number's column.
  static constexpr std::size_t page_bytes = agents_per_block * sizeof(std::uint32_t);
  static constexpr std::size_t plane_pages = 3;

  std::uintptr_t planes_ = 0;
  /// The planes that last for a tick, and then the game's columns.
  std::array<std::uintptr_t, 1 + Block::most_feeds> pages_{};
  std::size_t done_ = page_bytes;
};

}  // namespace flinch::detail::crowd
