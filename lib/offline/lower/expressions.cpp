#include "offline/lower/expressions.hpp"

#include <algorithm>
#include <array>

#include "base/suggest.hpp"
#include "offline/lower/constants.hpp"

namespace flinch::detail {
namespace {

using syntax::Operation;
using Code = Instruction::Code;

/// The instruction for ints, if the operation keeps them, and that for floats.
struct Codes {
  std::optional<Code> for_ints;
  Code for_floats;
};

Codes codes_of(Operation operation) {
  switch (operation) {
    case Operation::add: return {Code::add_int, Code::add};
    case Operation::subtract: return {Code::subtract_int, Code::subtract};
    case Operation::multiply: return {Code::multiply_int, Code::multiply};
    case Operation::divide: return {{}, Code::divide};
    case Operation::negate: return {Code::negate_int, Code::negate};
    case Operation::abs: return {Code::abs_int, Code::abs};
    case Operation::min: return {Code::min_int, Code::min};
    case Operation::max: return {Code::max_int, Code::max};
    case Operation::clamp: return {Code::clamp_int, Code::clamp};
    case Operation::floor: return {{}, Code::floor};
    case Operation::ceil: return {{}, Code::ceil};
    case Operation::round: return {{}, Code::round};
    case Operation::damp: return {{}, Code::damp};
    case Operation::random: break;
  }
  return {Code::random_int, Code::random_float};
}

}  // namespace

bool ExpressionCompiler::push(const syntax::Operand& source, const TypedOperand* subject) {
  if (source.kind != syntax::Operand::Kind::expression) return push_term(source, subject);
  return std::ranges::all_of(source.terms, [&](const syntax::Operand& term) {
    return term.kind == syntax::Operand::Kind::operation ? operate(term.operation, term.span)
                                                         : push_term(term, nullptr);
  });
}

bool ExpressionCompiler::push_term(const syntax::Operand& term, const TypedOperand* subject) {
  if (resolver_.is_dt(term)) {
    push_instruction(Code::dt, {}, ParameterType::real, term.span);
    return allow_in_effect("dt", term.span);
  }
  const std::optional<syntax::Operand> literal = resolver_.constants().as_literal(term);
  const auto value = literal ? resolver_.literal(*literal, subject) : resolver_.variable(term);
  if (value) push_instruction(Code::load, value->operand, value->type.kind, term.span);
  if (value && !literal)
    inputs_.push_back(
        {.kind = Node::Kind::input, .type = value->type.kind, .left = value->operand, .span = term.span});
  return value.has_value();
}

void ExpressionCompiler::push_instruction(Code code, const Operand& operand, ParameterType type,
                                          syntax::Span span) {
  const bool is_literal = code == Code::load && operand.kind == Operand::Kind::literal;
  code_.push_back({code, static_cast<std::uint16_t>(stack_.size()), operand});
  stack_.push_back({type, is_literal ? std::optional{code_.size() - 1} : std::nullopt, span});
}

bool ExpressionCompiler::allow_in_effect(std::string_view word, syntax::Span span) {
  if (resolver_.origin().is_effect) return true;
  resolver_.error(
      span.begin,
      cite(word) + " can only be used in an effect that assigns a number; keep the result in a parameter");
  return false;
}

bool ExpressionCompiler::operate(Operation operation, syntax::Span span) {
  const std::size_t first = stack_.size() - syntax::arity_of(operation);
  bool ints = true;
  for (const Entry& entry : std::span{stack_}.subspan(first)) {
    ints = ints && entry.type == ParameterType::integer;
    if (entry.type == ParameterType::integer || entry.type == ParameterType::real) continue;
    resolver_.error(entry.span.begin, "the " + std::string{to_string(entry.type)} + " " +
                                          resolver_.quote(entry.span) + " is not a number");
    return false;
  }
  if (operation == Operation::damp && !allow_in_effect("damp", span)) return false;
  if (operation == Operation::random && !allow_in_effect("random", span)) return false;
  resolver_.unit().program.has_chance |= operation == Operation::random;
  stack_[first].span = span;

  const bool rounds =
      operation == Operation::floor || operation == Operation::ceil || operation == Operation::round;
  if (rounds && ints) return true;
  const Codes codes = codes_of(operation);
  ints = ints && codes.for_ints;
  for (std::size_t slot = first; !ints && slot < stack_.size(); ++slot) make_float(slot);
  const ParameterType type = ints || rounds ? ParameterType::integer : ParameterType::real;
  emit(ints ? *codes.for_ints : codes.for_floats, first, type);
  stack_.resize(first + 1, stack_[first]);
  return true;
}

void ExpressionCompiler::make_float(std::size_t slot) {
  if (stack_[slot].type == ParameterType::integer) emit(Code::to_float, slot, ParameterType::real);
}

void ExpressionCompiler::emit(Code code, std::size_t slot, ParameterType result) {
  const auto taken = std::span{stack_}.subspan(slot, arity_of(code));
  stack_[slot].type = result;
  if (code >= Code::damp ||
      !std::ranges::all_of(taken, [](const Entry& entry) { return entry.literal.has_value(); })) {
    code_.push_back({code, static_cast<std::uint16_t>(slot)});
    stack_[slot].literal.reset();
    return;
  }
  std::array<std::uint32_t, 3> values{};
  std::ranges::transform(taken, values.begin(),
                         [&](const Entry& entry) { return code_[*entry.literal].operand.value; });
  apply_to_rows(code, values.data(), 0);
  code_[*stack_[slot].literal].operand.value = values[0];
  // The loads of the others are the last instructions.
  code_.resize(code_.size() - (taken.size() - 1));
}

Operand ExpressionCompiler::finish() {
  const bool is_copy = code_.size() == 1 && code_.front().operand.kind != Operand::Kind::literal;
  if (type() == ParameterType::real && !is_copy) emit(Code::unify_nan, 0, type());
  if (code_.size() == 1 && code_.front().code == Code::load) return code_.front().operand;
  Program& program = resolver_.unit().program;
  for (const Instruction& instruction : code_)
    program.stack_height = std::max(program.stack_height, instruction.slot + 1U);
  program.expressions.push_back(program.instructions.append(code_));
  return {.kind = Operand::Kind::expression, .value = program.expressions.count() - 1};
}

Operand compile_float(Compilation& unit, const model::Text& text, Origin origin) {
  OperandResolver resolver{unit, text, origin};
  auto parsed = syntax::parse_expression(text.text);
  if (!parsed.value) {
    resolver.error(parsed.error.offset, std::move(parsed.error.message));
    return {};
  }
  ExpressionCompiler expression{resolver};
  const TypedOperand wanted{{}, ParameterType::real};
  if (!expression.push(*parsed.value, &wanted)) return {};
  expression.make_float();
  if (expression.type() != ParameterType::real) resolver.error(0, cite(text.text) + " is not a number");
  return expression.finish();
}

}  // namespace flinch::detail
