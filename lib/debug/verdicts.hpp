#pragma once

#include <cstdint>

#include "debug/trial_index.hpp"
#include "flinch/explain.hpp"

namespace flinch::detail {

[[nodiscard]] TransitionId transition_id(const Program& program, std::uint32_t transition);
[[nodiscard]] Explanation explain_reaction(const Program& program, const TickRecord& record,
                                           std::uint32_t reaction);
[[nodiscard]] Explanation explain_transition(const TrialIndex& trials, std::uint32_t transition);

}  // namespace flinch::detail
