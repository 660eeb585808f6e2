#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "flinch/crowd.hpp"
#include "workload.hpp"

namespace bench {

/// One tick of the workload as an ECS would hold it: an array for each number, and a bit array for each flag.
struct InputColumns {
  static constexpr std::array<const char*, 5> bool_names{"grounded", "left", "right", "on_wall", "crouch"};
  static constexpr std::array<const char*, 4> trigger_names{"jump", "attack", "dash", "hit"};

  /// The bools, then the triggers.
  std::array<std::vector<std::uint64_t>, bool_names.size() + trigger_names.size()> flags;
  std::vector<std::int32_t> hp;
  std::vector<float> vx;
  std::vector<float> vy;
};

/// By tick. Made on first use, and kept.
[[nodiscard]] const std::vector<InputColumns>& columns_of(const Workload& workload);

/// The hero's file, with its functions bound to nothing: the results are taken in bulk.
[[nodiscard]] flinch::Definition<> bulk_hero();

/// The handles of the hero's twelve parameters.
struct HeroParameters {
  explicit HeroParameters(const flinch::AnyDefinition& definition);

  /// Hands the crowd every input of the agents in `blocks`.
  void write(flinch::AnyCrowd& crowd, const InputColumns& inputs, flinch::Blocks blocks) const;

  std::array<flinch::Bool, InputColumns::bool_names.size()> bools;
  std::array<flinch::Trigger, InputColumns::trigger_names.size()> triggers;
  flinch::Int hp;
  flinch::Float vx;
  flinch::Float vy;
};

/// Started agents, and a way back to that moment.
class StartedCrowd {
 public:
  StartedCrowd(const flinch::Definition<>& definition, std::size_t agents);

  /// Makes the present the moment to go back to.
  void mark();
  void reset();

  flinch::Crowd<> crowd;

 private:
  std::vector<std::byte> start_;
};

/// Those whom the workload counts: each reaction's agents, and those that entered each leaf.
struct HeroResults {
  explicit HeroResults(const flinch::AnyCrowd& crowd);

  /// Adds `measure(selection)` to the count of each.
  template <class Measure>
  void tally(Counts& counts, flinch::Blocks blocks, const Measure& measure) const {
    for (std::size_t i = 0; i < reacting.size(); ++i) counts.reactions[i] += measure(reacting[i].in(blocks));
    for (std::size_t i = 0; i < entered.size(); ++i) counts.entries[i] += measure(entered[i].in(blocks));
  }
  void count(Counts& counts, flinch::Blocks blocks) const {
    tally(counts, blocks, [](const flinch::Selection& agents) { return agents.count(); });
  }

  std::array<flinch::Selection, reaction_names.size()> reacting;
  std::array<flinch::Selection, leaf_names.size()> entered;
};

inline constexpr flinch::Duration fixed_step = 1.0 / ticks_per_second;

/// How many blocks are written, ticked and read before the next are: few enough to stay in the cache.
inline constexpr std::size_t blocks_at_once = 4;

/// One split tick on this thread, calling `work(blocks)` for a few blocks at a time.
template <class Work>
void tick_in_parts(flinch::AnyCrowd& crowd, const Work& work) {
  crowd.begin_tick(fixed_step);
  const std::size_t end = crowd.blocks().end;
  for (std::size_t block = 0; block < end; block += blocks_at_once)
    work(flinch::Blocks{block, std::min(block + blocks_at_once, end)});
  crowd.end_tick();
}

}  // namespace bench
