#pragma once

#include <cstdint>

#include "runtime/executor.hpp"

/// The beginning and the end of a trigger's life.
namespace flinch::detail {

/// Fixes the triggers that the tick sees in one flag word, and returns those that were just fired.
inline std::uint32_t see_triggers(std::uint32_t* word) {
  word[0] |= word[1];
  return std::exchange(word[1], 0);
}

/// Clears the triggers that were used, and those that last for one tick.
inline void expire_triggers(const Executor& executor, Instance& agent, const Program& program) {
  const std::uint32_t* used = executor.used_triggers();
  const auto expire = [&](std::uint32_t cell, std::uint32_t fleeting) {
    agent.cells()[cell] &= ~(fleeting | *used++);
  };
  expire(0, program.trigger_words.front().fleeting);
  if (program.trigger_words.size() == 1) [[likely]]
    return;
  for (const TriggerWord& word : std::span{program.trigger_words}.subspan(1))
    expire(word.cell, word.fleeting);
}

}  // namespace flinch::detail
