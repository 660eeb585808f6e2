#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include <array>
#include "offline/lower/compilation.hpp"

// Lowers conditions to guards, by pushing negations down to the facts and multiplying `&&` out over `||`.
namespace flinch::detail {
namespace {

using syntax::Comparison;

/// A guard has at most this many clauses, so that a window's two fit in one table. What would need more
/// becomes a part, which keeps a guard linear in its condition.
constexpr std::size_t most_clauses = 32;
constexpr std::size_t most_multiplied = 16;

/// A guard being built. No part stands in more than one of its clauses, so each is tested at most once.
struct Sum {
  std::vector<std::vector<Literal>> clauses{};
  bool has_part = false;
};

Sum constant(bool truth) { return truth ? Sum{.clauses = {{}}} : Sum{}; }

class GuardLowerer {
 public:
  explicit GuardLowerer(Compilation& unit) : unit_(unit), program_(unit.program) {}

  void lower_all() {
    const std::uint32_t always = store(constant(true));
    const std::uint32_t impossible = store(constant(false));
    const auto guard_of = [&](std::uint32_t node, std::uint32_t absent, bool uses) {
      return node == no_index ? absent : store(lower(node, false, uses));
    };
    for (Window& window : program_.windows) {
      Sum condition = lower(window.condition, false, false);
      // A held inside a `within` is sampled even while its source is inactive, and is false then.
      if (window.global && window.source != no_state) multiply(condition, active(window.source, false));
      window.guard = store(std::move(condition));
      window.until_guard = guard_of(window.until, impossible, false);
    }
    for (ReactionRecord& reaction : program_.reactions)
      reaction.guard = guard_of(reaction.condition, always, true);
    for (StateRecord& state : program_.states) state.lock_guard = guard_of(state.lock, no_index, false);
    for (Op& op : program_.ops) op.guard = guard_of(op.condition, no_index, false);
    std::uint32_t latest = no_index;
    for (Transition& transition : program_.transitions) {
      delivering_ = transition.message != no_index;
      transition.guard = latest =
          transition.is_later_option() ? latest : guard_of(transition.condition, always, true);
    }
  }

 private:
  /// `uses` is whether a trigger here can be used: no `!` or window stands around it.
  Sum lower(std::uint32_t index, bool negated, bool uses) {
    const Node& node = program_.nodes[index];
    switch (node.kind) {
      case Node::Kind::truth: return truth(node.left, negated);
      case Node::Kind::trigger:
        return only({.kind = Fact::Kind::trigger, .cell = node.left.cell, .index = node.left.value}, negated,
                    uses);
      case Node::Kind::decision: return only({.kind = Fact::Kind::decision, .index = node.index}, negated);
      case Node::Kind::compare:
        if (node.type == ParameterType::id) return same_id(node, negated);
        if (const Operand* number = bounded_both_ways(node)) return within_bounds(node, *number, negated);
        return node.type == ParameterType::boolean ? same_truth(node, negated) : compare(node, negated);
      case Node::Kind::negation: return lower(index + 1, !negated, false);
      case Node::Kind::in: return active(node.index, negated);
      case Node::Kind::after:
        return only({.kind = Fact::Kind::timer, .index = node.index, .interval = node.interval}, negated);
      case Node::Kind::every:
        return only({.kind = Fact::Kind::beat, .index = node.index, .interval = node.interval}, negated);
      case Node::Kind::window: return window(node.index, negated);
      case Node::Kind::playback: return playback(program_.play_terms[node.index], negated);
      case Node::Kind::input:
      case Node::Kind::all:
      case Node::Kind::any: break;
    }
    const bool conjunction = (node.kind == Node::Kind::all) != negated;
    Sum result = constant(conjunction);
    for (std::uint32_t operand = index + 1; operand < node.end; operand = program_.nodes[operand].end)
      join(result, lower(operand, negated, uses), conjunction);
    return narrowed(std::move(result));
  }

  void join(Sum& sum, Sum other, bool conjunction) {
    conjunction ? multiply(sum, std::move(other)) : add(sum, std::move(other));
  }

