#include <cstring>
#include <utility>

#include "persist/crowd/block_format.hpp"
#include "persist/crowd/snapshot.hpp"
#include "persist/members.hpp"
#include "persist/snapshot.hpp"

namespace flinch {

using namespace detail;
using namespace detail::crowd;

namespace {

/// The stores are of one program. Their blocks differ at most in having room for a preserved copy.
void copy_store(const Store& from, Store& to) {
  const BlockLayout& layout = from.layout;
  const Program& program = layout.program;
  to.resize(blocks_for(from.extent));
  to.clock = from.clock;
  for (Block* target : to.blocks) {
    Block& source = *from.blocks[target->first / agents_per_block];
    target->ticks = source.ticks;
    target->earliest_origin = source.earliest_origin;
    to.refill(*target, [&] {
      std::memcpy(target->at<std::byte>(layout.agents.begin), source.at<std::byte>(layout.agents.begin),
                  layout.derived.end - layout.agents.begin);
    });
    const auto copy_lanes = [&](Lane first, std::size_t count) {
      copy_data(program, source.data_of(layout, first), target->data_of(layout, first), count);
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
  return {};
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
