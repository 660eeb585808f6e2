#include "crowd/conditions.hpp"

#include <utility>

#include "program/numbers.hpp"

namespace flinch::detail::crowd {
namespace {

using Relation = Comparison::Relation;

/// The relation to work out, and whether to negate it. Floats need more of them, because of NaN.
std::pair<Relation, bool> relation_for(syntax::Comparison comparison, bool real) {
  switch (comparison) {
    case syntax::Comparison::less: return {Relation::less, false};
    case syntax::Comparison::less_equal: return {real ? Relation::less_equal : Relation::greater, !real};
    case syntax::Comparison::greater: return {Relation::greater, false};
    case syntax::Comparison::greater_equal: return {real ? Relation::greater_equal : Relation::less, !real};
    case syntax::Comparison::equal: return {Relation::equal, false};
    case syntax::Comparison::not_equal: break;
  }
  return {Relation::equal, true};
}

}  // namespace

ConditionPlanner::ConditionPlanner(Columns& columns, BlockPacker& packer)
    : columns_(columns), program_(columns.program), packer_(packer), readers_(columns.parameters.size()) {}

Condition ConditionPlanner::add(std::uint32_t node) {
  condition_ = {};
  condition_.tests.begin = columns_.tests.count();
  if (node != no_index) emit(node, false, true);
  condition_.tests.end = columns_.tests.count();
  return condition_;
}

std::uint32_t ConditionPlanner::timing(std::uint32_t stamp, Interval interval, bool at_most) {
  Timing timing{.stamp = stamp, .at_most = at_most};
  if (interval.parameter != no_index) {
    timing.seconds = columns_.parameters[interval.parameter].value;
  } else {
    timing.bound = at_most ? interval.units + time_tolerance + 1 : interval.units - time_tolerance;
  }
  const auto [entry, is_new] =
      timings_.try_emplace({stamp, at_most, timing.seconds, timing.bound}, columns_.timings.count());
  if (is_new) columns_.timings.push_back(timing);
  return entry->second;
}

void ConditionPlanner::finish() {
  for (std::size_t parameter = 0; parameter < readers_.size(); ++parameter) {
    const std::uint32_t begin = columns_.lists.count();
    columns_.lists.insert(columns_.lists.end(), readers_[parameter].begin(), readers_[parameter].end());
    columns_.parameters[parameter].comparisons = {begin, columns_.lists.count()};
  }
}

template <class Fill>
void ConditionPlanner::enclose(Test::Kind kind, const Fill& fill) {
  const std::size_t opening = columns_.tests.size();
  columns_.tests.push_back({.kind = kind});
  fill();
  columns_.tests[opening].index = columns_.tests.count();
}

void ConditionPlanner::emit(std::uint32_t index, bool negated, bool usable) {
  const Node& node = program_.nodes[index];
  switch (node.kind) {
    case Node::Kind::truth: return emit_truth(node.left, negated);
    case Node::Kind::trigger: return emit_trigger(columns_.parameters[node.left.value], negated, usable);
    case Node::Kind::decision: condition_.has_decision = true; return;
    case Node::Kind::compare:
      return node.type == ParameterType::boolean ? emit_same_bools(node, negated)
                                                 : emit_comparison(node, negated);
    case Node::Kind::negation: return emit(index + 1, !negated, false);
    case Node::Kind::all:
    case Node::Kind::any: return emit_group(index, negated, usable);
    case Node::Kind::in: return emit_plane(columns_.states[node.index].active, negated);
    case Node::Kind::window: return emit_plane(columns_.windows[node.index].next_answer, negated);
    case Node::Kind::after: break;
  }
  const std::uint32_t stamp =
      node.index == no_state ? Columns::origin : Columns::timer_stamp(program_.states[node.index]);
  columns_.tests.push_back(
      {.kind = Test::Kind::timing, .negated = negated, .index = timing(stamp, node.interval, false)});
}

void ConditionPlanner::emit_group(std::uint32_t index, bool negated, bool usable) {
  const Node& node = program_.nodes[index];
  const auto for_each_operand = [&](const auto& visit) {
    for (std::uint32_t operand = index + 1; operand < node.end; operand = program_.nodes[operand].end) {
      visit(operand);
    }
  };
  if ((node.kind == Node::Kind::all) != negated) {
    return for_each_operand([&](std::uint32_t operand) { emit(operand, negated, usable); });
  }
  enclose(Test::Kind::any, [&] {
    for_each_operand(
        [&](std::uint32_t operand) { enclose(Test::Kind::all, [&] { emit(operand, negated, usable); }); });
  });
}

void ConditionPlanner::emit_truth(const Operand& operand, bool negated) {
  if (operand.kind == Operand::Kind::flag)
    return emit_plane(columns_.parameters[operand.value].value, negated);
  if ((operand.value != 0) == negated) emit_plane(columns_.layout.nobody, false);
}

void ConditionPlanner::emit_trigger(const ParameterPlan& trigger, bool negated, bool usable) {
  // One that lasts a single tick is seen exactly while it waits, and is cleared whether used or not.
  if (trigger.kept == 0) return emit_plane(trigger.value, negated);
  columns_.tests.push_back(
      {.negated = negated, .plane = trigger.sampled, .index = usable ? trigger.used : 0});
  condition_.uses_trigger |= usable;
}

void ConditionPlanner::emit_same_bools(const Node& node, bool negated) {
  const bool differ = (node.comparison == syntax::Comparison::not_equal) != negated;
  if (node.right.kind == Operand::Kind::literal)
    return emit_truth(node.left, (node.right.value != 0) == differ);
  enclose(Test::Kind::any, [&] {
    for (const bool left_is_false : {false, true}) {
      enclose(Test::Kind::all, [&] {
        emit_truth(node.left, left_is_false);
        emit_truth(node.right, left_is_false != differ);
      });
    }
  });
}

void ConditionPlanner::emit_comparison(const Node& node, bool negated) {
  const bool is_literal = node.right.kind == Operand::Kind::literal;
  const bool real = node.type == ParameterType::real;
  const auto [relation, opposite] = relation_for(node.comparison, real);
  Comparison comparison{.left = columns_.parameters[node.left.value].value,
                        .right = is_literal ? 0 : columns_.parameters[node.right.value].value,
                        .literal = is_literal ? node.right.value : 0,
                        .relation = relation,
                        .real = real};
  const auto [entry, is_new] = comparisons_.try_emplace(
      {comparison.left, comparison.right, comparison.literal, relation}, columns_.comparisons.count());
  const std::uint32_t index = entry->second;
  if (is_new) {
    comparison.plane = packer_.planes();
    columns_.comparisons.push_back(comparison);
    readers_[node.left.value].push_back(index);
    if (!is_literal) readers_[node.right.value].push_back(index);
  }
  columns_.tests.push_back(
      {Test::Kind::comparison, negated != opposite, columns_.comparisons[index].plane, index});
}

void ConditionPlanner::emit_plane(Plane plane, bool negated) {
  columns_.tests.push_back({.negated = negated, .plane = plane});
}

}  // namespace flinch::detail::crowd
