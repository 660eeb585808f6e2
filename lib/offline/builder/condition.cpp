#include "flinch/condition.hpp"

#include <cmath>

#include "offline/syntax/syntax.hpp"

namespace flinch {
namespace detail {

Phrase::Phrase(const char* text) : Phrase(std::string{text}) {}

Phrase::Phrase(std::string text) {
  if (!text.empty()) pieces_.emplace_back().symbol.text = std::move(text);
}

Phrase::Phrase(bool truth) : Phrase(truth ? "true" : "false") {}

Phrase::Phrase(double number) : Phrase(std::isfinite(number) ? syntax::spell(number) : "0") {
  if (!std::isfinite(number)) pieces_[0].kind = Piece::Kind::not_finite;
}

Phrase::Phrase(const Parameter& parameter) : pieces_(1) {
  pieces_[0].kind = Piece::Kind::parameter;
  pieces_[0].parameter = parameter;
}

Phrase::Phrase(Symbol symbol) : pieces_(1) {
  pieces_[0].kind = Piece::Kind::symbol;
  pieces_[0].symbol = std::move(symbol);
}

Phrase::Phrase(StateRef state) : pieces_(1) {
  pieces_[0].kind = Piece::Kind::state;
  pieces_[0].state = std::move(state);
}

Phrase operator+(Phrase left, Phrase right) {
  for (Piece& piece : right.pieces_) left.pieces_.push_back(std::move(piece));
  return left;
}

Condition join(Condition left, Precedence joint, Condition right) {
  if (joint == Precedence::all && left.phrase_.pieces().empty()) return right;
  return {std::move(left).spell(joint) + (joint == Precedence::all ? " && " : " || ") +
              std::move(right).spell(joint),
          joint};
}

Condition negate(Condition operand) {
  return {"!" + std::move(operand).spell(Precedence::atom), Precedence::atom};
}

Condition window(const char* function, Condition operand, Phrase time, const Condition* until) {
  Phrase call =
      Phrase{function} + "(" + std::move(operand).spell(Precedence::unknown) + ", " + std::move(time);
  if (until != nullptr) call = std::move(call) + ", " + Condition{*until}.spell(Precedence::unknown);
  return {std::move(call) + ")", Precedence::atom};
}

}  // namespace detail

detail::Phrase Condition::spell(detail::Precedence needed) && {
  if (phrase_.pieces().empty()) return "true";
  return precedence_ < needed ? "(" + std::move(phrase_) + ")" : std::move(phrase_);
}

Condition in(detail::StateRef state) {
  return {"in(" + detail::Phrase{std::move(state)} + ")", detail::Precedence::atom};
}

}  // namespace flinch
