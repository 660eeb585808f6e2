#pragma once

#include <cstdint>

#include "runtime/tick/match.hpp"

/// The first and last steps of a tick: what it sees of triggers and windows, and what is left after it.
/// Values that change from tick to tick are combined with masks, since a branch on them would be
/// mispredicted.
namespace flinch::detail {

/// `test != 0 ? one : other`, without a branch.
inline std::int64_t select(std::uint64_t test, std::int64_t one, std::int64_t other) {
#if defined(__GNUC__) && defined(__x86_64__)
  // Written any other way, GCC makes either a branch or six instructions of it.
  asm("test %1, %1\n\tcmovne %2, %0" : "+r"(other) : "r"(test), "r"(one) : "cc");
  return other;
#else
  return test != 0 ? one : other;
#endif
}

/// All ones if `one < other`, and else zero.
inline std::uint32_t mask_if_below(std::uint64_t one, std::uint64_t other) {
  return 0U - std::uint32_t{one < other};
}

/// These tell the observers, and clear each trigger as they do.
void announce_lapsed_buffers(Executor& executor);
void announce_expired_triggers(Executor& executor);

/// Fixes the triggers that the tick sees in one flag word, and returns those that were just fired.
inline std::uint32_t see_triggers(std::uint32_t* word) {
  word[0] |= word[1];
  return std::exchange(word[1], 0);
}

template <std::size_t Count>
void lapse_buffers(const TriggerWord& word, Instance& agent, std::uint32_t fired) {
  const std::int64_t now = agent.clock;
  std::uint32_t lapsed = 0;
  for (const Buffer& buffer : counted<Count>(word.buffers)) {
    std::int64_t& stamp = *agent.at<std::int64_t>(buffer.stamp);
    stamp = select(fired & buffer.mask, now, stamp);
    lapsed |=
        mask_if_below(static_cast<std::uint64_t>(buffer.limit), static_cast<std::uint64_t>(now - stamp)) &
        buffer.mask;
  }
  agent.cells()[word.cell] &= ~lapsed;
}

/// Of a window whose limit is a parameter.
bool answer_by_parameter(Instance& agent, const WindowSample& window, bool held);

template <std::size_t Count, bool Held, bool ByParameter>
void sample_windows(const WindowGroup& group, Instance& agent, ClauseMask clauses) {
  const std::int64_t now = agent.clock;
  std::uint32_t misses = 0;
  for (const WindowSample& window : counted<Count>(group.windows)) {
    std::int64_t& stamp = *agent.at<std::int64_t>(window.stamp);
    if constexpr (Held) {
      // As an unsigned number, `never` is later than any time.
      const auto since = std::min(static_cast<std::uint64_t>(stamp), static_cast<std::uint64_t>(now));
      stamp = select(clauses & window.condition, static_cast<std::int64_t>(since), never);
    } else {
      stamp = select(clauses & window.until, never, select(clauses & window.condition, now, stamp));
    }
    const std::int64_t elapsed = elapsed_since(stamp, now);
    if constexpr (ByParameter) {
      misses |= answer_by_parameter(agent, window, Held) ? 0 : window.mask;
    } else if constexpr (Held) {
      misses |= (0U - std::uint32_t{elapsed < window.limit}) & window.mask;
    } else {
      misses |= mask_if_below(static_cast<std::uint64_t>(window.limit), static_cast<std::uint64_t>(elapsed)) &
                window.mask;
    }
  }
  std::uint32_t& word = agent.cells()[group.cell];
  word = (word | group.answers) ^ misses;
}

/// Clears the triggers that were used, and those that last for one tick.
inline void expire_triggers(Executor& executor) {
  const std::uint32_t* used = executor.used_triggers();
  std::uint32_t* cells = executor.agent().cells();
  const auto& words = executor.program.trigger_words;
  auto word = words.begin();
  do {
    cells[word->cell] &= ~(word->fleeting | *used++);
  } while (++word != words.end());
  executor.sampled = false;
}

}  // namespace flinch::detail
