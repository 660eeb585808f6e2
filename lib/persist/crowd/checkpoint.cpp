#include <algorithm>
#include <cstring>
#include <utility>

#include "persist/crowd/block_format.hpp"
#include "persist/crowd/debts.hpp"
#include "persist/crowd/snapshot.hpp"
#include "persist/members.hpp"
#include "persist/snapshot.hpp"

namespace flinch {

using namespace detail;
using namespace detail::crowd;

namespace {

/// A block that has room for a preserved copy also has a gap before the times. The layouts are otherwise
/// alike.
void copy_agents(const BlockLayout& layout, Block& from, const BlockLayout& to_layout, Block& to) {
  const Offset first = layout.agents.begin;
  const Offset times = layout.stamps[BlockLayout::origin].times;
  const Offset to_times = to_layout.stamps[BlockLayout::origin].times;
  std::memcpy(to.at<std::byte>(first), from.at<std::byte>(first), std::min(times, to_times) - first);
  std::memcpy(to.at<std::byte>(to_times), from.at<std::byte>(times), layout.derived.end - times);
  to.ticks = from.ticks;
  to.earliest_origin = from.earliest_origin;
}

/// The stores are of one program.
void copy_store(const Store& from, Store& to) {
  const BlockLayout& layout = from.layout;
  const Program& program = layout.program;
  to.resize(blocks_for(from.extent));
  to.clock = from.clock;
  for (Block* target : to.blocks) {
    Block& source = *from.blocks[target->first / agents_per_block];
    to.refill(*target, [&] { copy_agents(layout, source, to.layout, *target); });
    copy_debts(source, to.layout, *target);
    const auto copy_lanes = [&](Lane first, std::size_t count) {
      copy_data(program, source.data_of(layout, first), target->data_of(to.layout, first), count);
    };
    if (program.has_plain_data) {
      copy_lanes(0, lanes_from(source.first, from.extent));
    } else {
      for_each_lane(source.words(layout.present), [&](Lane lane) { copy_lanes(lane, 1); });
    }
  }
  to.recount(from.extent);
}

void replace(Store*& kept, Store* next) {
  if (Store* old = std::exchange(kept, next)) Disposer<Store>{old->layout.memory}(old);
}

}  // namespace

CrowdCheckpoint::CrowdCheckpoint(CrowdCheckpoint&& other) noexcept
    : memory_(other.memory_), copy_(std::exchange(other.copy_, nullptr)) {}

CrowdCheckpoint& CrowdCheckpoint::operator=(CrowdCheckpoint&& other) noexcept {
  memory_ = other.memory_;
  replace(copy_, std::exchange(other.copy_, nullptr));
  return *this;
}

CrowdCheckpoint::~CrowdCheckpoint() { replace(copy_, nullptr); }

Result<void> take_checkpoint(const AnyCrowd& crowd, CrowdCheckpoint& checkpoint) {
  const Population& population = Population::of(crowd);
  const Program& program = population.program();
  if (auto idle = check_idle(population, "take a crowd's checkpoint"); !idle) return idle;
  if (checkpoint.empty() || &checkpoint.copy_->layout.program != &program) {
    if (auto savable = check_data_savable(program, Saving::copy, "take a checkpoint"); !savable)
      return savable;
    replace(checkpoint.copy_,
            make_owned<Store>(checkpoint.memory_, program, checkpoint.memory_, false).release());
  }
  copy_store(population.store(), *checkpoint.copy_);
  return saved_without_exits(any_owes_exits(population.store()));
}

Result<void> restore_checkpoint(AnyCrowd& crowd, const CrowdCheckpoint& checkpoint) {
  const Population& population = Population::of(crowd);
  if (auto idle = check_idle(population, "restore a crowd's checkpoint"); !idle) return idle;
  if (checkpoint.empty() || &checkpoint.copy_->layout.program != &population.program())
    return wrong_checkpoint(checkpoint.empty());
  copy_store(*checkpoint.copy_, population.store());
  return {};
}

}  // namespace flinch
