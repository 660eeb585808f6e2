#include "crowd/storage/store.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "crowd/storage/transfer.hpp"

namespace flinch::detail::crowd {

Store::~Store() {
  resize(0);
  for (Block* block : spare_blocks_) layout.memory->deallocate(block, layout.size, layout.alignment);
}

std::size_t Store::lowest_free() {
  const IndexSet roomy{roomy_blocks_.data()};
  for (std::uint32_t block = roomy.next(0, blocks.count()); size != extent;
       block = roomy.next(block + 1, blocks.count())) {
    const std::uint64_t* present = blocks[block]->words(layout.present);
    for (std::size_t word = 0; word < plane_words; ++word) {
      if (present[word] != ~std::uint64_t{0})
        return blocks[block]->first + word * 64 + static_cast<std::size_t>(std::countr_one(present[word]));
    }
    roomy.remove(block);
  }
  return extent;
}

void Store::set_constructed(Block& block, Lane lane, bool wanted) const {
  if (layout.data == 0 || block.set(layout.constructed).has(lane) == wanted) return;
  (wanted ? construct_data : destroy_data)(layout.program, block.data_of(layout, lane));
  block.set(layout.constructed).put(lane, wanted);
}

void Store::vacate(Block& block, Lane lane) const {
  set_constructed(block, lane, false);
  if (block.debts != nullptr) (*block.debts)[lane].reset();
}

void Store::match_data(Block& block) const {
  if (layout.data == 0) return;
  LaneSet wrong;
  for (std::size_t word = 0; word < plane_words; ++word)
    wrong.words[word] = block.words(layout.present)[word] ^ block.words(layout.constructed)[word];
  for_each_lane(wrong.words,
                [&](Lane lane) { set_constructed(block, lane, block.set(layout.present).has(lane)); });
}

AgentId Store::add() {
  const std::size_t index = lowest_free();
  if (index == blocks.size() * agents_per_block) resize(blocks.size() + 1);
  if (newcomer_ == nullptr) newcomer_.reset(create_bare_instance(layout.program, layout.memory));
  const LaneView view = lane(index);
  set_constructed(view.block, view.lane, true);
  view.block.preserve(layout, epoch, layout.agents.begin, layout.agent_planes.end - layout.agents.begin);
  view.put(layout.present, true);
  scatter(view, *newcomer_);
  const std::uint32_t generation = std::max(view.get<std::uint32_t>(layout.generations) + 1, 1U);
  view.set(layout.generations, generation);
  ++size;
  extent = std::max(extent, index + 1);
  return {static_cast<std::uint32_t>(index), generation};
}

void Store::remove(std::size_t index) {
  const LaneView view = lane(index);
  for (Plane plane = layout.agent_planes.begin; plane < layout.agent_planes.end; plane += plane_bytes)
    view.put(plane, false);
  --size;
  IndexSet{roomy_blocks_.data()}.add(static_cast<std::uint32_t>(index / agents_per_block));
  vacate(view.block, view.lane);
}

void Store::recount(std::size_t new_extent) {
  extent = new_extent;
  size = 0;
  std::fill(roomy_blocks_.begin(), roomy_blocks_.end(), ~std::uint64_t{0});
  for (Block* block : blocks) {
    for (const std::uint64_t word : std::span{block->words(layout.present), plane_words})
      size += static_cast<std::size_t>(std::popcount(word));
    match_data(*block);
    if (layout.waiting != 0)
      for_each_lane(block->words(layout.present), [&](Lane at) { lane(block->first + at).note_waiting(); });
  }
}

void Store::resize(std::size_t block_count) {
  // Growing the tables first leaves nothing that can fail once a block has been taken, or is being dropped.
  if (block_count > blocks.capacity()) {
    roomy_blocks_.resize(block_count / 32 + 1);
    spare_blocks_.reserve(2 * block_count);
    blocks.reserve(2 * block_count);
  }
  while (blocks.size() < block_count) {
    if (spare_blocks_.empty())
      spare_blocks_.push_back(static_cast<Block*>(layout.memory->allocate(layout.size, layout.alignment)));
    void* bytes = spare_blocks_.back();
    spare_blocks_.pop_back();
    // The preserved copy is written before it is read, so its pages need not be touched.
    std::memset(bytes, 0, layout.earlier != 0 ? layout.agents.begin + layout.earlier : layout.size);
    auto* block = ::new (bytes) Block;
    block->ticks = clock.ticks;
    block->first = static_cast<std::uint32_t>(blocks.size() * agents_per_block);
    blocks.push_back(block);
  }
  for (; blocks.size() > block_count; blocks.pop_back()) {
    std::fill_n(blocks.back()->words(layout.present), plane_words, 0);
    match_data(*blocks.back());
    blocks.back()->forget_settled_debts(layout);
    spare_blocks_.push_back(blocks.back());
  }
}

}  // namespace flinch::detail::crowd
