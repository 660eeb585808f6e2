#include "program/player.hpp"

#include <algorithm>
#include <utility>

#include "flinch/limits.hpp"
#include "program/playback/lone_batch.hpp"

namespace flinch::detail {

void make_way(const PlayerView& view) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a store to a playhead could alias `view`
  const PlayerView player = view;
  Fading& fading = player.fading();
  const float weight = fading.weight();
  const auto drop = [&](std::size_t rank, std::size_t& count) {
    for (--count; rank < count; ++rank) player.playhead(rank).assign(player.playhead(rank + 1));
  };
  fading.from = player.playhead(0).state;
  player.playhead(0).flags &= ~unsigned{Playhead::has_exited} & 0xFFU;
  std::size_t count = player.showing();
  for (std::size_t rank = count; rank-- > 0;) {
    float& share = player.playhead(rank).share;
    share = rank == 0 ? weight : share * (1 - weight);
    if (share == 0) drop(rank, count);
  }
  if (count == most_playheads) {
    const auto share = [&](std::size_t rank) -> float& { return player.playhead(rank).share; };
    std::size_t lightest = 0;
    for (std::size_t rank = 1; rank < count; ++rank)
      lightest = share(rank) <= share(lightest) ? rank : lightest;
    drop(lightest, count);
    const float rest = share(0) + share(1) + share(2);
    for (std::size_t rank = 0; rank < count; ++rank) share(rank) /= rest;
  }
  fading.playheads = static_cast<std::uint8_t>(count + 1);
  for (std::size_t rank = count; rank != 0; --rank) player.playhead(rank).assign(player.playhead(rank - 1));
}

std::uint32_t next_raised(const Program& program, const Raising& raising, std::uint64_t& next) {
  const MotionNode& leaf = program.motions[raising.leaf];
  const Advance& advance = raising.advance;
  const one_lane::Advances advances{{advance.before.phase, one_lane::to_doubles(advance.before.passes)},
                                    {advance.after.phase, one_lane::to_doubles(advance.after.passes)},
                                    static_cast<std::int32_t>(advance.flags)};
  const bool backwards = advances.backwards != 0;
  const double tolerance = program.state_plays[raising.state].tolerance;
  const auto passings_of = [&](std::uint32_t mark) {
    const one_lane::Passings passed = one_lane::passings(advances, progress_at(leaf, program.marks[mark]),
                                                         static_cast<double>(raising.shift),
                                                         leaf.loops ? one_lane::all_places : 0, tolerance);
    return std::pair{static_cast<std::int64_t>(passed.from), static_cast<std::int64_t>(passed.to)};
  };
  const auto nth = [&](std::uint64_t place) {
    const auto offset = static_cast<std::uint32_t>(place);
    return backwards == leaf.reversed ? leaf.marks.begin + offset : leaf.marks.end - 1 - offset;
  };
  // All of a clip's events are within one pass of each other, and so are their numbers.
  const auto [before_first, last] = passings_of(nth(0));
  const std::int64_t first = std::max(before_first - 1, last - std::int64_t{limits::raised_loops});
  for (const std::uint64_t count = leaf.marks.size();; ++next) {
    const std::int64_t number = first + static_cast<std::int64_t>(next / count);
    if (number > last) return no_index;
    const auto [from, to] = passings_of(nth(next % count));
    if (number > from && number <= to && to - number < std::int64_t{limits::raised_loops})
      return nth(next++ % count);
  }
}

}  // namespace flinch::detail
