#include "offline/syntax/expression_parser.hpp"

#include <algorithm>

#include "base/suggest.hpp"

namespace flinch::syntax {
namespace {

std::string why_no_function(std::string_view name) {
  if (std::ranges::find(condition_functions, name) != condition_functions.end())
    return detail::cite(name) + " is a condition, and cannot stand in arithmetic";
  detail::Suggestion suggestion(name);
  for (const std::string_view known : condition_functions) suggestion.consider(known);
  for (const Function& known : functions) suggestion.consider(known.name);
  const std::string hint = suggestion.hint();
  return "unknown function " + detail::cite(name) +
         (hint.empty() ? "; a decision is named without brackets" : hint);
}

}  // namespace

std::size_t arity_of(Operation operation) {
  const auto function = std::ranges::find(functions, operation, &Function::operation);
  return function != functions.end() ? function->arity : operation == Operation::negate ? 1 : 2;
}

Operand ExpressionParser::expression(std::string_view wanted) {
  const std::uint32_t begin = token().span.begin;
  Terms terms;
  sum(terms, wanted);
  return finish(std::move(terms), begin);
}

Operand ExpressionParser::expression_after(Operand first, std::uint32_t begin) {
  Terms terms = std::move(first.terms);
  if (terms.empty()) terms.push_back(std::move(first));
  rest_of_sum(terms, begin);
  return finish(std::move(terms), begin);
}

bool ExpressionParser::at_arithmetic() const {
  return (token().text.size() == 1 || token().kind == Token::Kind::number) &&
         token().text.find_first_of("+-*/") == 0;
}

Operand ExpressionParser::finish(Terms terms, std::uint32_t begin) const {
  if (terms.size() == 1) return std::move(terms.front());
  return {.kind = Operand::Kind::expression, .terms = std::move(terms), .span = since(begin)};
}

void ExpressionParser::add_operation(Terms& terms, Operation operation, std::uint32_t begin) const {
  terms.push_back({.kind = Operand::Kind::operation, .operation = operation, .span = since(begin)});
}

void ExpressionParser::sum(Terms& terms, std::string_view wanted) {
  const std::uint32_t begin = token().span.begin;
  factor(terms, wanted);
  rest_of_sum(terms, begin);
}

void ExpressionParser::rest_of_sum(Terms& terms, std::uint32_t begin) {
  rest_of_product(terms, begin);
  for (;;) {
    const bool adds = accept_sign('+');
    if (!adds && !accept_sign('-')) return;
    const std::uint32_t next = token().span.begin;
    factor(terms, "a value");
    rest_of_product(terms, next);
    add_operation(terms, adds ? Operation::add : Operation::subtract, begin);
  }
}

void ExpressionParser::rest_of_product(Terms& terms, std::uint32_t begin) {
  while (at("*") || at("/")) {
    const Operation operation = at("*") ? Operation::multiply : Operation::divide;
    advance();
    factor(terms, "a value");
    add_operation(terms, operation, begin);
  }
}

void ExpressionParser::factor(Terms& terms, std::string_view wanted) {
  const std::uint32_t begin = token().span.begin;
  if (accept("-")) {
    nested([&] { factor(terms, "a value"); });
    add_operation(terms, Operation::negate, begin);
  } else if (accept("(")) {
    nested([&] { sum(terms, "a value"); });
    if (!accept(")")) unexpected("')'");
  } else if (at_call()) {
    call(terms);
  } else {
    terms.push_back(operand(wanted));
  }
}

void ExpressionParser::call(Terms& terms) {
  const Token name = token();
  const auto function = std::ranges::find(functions, name.text, &Function::name);
  if (function == functions.end()) return fail(why_no_function(name.text), name.span.begin);
  advance();
  advance();
  std::size_t count = 0;
  for (bool more = !at(")"); more; more = accept(","), ++count) nested([&] { sum(terms, "a value"); });
  if (!accept(")")) unexpected("',' or ')'");
  if (count != function->arity) {
    fail(detail::cite(name.text) + " is written " + std::string{name.text} + '(' +
             std::string{function->arguments} + ')',
         name.span.begin);
  }
  add_operation(terms, function->operation, name.span.begin);
}

}  // namespace flinch::syntax
