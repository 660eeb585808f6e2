#include "offline/syntax/parser.hpp"

#include <array>
#include <cmath>

#include "base/number.hpp"
#include "base/suggest.hpp"

namespace flinch::syntax {
namespace {

using detail::cite;

/// What to tell someone who wrote this token where it cannot stand.
std::string_view advice_on(const Token& token) {
  static constexpr std::array<std::string_view, 6> quotes{
      "\"", "`", "\xE2\x80\x98", "\xE2\x80\x99", "\xE2\x80\x9C", "\xE2\x80\x9D"};
  for (const std::string_view quote : quotes) {
    if (token.text == quote) return "; a name goes in plain single quotes, as in 'Is Grounded'";
  }
  if (token.text == "%" || token.text == "^") return "; the operators of arithmetic are + - * and /";
  return "";
}

}  // namespace

bool Parser::at_name() const {
  return token_.kind == Token::Kind::quoted ||
         (token_.kind == Token::Kind::word && !at("true") && !at("false"));
}

std::string Parser::text_of(Span span) const {
  return error_ ? std::string() : std::string(text_.substr(span.begin, span.end - span.begin));
}

void Parser::advance() {
  consumed_ = token_.span.end;
  token_ = lookahead();
}

bool Parser::accept(std::string_view spelling) {
  if (!at(spelling)) return false;
  advance();
  return true;
}

Operand Parser::operand(std::string_view wanted) {
  const std::uint32_t begin = token_.span.begin;
  Operand result;
  if (token_.kind == Token::Kind::number) {
    result = number();
  } else if (at("true") || at("false")) {
    result.kind = Operand::Kind::boolean;
    result.truth = at("true");
    advance();
  } else {
    result.name = name(wanted);
    if (accept(".")) result.field = name("the name of a field");
  }
  result.span = since(begin);
  return result;
}

Operand Parser::path() {
  const std::uint32_t begin = token_.span.begin;
  Operand result;
  result.name = name("the name of a state");
  while (accept("/")) result.name += '/' + name("the name of a state");
  result.span = since(begin);
  return result;
}

std::string Parser::name(std::string_view wanted) {
  if (!at_name()) unexpected(wanted);
  if (at("''")) fail("a name cannot be empty", token_.span.begin);
  std::string result = name_of(token_);
  advance();
  return result;
}

Operand Parser::number() {
  Operand result;
  result.kind = Operand::Kind::number;
  std::string_view digits = token_.text;
  if (digits.ends_with('s')) {
    result.unit = digits.ends_with("ms") ? Unit::milliseconds : Unit::seconds;
    digits.remove_suffix(result.unit == Unit::seconds ? 1 : 2);
  }
  if (const std::optional<Number> number = read_number(digits)) {
    result.number = number->value;
    result.single = number->single;
    if (std::isinf(number->value)) fail(cite(token_.text) + " is too large", token_.span.begin);
  } else {
    std::string_view advice = "; a name that starts with a digit goes in single quotes";
    if (token_.text.find_first_not_of("+-.0123456789eE") == std::string_view::npos) advice = "";
    if (result.unit != Unit::none) advice = "; a time is written as in 0.5s, 80ms or 6 frames";
    fail(cite(token_.text) + " is not a number" + std::string(advice), token_.span.begin);
  }
  advance();
  if (result.unit == Unit::none) result.unit = unit();
  result.whole = result.unit == Unit::none && digits.find_first_of(".eEfF") == std::string_view::npos;
  return result;
}

Unit Parser::unit() {
  if (accept("frames") || accept("frame")) return Unit::frames;
  if (accept("ms")) return Unit::milliseconds;
  return accept("s") ? Unit::seconds : Unit::none;
}

bool Parser::accept_sign(char sign) {
  if (token_.kind != Token::Kind::number || token_.text.front() != sign) return accept({&sign, 1});
  consumed_ = token_.span.begin + 1;
  token_ = next_token(text_, consumed_);
  return true;
}

void Parser::fail(std::string message, std::uint32_t offset) {
  if (!error_) error_ = Error{std::move(message), offset};
  token_ = next_token(text_, static_cast<std::uint32_t>(text_.size()));
}

void Parser::unexpected(std::string_view wanted) {
  if (token_.kind == Token::Kind::unclosed_quote) {
    fail("this quote is never closed; inside a name, write '' for a quote", token_.span.begin);
    return;
  }
  std::string message = "expected " + std::string(wanted);
  if (token_.kind == Token::Kind::end) {
    message += ", but the text ends here";
  } else {
    message += ", but found " + cite(name_of(token_)) + std::string(advice_on(token_));
  }
  fail(std::move(message), token_.span.begin);
}

}  // namespace flinch::syntax
