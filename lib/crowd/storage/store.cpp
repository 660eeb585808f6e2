#include "crowd/storage/store.hpp"

#include <algorithm>
#include <cstring>
#include <functional>

namespace flinch::detail::crowd {
namespace {

bool comes_before(const Owned<Desk>& desk, const Observer* observer) {
  return std::less<const Observer*>{}(desk.get(), observer);
}

}  // namespace

Store::Store(const Program& program, std::pmr::memory_resource* memory) : columns(program, memory) {}

Store::~Store() { resize(0); }

std::size_t Store::lowest_free() {
  if (size == extent) return extent;
  for (;; full_up_to_ = (full_up_to_ | 63U) + 1) {
    const Seat place = seat(full_up_to_);
    const std::uint64_t word = place.block.words(columns.layout.present)[place.lane / 64];
    if (word != ~std::uint64_t{0})
      return full_up_to_ / 64 * 64 + static_cast<std::size_t>(std::countr_one(word));
  }
}

AgentId Store::add() {
  const std::size_t index = lowest_free();
  if (index == blocks.size() * agents_per_block) resize(blocks.size() + 1);
  if (newcomer_ == nullptr) newcomer_.reset(create_instance(columns.program, columns.memory));
  const Seat place = seat(index);
  install(place, newcomer_);
  auto& generation = place.cell<std::uint32_t>(columns.layout.generations);
  generation = std::max(generation + 1, 1U);
  ++size;
  extent = std::max(extent, index + 1);
  full_up_to_ = index + 1;
  return {static_cast<std::uint32_t>(index), generation};
}

void Store::install(const Seat& place, OwnedInstance& agent) {
  place.put(columns.layout.present, true);
  scatter(place, *agent, nullptr);
  if (columns.layout.homes != 0) place.cell<Instance*>(columns.layout.homes) = agent.release();
}

void Store::remove(std::size_t index) {
  const Layout& layout = columns.layout;
  const Seat place = seat(index);
  for (Plane plane = layout.agent_planes.begin; plane < layout.agent_planes.end; plane += plane_bytes)
    place.put(plane, false);
  --size;
  full_up_to_ = std::min(full_up_to_, index);
  if (layout.homes != 0) destroy_instance(std::exchange(place.cell<Instance*>(layout.homes), nullptr));
}

void Store::recount(std::size_t new_extent) {
  extent = new_extent;
  full_up_to_ = 0;
  size = 0;
  for (Block* block : blocks) {
    for (const std::uint64_t word : std::span{block->words(columns.layout.present), plane_words}) {
      size += static_cast<std::size_t>(std::popcount(word));
    }
  }
}

void Store::resize(std::size_t block_count) {
  const Layout& layout = columns.layout;
  // Growing the program first leaves nothing that can fail once a block has been taken, or is being dropped.
  if (block_count > blocks.capacity()) {
    spare_desks_.reserve(2 * block_count);
    blocks.reserve(2 * block_count);
  }
  while (blocks.size() < block_count) {
    if (spare_desks_.empty()) spare_desks_.push_back(&add_desk());
    void* bytes = columns.memory->allocate(layout.size, Block::alignment);
    std::memset(bytes, 0, layout.size);
    auto* block = ::new (bytes) Block;
    block->ticks = clock.ticks;
    block->first = static_cast<std::uint32_t>(blocks.size() * agents_per_block);
    block->desk = spare_desks_.back();
    spare_desks_.pop_back();
    blocks.push_back(block);
  }
  for (; blocks.size() > block_count; blocks.pop_back()) {
    Block* block = blocks.back();
    if (layout.homes != 0)
      std::for_each_n(block->at<Instance*>(layout.homes), agents_per_block, destroy_instance);
    spare_desks_.push_back(block->desk);
    columns.memory->deallocate(block, layout.size, Block::alignment);
  }
}

Desk& Store::add_desk() {
  Owned<Desk> desk = make_owned<Desk>(columns.memory, columns);
  const auto place = std::lower_bound(desks_.begin(), desks_.end(), desk.get(), comes_before);
  return **desks_.insert(place, std::move(desk));
}

const Desk* Store::find_desk(const Observer* observer) const {
  const auto place = std::lower_bound(desks_.begin(), desks_.end(), observer, comes_before);
  return place != desks_.end() && place->get() == observer ? place->get() : nullptr;
}

}  // namespace flinch::detail::crowd
