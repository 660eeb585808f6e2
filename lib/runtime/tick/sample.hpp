#pragma once

#include <cstdint>

#include "runtime/tick/match.hpp"

/// The first and last steps of a tick: what it sees of triggers and windows, and what is left after it.
/// Values that change from tick to tick are combined with masks, since a branch on them would be
/// mispredicted.
namespace flinch::detail {

/// These tell the observers, and clear each trigger as they do.
void announce_lapsed_buffers(Executor& executor);
void announce_expired_triggers(Executor& executor);

/// `when ? one : other`, without a branch.
inline std::int64_t select(bool when, std::int64_t one, std::int64_t other) {
  return other ^ ((one ^ other) & -std::int64_t{when});
}

/// Fixes the triggers that the tick sees.
inline void sample_triggers(Executor& executor, const AgentView& view, std::int64_t now) {
  for (const TriggerWord& word : view.program.trigger_words) {
    std::uint32_t* cells = view.agent.cells() + word.cell;
    const std::uint32_t fired = cells[1];
    std::uint32_t seen = cells[0] | fired;
    for (std::uint32_t index = word.buffers.begin; index != word.buffers.end; ++index) {
      const Buffer& buffer = view.program.buffers[index];
      std::int64_t& stamp = view.trigger_stamps()[index];
      stamp = select((fired & buffer.mask) != 0, now, stamp);
      seen &= ~(buffer.mask & (0U - std::uint32_t{now - stamp > buffer.limit}));
    }
    cells[0] = seen;
    cells[1] = 0;
  }
  executor.sampled = true;
}

/// For a window whose limit is a parameter.
bool answer_by_parameter(const AgentView& view, const WindowSample& window, std::int64_t stamp);

inline void sample_windows(Executor& executor, const AgentView& view, const WindowGroup& group,
                           std::int64_t now) {
  const ClauseMask clauses = confirm(executor, *group.table, match(*group.table, view.agent) & group.clauses);
  std::uint32_t answers = 0;
  for (const WindowSample& window : group.windows) {
    std::int64_t& kept = *view.agent.at<std::int64_t>(window.stamp);
    const bool truth = (clauses & window.condition) != 0;
    std::int64_t stamp = kept;
    bool answer = false;
    if (window.held) {
      stamp = select(truth, select(stamp == never, now, stamp), never);
      answer = elapsed_since(stamp, now) >= window.limit;
    } else {
      stamp = select((clauses & window.until) != 0, never, select(truth, now, stamp));
      answer =
          static_cast<std::uint64_t>(elapsed_since(stamp, now)) <= static_cast<std::uint64_t>(window.limit);
    }
    kept = stamp;
    if (window.limit_parameter != no_index) [[unlikely]]
      answer = answer_by_parameter(view, window, stamp);
    answers |= window.mask & (0U - std::uint32_t{answer});
  }
  std::uint32_t& word = view.agent.cells()[group.cell];
  word = (word & ~group.answers) | answers;
}

/// Samples the helds of a track's active states.
void sample_helds(Executor& executor, const TrackWork& innermost);

inline void sample_windows(Executor& executor, const AgentView& view, std::int64_t now) {
  const Program& program = view.program;
  for (const WindowGroup& group : program.global_window_groups) sample_windows(executor, view, group, now);
  for (const std::uint16_t track : program.held_tracks) {
    const TrackWork& work = program.track_work[row_of(view.tips()[track])];
    if (!work.helds.empty()) sample_helds(executor, work);
  }
}

/// Clears the triggers that were used, and those that last for one tick.
inline void expire_triggers(Executor& executor, const AgentView& view) {
  const std::uint32_t* used = executor.used_triggers();
  for (const TriggerWord& word : view.program.trigger_words)
    view.agent.cells()[word.cell] &= ~(word.fleeting | *used++);
  executor.sampled = false;
}

}  // namespace flinch::detail
