#pragma once

#include <cstdint>
#include <optional>

#include "runtime/executor.hpp"

/// Guards, literal by literal.
namespace flinch::detail {

/// Forgets what decisions answered.
void forget_answers(Executor& executor);

/// A decision, and where a round keeps its answer.
struct Question {
  Question(const Program& program, std::uint32_t index)
      : decision(program.decisions[index]),
        asked(program.layout.work.asked + index / 32 * 4),
        answers(program.layout.work.answers + index / 32 * 4),
        bit(1U << index % 32) {}

  DecisionRecord decision;
  std::uint32_t asked;
  std::uint32_t answers;
  std::uint32_t bit;
};

/// A decision is asked at most once a round, on behalf of `Call::owner`.
[[nodiscard]] inline bool holds(Executor& executor, const Question& question) {
  if ((*executor.work<std::uint32_t>(question.asked) & question.bit) != 0)
    return (*executor.work<std::uint32_t>(question.answers) & question.bit) != 0;
  const bool answer = question.decision.code.test(question.decision.target, executor.context, executor);
  *executor.work<std::uint32_t>(question.asked) |= question.bit;
  *executor.work<std::uint32_t>(question.answers) |= answer ? question.bit : 0;
  return answer;
}
[[nodiscard]] bool holds(Executor& executor, const Fact& fact);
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
