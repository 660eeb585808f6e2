#include "runtime/tick/guards.hpp"

#include <algorithm>
#include <bit>

#include "runtime/tick/match.hpp"

namespace flinch::detail {
namespace {

inline bool all_hold(Executor& executor, Range literals) {
  const Program& program = executor.program;
  for (const Literal& literal : program.literals[literals]) {
    if (holds(executor, program.facts[literal.fact]) == literal.negated) return false;
  }
  return true;
}

}  // namespace

bool holds(Executor& executor, const Fact& fact) {
  const AgentView view = executor.view();
  if (fact.kind == Fact::Kind::decision) return holds(executor, Question{view.program, fact.index});
  if (fact.kind == Fact::Kind::timer || fact.kind == Fact::Kind::beat) {
    const auto limit = view.limit(fact.interval);
    const std::int64_t age = view.time_in(static_cast<StateIndex>(fact.index));
    if (fact.kind == Fact::Kind::timer) return limit && at_least(age, *limit);
    return limit && !executor.in_later_round && beats(age, executor.elapsed().units(), *limit);
  }
  if (fact.kind == Fact::Kind::part) return holds(executor, view.program.guards[fact.index]);
  if (fact.kind == Fact::Kind::threshold || fact.kind == Fact::Kind::compare) {
    return compare_bits(fact.type, view.bits(fact.left, executor.fields), fact.comparison,
                        view.bits(fact.right, executor.fields));
  }
  return view.flag(fact.cell) && (fact.kind != Fact::Kind::trigger || executor.sees_triggers());
}

void forget_answers(Executor& executor) {
  const Program& program = executor.program;
  std::fill_n(executor.work<std::uint32_t>(program.layout.work.asked),
              2 * words_for(program.decisions.size()), 0U);
}

bool holds(Executor& executor, const Clause& clause) { return all_hold(executor, clause.literals); }

bool holds(Executor& executor, const Guard& guard) {
  for (const Clause& clause : executor.program.clauses[guard.clauses]) {
    if (holds(executor, clause)) return true;
  }
  return false;
}

bool test_unconfirmed(Executor& executor, const GuardTable& table, ClauseMask clauses) {
  const Program& program = executor.program;
  for (; clauses != 0; clauses &= clauses - 1) {
    const TableRow& row =
        program.table_rows[table.first_row + static_cast<unsigned>(std::countr_zero(clauses))];
    executor.owner = row.state;
    if (all_hold(executor, row.untabled)) return true;
  }
  return false;
}

}  // namespace flinch::detail
