#include "runtime/tick/evaluate.hpp"

#include <algorithm>

#include "program/numbers.hpp"

namespace flinch::detail {
namespace {

std::optional<bool> known_answer(Engine& engine, std::uint32_t decision) {
  const WorkLayout& work = engine.program().block.work;
  const auto bit = [&](std::uint32_t words) {
    return (engine.work<std::uint32_t>(words)[decision / 32] >> (decision % 32) & 1U) != 0;
  };
  return bit(work.asked) ? std::optional{bit(work.answers)} : std::nullopt;
}

bool ask(Engine& engine, std::uint32_t decision) {
  if (const auto known = known_answer(engine, decision)) return *known;
  const Program& program = engine.program();
  const DecisionRecord& record = program.decisions[decision];
  const bool answer = record.test != nullptr && record.test(record.target, engine.context, engine);
  test_and_set(engine.work<std::uint32_t>(program.block.work.asked), decision);
  if (answer) test_and_set(engine.work<std::uint32_t>(program.block.work.answers), decision);
  return answer;
}

}  // namespace

void begin_round(Engine& engine) {
  const Program& program = engine.program();
  if (program.decisions.empty()) return;
  std::fill_n(engine.work<std::uint32_t>(program.block.work.asked), words_for(program.decisions.size()), 0U);
  std::fill_n(engine.work<std::uint32_t>(program.block.work.answers), words_for(program.decisions.size()),
              0U);
}

std::uint32_t read(Engine& engine, const Operand& operand) {
  switch (operand.kind) {
    case Operand::Kind::number: return engine.agent().cells()[operand.cell.index];
    case Operand::Kind::flag: return engine.view().flag(operand.cell) ? 1 : 0;
    case Operand::Kind::field: {
      const std::uint32_t* fields = engine.progress().fields;
      return fields != nullptr ? fields[operand.value] : 0;
    }
    case Operand::Kind::literal: break;
  }
  return operand.value;
}

std::optional<std::int64_t> limit_of(const Instance& agent, const Interval& interval) {
  if (interval.parameter == no_index) return interval.units;
  return limit_from_bits(agent.cells()[program_of(agent).parameters[interval.parameter].cell.index]);
}

bool evaluate(Engine& engine, std::uint32_t index) {
  if (index == no_index) return true;
  const AgentView view = engine.view();
  const Node& node = view.program.nodes[index];
  switch (node.kind) {
    case Node::Kind::truth: return read(engine, node.left) != 0;
    case Node::Kind::trigger: return engine.sees_triggers() && view.flag(node.left.cell);
    case Node::Kind::decision: return ask(engine, node.index);
    case Node::Kind::compare:
      return compare_bits(node.type, read(engine, node.left), node.comparison, read(engine, node.right));
    case Node::Kind::negation: return !evaluate(engine, index + 1);
    case Node::Kind::in: return view.is_active(static_cast<StateIndex>(node.index));
    case Node::Kind::window: return view.flag(view.program.windows[node.index].answer);
    case Node::Kind::after: {
      const auto limit = limit_of(view.agent, node.interval);
      return limit && at_least(view.time_in(static_cast<StateIndex>(node.index)), *limit);
    }
    case Node::Kind::all:
    case Node::Kind::any: break;
  }
  const bool decisive = node.kind == Node::Kind::any;
  for (std::uint32_t operand = index + 1; operand < node.end; operand = view.program.nodes[operand].end) {
    if (evaluate(engine, operand) == decisive) return decisive;
  }
  return !decisive;
}

std::optional<bool> recall(Engine& engine, std::uint32_t index) {
  if (index == no_index) return true;
  const auto& nodes = engine.program().nodes;
  const Node& node = nodes[index];
  if (node.kind == Node::Kind::decision) return known_answer(engine, node.index);
  if (node.kind == Node::Kind::negation) {
    const auto operand = recall(engine, index + 1);
    return operand ? std::optional{!*operand} : std::nullopt;
  }
  if (node.kind != Node::Kind::all && node.kind != Node::Kind::any) return evaluate(engine, index);
  const bool decisive = node.kind == Node::Kind::any;
  bool certain = true;
  for (std::uint32_t operand = index + 1; operand < node.end; operand = nodes[operand].end) {
    const auto truth = recall(engine, operand);
    if (truth == decisive) return decisive;
    certain = certain && truth.has_value();
  }
  return certain ? std::optional{!decisive} : std::nullopt;
}

}  // namespace flinch::detail
