#include "crowd/storage/block.hpp"

#include <cstring>
#include <mutex>

namespace flinch::detail::crowd {
namespace {

std::size_t page_of(const BlockLayout& layout, std::size_t offset) {
  return (offset - layout.agents.begin) / page_bytes;
}

}  // namespace

void Block::copy_pages(const BlockLayout& layout, const Epoch& epoch, Offset offset, std::size_t size) {
  auto* marks = at<std::atomic<std::uint64_t>>(layout.preserved);
  const std::size_t last = page_of(layout, offset + size - 1);
  std::size_t page = page_of(layout, offset);
  while (page <= last && marks[page].load(std::memory_order_acquire) == epoch.number) ++page;
  if (page > last) return;
  const std::lock_guard lock{preserving};
  for (; page <= last; ++page) {
    if (marks[page].load(std::memory_order_relaxed) == epoch.number) continue;
    std::byte* live = at<std::byte>(layout.agents.begin) + page * page_bytes;
    std::memcpy(live + layout.earlier, live, page_bytes);
    marks[page].store(epoch.number, std::memory_order_release);
  }
}

std::int64_t Block::earlier_time(const BlockLayout& layout, const Epoch& epoch, Offset offset) {
  const std::lock_guard lock{preserving};
  const bool copied =
      at<std::atomic<std::uint64_t>>(layout.preserved)[page_of(layout, offset)] == epoch.number;
  return *at<std::int64_t>(offset + (copied ? layout.earlier : 0));
}

}  // namespace flinch::detail::crowd
