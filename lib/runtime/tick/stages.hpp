#pragma once

#include "runtime/executor.hpp"

namespace flinch::detail {

/// Runs a list of stages to its end.
inline void run_stages(const Stage* first, Executor& executor, Instance& agent, ClauseMask word) {
  Stage::Rest rest{first, word};
  do {
    rest = rest.stage->run(rest.stage, executor, agent, rest.word);
  } while (rest.stage != nullptr);
}

}  // namespace flinch::detail
