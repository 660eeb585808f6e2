#include "offline/lower/terms.hpp"

#include <bit>
#include <limits>

#include "program/numbers.hpp"

namespace flinch::detail {
namespace {

using syntax::Comparison;
using Sum = std::vector<Term>;

constexpr std::size_t most_terms = 8;
constexpr std::size_t most_literals = 12;

Sum constant(bool truth) { return truth ? Sum{Term{}} : Sum{}; }
Sum unknown() { return {Term{.exact = false}}; }
Sum only(const Literal& literal) { return {Term{.literals = {literal}}}; }
Sum flag(Cell cell, bool negated) { return only({.negated = negated, .cell = cell}); }

Sum range(const Node& node, bool negated) {
  const bool real = node.type == ParameterType::real;
  Literal literal{.kind = Literal::Kind::range, .cell = node.left.cell, .flip = real ? float_flip : 0};
  const auto key = [&](float value) { return sort_key(std::bit_cast<std::uint32_t>(value), float_flip); };
  constexpr float infinity = std::numeric_limits<float>::infinity();
  literal.low = real ? key(-infinity) : std::numeric_limits<std::int32_t>::min();
  literal.high = real ? key(infinity) : std::numeric_limits<std::int32_t>::max();

  // The keys that equal the literal: two for a float's zero.
  const bool zero = real && (node.right.value & float_flip) == 0;
  const std::int64_t first = zero ? key(-0.0F) : sort_key(node.right.value, literal.flip);
  const std::int64_t last = zero ? key(0.0F) : first;
  switch (node.comparison) {
    case Comparison::less: literal.high = first - 1; break;
    case Comparison::less_equal: literal.high = last; break;
    case Comparison::greater: literal.low = last + 1; break;
    case Comparison::greater_equal: literal.low = first; break;
    case Comparison::equal:
    case Comparison::not_equal:
      literal.low = first;
      literal.high = last;
      break;
  }
  literal.negated = negated != (node.comparison == Comparison::not_equal);
  return literal.low > literal.high ? constant(literal.negated) : only(literal);
}

Sum comparison(const Node& node, bool negated) {
  if (node.right.kind != Operand::Kind::literal || node.left.kind == Operand::Kind::field) return unknown();
  if (node.type != ParameterType::boolean) return range(node, negated);
  const bool wants_set = (node.right.value != 0) == (node.comparison == Comparison::equal);
  return flag(node.left.cell, wants_set == negated);
}

Sum after(const Program& program, const Node& node, bool negated) {
  if (negated || node.interval.parameter != no_index || node.index == no_state) return unknown();
  const std::uint16_t timer = program.states[node.index].timer;
  if (timer == no_state) return unknown();
  return only({.kind = Literal::Kind::timer, .timer = timer, .wait = node.interval.units - time_tolerance});
}

void multiply(Sum& product, const Sum& factor) {
  if (product.size() * factor.size() > most_terms) {
    for (Term& term : product) term.exact = false;
    return;
  }
  Sum result;
  for (const Term& left : product) {
    for (const Term& right : factor) {
      Term& term = result.emplace_back(left);
      term.literals.insert(term.literals.end(), right.literals.begin(), right.literals.end());
      term.exact = left.exact && right.exact && term.literals.size() <= most_literals;
      if (term.literals.size() > most_literals) term.literals.resize(most_literals);
    }
  }
  product = std::move(result);
}

Sum spread(const Program& program, std::uint32_t index, bool negated);

Sum junction(const Program& program, std::uint32_t index, bool negated) {
  const Node& node = program.nodes[index];
  const bool conjunction = (node.kind == Node::Kind::all) != negated;
  Sum result = constant(conjunction);
  for (std::uint32_t operand = index + 1; operand < node.end; operand = program.nodes[operand].end) {
    const Sum part = spread(program, operand, negated);
    if (conjunction) {
      multiply(result, part);
    } else {
      result.insert(result.end(), part.begin(), part.end());
      if (result.size() > most_terms) return unknown();
    }
  }
  return result;
}

Sum spread(const Program& program, std::uint32_t index, bool negated) {
  const Node& node = program.nodes[index];
  switch (node.kind) {
    case Node::Kind::truth:
      if (node.left.kind == Operand::Kind::literal) return constant((node.left.value != 0) != negated);
      return node.left.kind == Operand::Kind::flag ? flag(node.left.cell, negated) : unknown();
    case Node::Kind::trigger: return flag(node.left.cell, negated);
    case Node::Kind::window: return flag(program.windows[node.index].answer, negated);
    case Node::Kind::compare: return comparison(node, negated);
    case Node::Kind::after: return after(program, node, negated);
    case Node::Kind::negation: return spread(program, index + 1, !negated);
    case Node::Kind::all:
    case Node::Kind::any: return junction(program, index, negated);
    case Node::Kind::decision:
    case Node::Kind::in: break;
  }
  return unknown();
}

}  // namespace

std::vector<Term> spread(const Program& program, std::uint32_t condition) {
  return condition == no_index ? constant(true) : spread(program, condition, false);
}

}  // namespace flinch::detail
