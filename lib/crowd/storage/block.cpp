#include "crowd/storage/block.hpp"

#include <cstring>
#include <mutex>

#include "crowd/storage/owned.hpp"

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

std::shared_ptr<Debt>& Block::debt_slot(const BlockLayout& layout, Lane lane) {
  if (debts == nullptr) debts = make_owned<Debts>(layout.memory).release();
  return (*debts)[lane];
}

void Block::forget_settled_debts(const BlockLayout& layout) {
  if (debts == nullptr) return;
  bool any_left = false;
  for (Lane lane = 0; lane < agents_per_block; ++lane) {
    std::shared_ptr<Debt>& debt = (*debts)[lane];
    if (debt != nullptr && (debt->is_paid() || !set(layout.present).has(lane))) debt.reset();
    any_left = any_left || debt != nullptr;
  }
  if (!any_left) Disposer<Debts>{layout.memory}(std::exchange(debts, nullptr));
}

std::int64_t Block::earlier_time(const BlockLayout& layout, const Epoch& epoch, Offset offset) {
  const std::lock_guard lock{preserving};
  const bool copied =
      at<std::atomic<std::uint64_t>>(layout.preserved)[page_of(layout, offset)] == epoch.number;
  return *at<std::int64_t>(offset + (copied ? layout.earlier : 0));
}

}  // namespace flinch::detail::crowd