  Sum narrowed(Sum sum) { return sum.clauses.size() > most_clauses ? part(std::move(sum)) : sum; }

  /// A message may come between two samples, so there a `within` also looks at the present.
  Sum window(std::uint32_t index, bool negated) {
    const Window& record = program_.windows[index];
    Sum result = only({.kind = Fact::Kind::window, .cell = record.answer, .index = index}, negated);
    if (record.held || !delivering_) return result;
    Sum now = lower(record.condition, negated, false);
    if (record.until != no_index) join(now, lower(record.until, !negated, false), !negated);
    join(result, narrowed(std::move(now)), negated);
    return narrowed(std::move(result));
  }

  Sum playback(const PlayTerm& term, bool negated) {
    Sum result = constant(negated);
    for (const std::uint32_t answer : program_.lists[term.answers])
      join(
          result,
          only({.kind = Fact::Kind::answer, .cell = program_.answers[answer].cell, .index = answer}, negated),
          negated);
    if (term.named != no_state) join(result, active(term.named, negated), !negated);
    return narrowed(std::move(result));
  }

  Sum truth(const Operand& operand, bool negated) {
    if (operand.kind == Operand::Kind::literal) return constant((operand.value != 0) != negated);
    if (operand.kind == Operand::Kind::flag)
      return only({.kind = Fact::Kind::flag, .cell = operand.cell, .index = operand.value}, negated);
    return only({.kind = Fact::Kind::compare, .type = ParameterType::integer, .left = operand}, !negated);
  }

  Sum same_truth(const Node& node, bool negated) {
    const bool differ = (node.comparison == Comparison::not_equal) != negated;
    Sum result;
    for (const bool left_negated : {false, true}) {
      Sum both = truth(node.left, left_negated);
      multiply(both, truth(node.right, left_negated != differ));
      add(result, std::move(both));
    }
    return result;
  }

  Sum same_id(const Node& node, bool negated) {
    Node upper = node;
    upper.left = node.left.upper_half();
    upper.right = node.right.upper_half();
    Sum result = compare(node, negated);
    join(result, compare(upper, negated), (node.comparison == Comparison::equal) != negated);
    return result;
  }

  /// The float parameter of `abs(x) < 1` and the like.
  [[nodiscard]] const Operand* bounded_both_ways(const Node& node) const {
    using enum Instruction::Code;
    if (node.left.kind != Operand::Kind::expression || node.right.kind != Operand::Kind::literal ||
        node.comparison >= Comparison::equal)
      return nullptr;
    const auto code = program_.instructions[program_.expressions[node.left.value]];
    const bool is_abs = std::ranges::equal(code, std::array{load, abs, unify_nan}, {}, &Instruction::code);
    return is_abs && code.front().operand.kind == Operand::Kind::number ? &code.front().operand : nullptr;
  }

  /// As two thresholds, which cost far less than an expression.
  Sum within_bounds(Node node, const Operand& number, bool negated) {
    const bool is_between = node.comparison == Comparison::less || node.comparison == Comparison::less_equal;
    node.left = number;
    Sum result = compare(node, negated);
    node.comparison = syntax::mirror(node.comparison);
    node.right.value = apply<Instruction::Code::negate>(node.right.value, 0, 0, 0);
    join(result, compare(node, negated), is_between != negated);
    return result;
  }

  /// With NaN, `x >= 1` is not the negation of `x < 1`, so only ints share those facts.
  Sum compare(const Node& node, bool negated) {
    const bool simple = node.left.kind == Operand::Kind::number && node.right.kind == Operand::Kind::literal;
    const bool whole = node.type != ParameterType::real;
    Fact fact{.kind = simple ? Fact::Kind::threshold : Fact::Kind::compare,
              .comparison = node.comparison,
              .type = whole ? ParameterType::integer : ParameterType::real,
              .left = node.left,
              .right = node.right};
    if (node.comparison == Comparison::not_equal) fact.comparison = Comparison::equal;
    if (whole && node.comparison == Comparison::less_equal) fact.comparison = Comparison::greater;
    if (whole && node.comparison == Comparison::greater_equal) fact.comparison = Comparison::less;
    return only(fact, negated != (fact.comparison != node.comparison));
  }

