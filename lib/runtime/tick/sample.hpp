#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include "runtime/coroutines/tasks.hpp"
#include "runtime/playback/playback.hpp"
#include "runtime/tick/guards.hpp"
#include "runtime/tick/select.hpp"
#include "runtime/tick/triggers.hpp"

/// The stages of Sample. Stamps and flag words are given as offsets into the agent's block, and limits in
/// clock units with their tolerance.
namespace flinch::detail::stages {

/// For coroutines that wait for the next tick.
struct CountTick {
  ClauseMask operator()(Executor& /*executor*/, Instance& agent, ClauseMask matched) const {
    ++tasks_of(agent).tick;
    return matched;
  }
};

struct AdvancePlayback {
  ClauseMask operator()(Executor& executor, Instance& /*agent*/, ClauseMask matched) const {
    advance_playback(executor);
    return matched;
  }
};

/// A change in this tick may release a deferred message.
struct WatchWaiting {
  ClauseMask operator()(Executor& executor, Instance& /*agent*/, ClauseMask matched) const {
    executor.alert = executor.alert || executor.view().waiting().size() != 0;
    return matched;
  }
};

/// For a flag word but the first. In place of a match it hands on the triggers that were just fired.
struct SeeTriggers {
  ClauseMask operator()(Executor& /*executor*/, Instance& agent, ClauseMask /*matched*/) const {
    return see_triggers(agent.at<std::uint32_t>(word));
  }

  std::uint32_t word;
};

/// Stamps the buffered triggers that were just fired, and clears those that have waited too long.
template <std::size_t Count>
struct LapseBuffers {
  ClauseMask operator()(Executor& /*executor*/, Instance& agent, ClauseMask fired) const {
    const std::int64_t now = agent.clock;
    std::size_t lapsed = 0;
    for (const Buffer& buffer : buffers) {
      std::int64_t& stamp = *agent.at<std::int64_t>(buffer.stamp);
      lapsed = append_is_below(lapsed, buffer.limit, now - stamp);
      stamp = select_if_any(static_cast<std::uint32_t>(fired), buffer.mask, now, stamp);
    }
    *agent.at<std::uint32_t>(word) &= kept[lapsed] | static_cast<std::uint32_t>(fired);
    return fired;
  }

  std::uint32_t word = 0;
  std::array<Buffer, Count> buffers{};
  /// By the buffers that have run out, the first being the highest bit.
  std::array<std::uint32_t, 1U << Count> kept{};
};

/// A window's stamp after a sample, given which clauses matched.
template <WindowKind Kind>
std::int64_t next_stamp(std::int64_t stamp, std::int64_t now, ClauseMask matched, const ClauseMask& condition,
                        const ClauseMask& until) {
  if constexpr (Kind == WindowKind::held) {
    return select_if_any(matched, condition, is_below(stamp, now) ? stamp : now, never);
  } else {
    stamp = select_if_any(matched, condition, now, stamp);
    return Kind == WindowKind::within ? stamp : select_if_any(matched, until, never, stamp);
  }
}

/// Samples windows of one kind that do not read each other, and whose answers share a flag word.
template <WindowKind Kind, std::size_t Count>
struct SampleWindows {
  struct Item {
    ClauseMask condition = 0;
    ClauseMask until = 0;
    /// The shortest time for which a `held` is true, and a `within` false.
    std::int64_t bound = 0;
    std::uint32_t stamp = 0;
  };

  ClauseMask operator()(Executor& /*executor*/, Instance& agent, ClauseMask matched) const {
    const std::int64_t now = agent.clock;
    std::size_t answers = 0;
    for (const Item& window : windows) {
      std::int64_t& stamp = *agent.at<std::int64_t>(window.stamp);
      stamp = next_stamp<Kind>(stamp, now, matched, window.condition, window.until);
      const std::int64_t elapsed = elapsed_since(stamp, now);
      answers = Kind == WindowKind::held ? 2 * answers + (elapsed >= window.bound)
                                         : append_is_below(answers, elapsed, window.bound);
    }
    std::uint32_t& flags = *agent.at<std::uint32_t>(word);
    flags = (flags & other_flags) | answer_flags[answers];
    return matched & kept[answers];
  }

  std::uint32_t word = 0;
  std::uint32_t other_flags = ~0U;
  std::array<Item, Count> windows{};
  /// By the answers, the first window's being the highest bit.
  std::array<ClauseMask, 1U << Count> kept{};
  std::array<std::uint32_t, 1U << Count> answer_flags{};
};

/// Samples a window whose guards are in no table.
struct SampleWindow {
  ClauseMask operator()(Executor& executor, Instance& agent, ClauseMask matched) const {
    const AgentView view = executor.view();
    const Window& window = view.program.windows[index];
    executor.owner = window.source;
    // Two clauses stand for its two guards.
    const ClauseMask truths = holds(executor, view.program.guards[window.until_guard]) ? 2
                              : holds(executor, view.program.guards[window.guard])     ? 1
                                                                                       : 0;
    std::int64_t& stamp = view.window_stamps()[index];
    stamp = (window.held ? next_stamp<WindowKind::held>
                         : next_stamp<WindowKind::within_until>)(stamp, agent.clock, truths, 1, 2);
    const auto limit = view.limit(window.interval);
    const bool answer =
        stamp != never && limit && (window.held ? at_least : at_most)(agent.clock - stamp, *limit);
    view.set_flag(window.answer, answer);
    return matched & ~view.program.window_rows[index].ruled_out[answer ? 1 : 0];
  }

  std::uint32_t index;
};

}  // namespace flinch::detail::stages
