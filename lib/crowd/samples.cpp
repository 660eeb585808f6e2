#include <algorithm>

#include "crowd/population.hpp"
#include "flinch/crowd.hpp"

namespace flinch {

std::size_t AnyCrowd::samples(const StateId& layer, const SampleColumns& columns, Blocks blocks,
                              TimeStep ahead) const {
  using namespace detail;
  const Program& program = population_->program();
  const auto& all = population_->store().blocks;
  const Found found = population_->find(layer);
  const Status misuse = population_->calling_out()                             ? Status::nested_call
                        : !can_advance(0, ahead.duration())                    ? Status::bad_dt
                        : blocks.begin > blocks.end || blocks.end > all.size() ? Status::out_of_range
                                                                               : Status::ok;
  if (misuse != Status::ok) population_->fault(misuse);
  if (!found || misuse != Status::ok || program.players.empty() ||
      program.state_plays[found.index].player == no_index)
    return 0;

  std::size_t room = SIZE_MAX;
  for (const std::size_t size :
       {columns.agents.size(), columns.clips.size(), columns.times.size(), columns.weights.size(),
        columns.frames.size(), columns.previous_times.size(), columns.loops.size(),
        columns.layer_weights.size(), columns.mirrored.size()}) {
    if (size != 0) room = std::min(room, size);
  }
  const crowd::SampleList list{{program, static_cast<StateIndex>(found.index)},
                               columns,
                               room == SIZE_MAX ? 0 : room,
                               ahead.duration().units()};
  std::size_t count = 0;
  for (std::size_t block = blocks.begin; block < blocks.end; ++block)
    count = population_->kernels().list_samples(population_->layout(), *all[block], list, count);
  if (count > list.room) population_->fault(Status::out_of_range, Concern::state(list.layer.player.root));
  return std::min(count, list.room);
}

}  // namespace flinch
