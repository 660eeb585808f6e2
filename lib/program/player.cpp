#include "program/player.hpp"

#include <algorithm>
#include <array>

#include "flinch/limits.hpp"
#include "program/playback/lone_batch.hpp"

namespace flinch::detail {

void make_way(const PlayerView& player) {
  Fading& fading = player.fading();
  const float weight = fading.weight();
  std::array<Playhead, most_playheads> outgoing;
  std::size_t count = 0;
  std::size_t lightest = 0;
  for (std::size_t rank = 0; rank < player.showing(); ++rank) {
    outgoing[count] = player.playhead(rank);
    outgoing[count].share = rank == 0 ? weight : outgoing[count].share * (1 - weight);
    outgoing[count].flags &= ~unsigned{Playhead::has_exited} & 0xFFU;
    if (outgoing[count].share == 0) continue;
    if (outgoing[count].share <= outgoing[lightest].share) lightest = count;
    ++count;
  }
  if (count == most_playheads) {
    std::shift_left(outgoing.begin() + lightest, outgoing.end(), 1);
    const float rest = outgoing[0].share + outgoing[1].share + outgoing[2].share;
    for (Playhead& kept : std::span{outgoing}.first(--count)) kept.share /= rest;
  }
  fading.from = player.playhead(0).state;
  fading.playheads = static_cast<std::uint8_t>(count + 1);
  for (std::size_t rank = 0; rank < count; ++rank) player.playhead(rank + 1).assign(outgoing[rank]);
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
