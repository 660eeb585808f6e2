#pragma once

#include <cstdint>
#include <optional>

#include "runtime/executor.hpp"

/// Guards, literal by literal.
namespace flinch::detail {

/// Forgets what decisions answered.
void forget_answers(Executor& executor);

/// A decision is asked at most once a round, on behalf of `Call::owner`.
[[nodiscard]] bool holds(Executor& executor, const Clause& clause);
[[nodiscard]] bool holds(Executor& executor, const Guard& guard);

/// Calls `use(parameter)` for each trigger that helps `guard`, which holds, to hold.
template <class Use>
void for_each_used_trigger(Executor& executor, const Guard& guard, const Use& use) {
  const Program& program = executor.program;
  for (const Clause& clause : program.clauses[guard.clauses]) {
    bool known = guard.clauses.size() == 1;
    for (const Literal& literal : program.literals[clause.literals]) {
      if (!literal.uses) continue;
      if (!std::exchange(known, true) && !holds(executor, clause)) break;
      const Fact& fact = program.facts[literal.fact];
      if (fact.kind == Fact::Kind::part) {
        for_each_used_trigger(executor, program.guards[fact.index], use);
      } else {
        use(fact.index);
      }
    }
  }
}

inline void mark_used(Executor& executor, std::uint32_t trigger) {
  const ParameterRecord& record = executor.program.parameters[trigger];
  executor.used_triggers()[record.trigger_word] |= record.cell.mask();
}

}  // namespace flinch::detail
