#pragma once

#include <cstdint>

#include "flinch/explain.hpp"
#include "runtime/explain/tick_record.hpp"

namespace flinch::detail {

[[nodiscard]] TransitionId transition_id(const Tables& tables, std::uint32_t rule);
/// Null if the rule was not tried.
[[nodiscard]] const Trial* find_trial(const TickRecord& record, std::uint32_t rule);

[[nodiscard]] Explanation explain_reaction(const Tables& tables, const TickRecord& record,
                                           std::uint32_t reaction);
[[nodiscard]] Explanation explain_rule(const Tables& tables, const TickRecord& record, std::uint32_t rule);

}  // namespace flinch::detail
