#include "program/rows.hpp"

#include <algorithm>
#include <utility>

namespace flinch::detail {

void RowMemory::close() const {
  if (begin_ != nullptr) memory_->deallocate(begin_, capacity_, alignment);
}

void RowMemory::reserve_bytes(std::size_t bytes) {
  if (bytes <= capacity_) return;
  auto* room = static_cast<std::byte*>(memory_->allocate(bytes, alignment));
  end_ = std::copy(begin_, end_, room);
  close();
  begin_ = room;
  capacity_ = bytes;
}

std::byte* RowMemory::extend(std::size_t bytes) {
  const std::size_t needed = static_cast<std::size_t>(end_ - begin_) + bytes;
  if (needed > capacity_) reserve_bytes(std::max(needed, 2 * capacity_));
  return std::exchange(end_, std::fill_n(end_, bytes, std::byte{}));
}

}  // namespace flinch::detail
