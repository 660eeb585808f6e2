#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "characters/hero.hpp"
#include "counting_model.hpp"
#include "crowd_inputs.hpp"
#include "crowd_results.hpp"

/// The hero in a crowd that calls nothing, and is written, ticked and read a few blocks at a time.
namespace bench {

[[nodiscard]] flinch::Definition<> bulk_hero();
[[nodiscard]] Results hero_results(const flinch::AnyCrowd& crowd);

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