  Sum active(std::uint32_t state, bool negated) {
    const auto [entry, is_new] = unit_.active_cells.try_emplace(static_cast<StateIndex>(state));
    if (is_new)
      entry->second = program_.active_cells.emplace_back(unit_.cells.allocate(ParameterType::boolean));
    return only({.kind = Fact::Kind::active, .cell = entry->second, .index = state}, negated);
  }

  Sum only(const Fact& fact, bool negated, bool uses = false) {
    const auto [entry, is_new] = facts_.try_emplace(
        {fact.kind, fact.comparison, fact.type, fact.index, fact.left.is_upper, fact.left.kind,
         fact.left.value, fact.right.kind, fact.right.value, fact.interval.units, fact.interval.parameter},
        program_.facts.count());
    if (is_new) program_.facts.push_back(fact);
    return {.clauses = {{Literal{entry->second, negated, uses}}}, .has_part = fact.kind == Fact::Kind::part};
  }

  Sum part(Sum sum) {
    const std::uint32_t guard = store(std::move(sum));
    return only({.kind = Fact::Kind::part, .index = guard}, false, program_.guards[guard].uses != 0);
  }

  static void add(Sum& sum, Sum other) {
    std::move(other.clauses.begin(), other.clauses.end(), std::back_inserter(sum.clauses));
    sum.has_part |= other.has_part;
  }

  void multiply(Sum& product, Sum factor) {
    const auto would_repeat_part = [](const Sum& one, const Sum& other) {
      return one.has_part && other.clauses.size() > 1;
    };
    if (product.clauses.size() * factor.clauses.size() > most_multiplied ||
        would_repeat_part(product, factor) || would_repeat_part(factor, product)) {
      if (product.clauses.size() > 1) product = part(std::move(product));
      if (factor.clauses.size() > 1) factor = part(std::move(factor));
    }
    std::vector<std::vector<Literal>> result;
    for (std::vector<Literal>& left : product.clauses) {
      for (const std::vector<Literal>& right : factor.clauses) {
        // Taking the last copy keeps a long chain of `&&` linear.
        result.push_back(&right == &factor.clauses.back() ? std::exchange(left, {}) : left);
        result.back().insert(result.back().end(), right.begin(), right.end());
      }
    }
    product = {std::move(result), product.has_part || factor.has_part};
  }

  std::uint32_t store(Sum sum) {
    Guard guard{.clauses = {program_.clauses.count(), program_.clauses.count()}};
    const auto fact_of = [&](const Literal& literal) -> const Fact& { return program_.facts[literal.fact]; };
    for (std::vector<Literal>& literals : sum.clauses) {
      std::stable_sort(literals.begin(), literals.end(),
                       [&](const Literal& a, const Literal& b) { return fact_of(a).kind < fact_of(b).kind; });
      Clause clause{.literals = program_.literals.append(literals)};
      clause.untabled = clause.literals.begin;
      for (const Literal& literal : literals) {
        const Fact& fact = fact_of(literal);
        if (fact.is_tabled()) ++clause.untabled;
        if (!literal.uses) continue;
        const bool is_part = fact.kind == Fact::Kind::part;
        guard.uses += is_part ? program_.guards[fact.index].uses : 1;
        guard.uses_lasting |=
            is_part ? program_.guards[fact.index].uses_lasting : program_.parameters[fact.index].lasts();
      }
      program_.clauses.push_back(clause);
      ++guard.clauses.end;
    }
    program_.guards.push_back(guard);
    return program_.guards.count() - 1;
  }

  using FactKey = std::tuple<Fact::Kind, Comparison, ParameterType, std::uint32_t, bool, Operand::Kind,
                             std::uint32_t, Operand::Kind, std::uint32_t, std::int64_t, std::uint32_t>;

  Compilation& unit_;
  Program& program_;
  std::map<FactKey, std::uint32_t> facts_;
  /// Whether the guard at hand is tested while a message is delivered.
  bool delivering_ = false;
};

}  // namespace

void lower_guards(Compilation& unit) { GuardLowerer{unit}.lower_all(); }

}  // namespace flinch::detail
