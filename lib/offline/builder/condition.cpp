#include "flinch/condition.hpp"

#include <cmath>

#include "flinch/effect.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch {
namespace detail {

TokenList::TokenList() = default;
TokenList::TokenList(const TokenList& other) = default;
TokenList::TokenList(TokenList&& other) noexcept = default;
TokenList& TokenList::operator=(const TokenList& other) = default;
TokenList& TokenList::operator=(TokenList&& other) noexcept = default;
TokenList::~TokenList() = default;

TokenList::TokenList(const char* text) : TokenList(std::string{text}) {}

TokenList::TokenList(std::string text) {
  if (!text.empty()) items_.emplace_back().symbol.text = std::move(text);
}

TokenList::TokenList(bool truth) : TokenList(truth ? "true" : "false") {}

TokenList::TokenList(double number) : TokenList(std::isfinite(number) ? syntax::spell(number) : "0") {
  if (!std::isfinite(number)) items_[0].kind = TokenItem::Kind::not_finite;
}

TokenList::TokenList(Frames time) : TokenList(TokenList{time.count} + " frames") {}

TokenList::TokenList(EnumValue value) : TokenList(syntax::quote_name(value.name)) {}

TokenList::TokenList(IdValue value) : TokenList(to_string(Value{value})) {}

TokenList real_literal(double number) {
  const bool looks_whole =
      std::isfinite(number) && syntax::spell(number).find_first_of(".e") == std::string::npos;
  return TokenList{number} + (looks_whole ? ".0" : "");
}

TokenList::TokenList(const Parameter& parameter) : items_(1) {
  items_[0].kind = TokenItem::Kind::parameter;
  items_[0].parameter = parameter;
}

TokenList::TokenList(Symbol symbol) : items_(1) {
  items_[0].kind = TokenItem::Kind::symbol;
  items_[0].symbol = std::move(symbol);
}

TokenList::TokenList(StateRef state) : items_(1) {
  items_[0].kind = TokenItem::Kind::state;
  items_[0].state = std::move(state);
}

TokenList operator+(TokenList left, TokenList right) {
  for (TokenItem& item : right.items_) left.items_.push_back(std::move(item));
  return left;
}

Condition join(Condition left, Precedence precedence, Condition right) {
  if (precedence == Precedence::all && left.tokens_.items().empty()) return right;
  return {std::move(left).spell(precedence) + (precedence == Precedence::all ? " && " : " || ") +
              std::move(right).spell(precedence),
          precedence};
}

Condition negate(Condition operand) {
  return {"!" + std::move(operand).spell(Precedence::atom), Precedence::atom};
}

Condition window(const char* function, Condition operand, TokenList time, const Condition* until) {
  TokenList call =
      TokenList{function} + "(" + std::move(operand).spell(Precedence::unknown) + ", " + std::move(time);
  if (until != nullptr) call = std::move(call) + ", " + Condition{*until}.spell(Precedence::unknown);
  return {std::move(call) + ")", Precedence::atom};
}

}  // namespace detail

detail::TokenList Condition::spell(detail::Precedence needed) && {
  if (tokens_.items().empty()) return "true";
  return precedence_ < needed ? "(" + std::move(tokens_) + ")" : std::move(tokens_);
}

Effect assign(const Bool& parameter, Condition condition) {
  return Effect{detail::operand(parameter) + " = " + std::move(condition).spell(detail::Precedence::unknown)};
}

Condition in(detail::StateRef state) {
  return {"in(" + detail::TokenList{std::move(state)} + ")", detail::Precedence::atom};
}

}  // namespace flinch
