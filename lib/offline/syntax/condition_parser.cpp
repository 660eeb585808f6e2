#include "offline/syntax/condition_parser.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "base/suggest.hpp"

namespace flinch::syntax {
namespace {

using detail::cite;
using Kind = Condition::Kind;

struct Typo {
  std::string_view written;
  std::string_view meant;
};

constexpr std::array<Typo, 16> operator_typos{{{"=", "=="},
                                               {"===", "=="},
                                               {"is", "=="},
                                               {"!==", "!="},
                                               {"<>", "!="},
                                               {"~=", "!="},
                                               {"=>", ">="},
                                               {"=<", "<="},
                                               {"\xE2\x89\xA5", ">="},
                                               {"\xE2\x89\xA4", "<="},
                                               {"&", "&&"},
                                               {"and", "&&"},
                                               {"AND", "&&"},
                                               {"|", "||"},
                                               {"or", "||"},
                                               {"OR", "||"}}};

}  // namespace

Parsed<Condition> ConditionParser::parse() {
  Condition condition = condition_or_value();
  if (at(")")) fail("this ')' closes nothing", token().span.begin);
  if (token().kind != Token::Kind::end) unexpected_after_term("'&&' or '||'");
  return result(checked(std::move(condition)));
}

Condition ConditionParser::checked(Condition condition) {
  const Operand& value = condition.left;
  if (condition.kind == Kind::value && value.kind == Operand::Kind::number)
    fail("the number " + cite(text_of(value.span)) + " is not a condition; compare a parameter with it",
         value.span.begin);
  if (condition.kind == Kind::value && value.kind == Operand::Kind::expression)
    fail(cite(text_of(value.span)) + " is a number, not a condition; compare it with something",
         value.span.begin);
  return condition;
}

Condition ConditionParser::chain(Kind kind) {
  const std::string_view separator = kind == Kind::any ? "||" : "&&";
  const auto next_operand = [&] { return kind == Kind::any ? chain(Kind::all) : term(); };
  const std::uint32_t begin = token().span.begin;
  Condition first = next_operand();
  if (!at(separator)) return first;

  Condition joined{.kind = kind};
  joined.operands.push_back(checked(std::move(first)));
  while (accept(separator)) joined.operands.push_back(checked(next_operand()));
  joined.span = since(begin);
  return joined;
}

Condition ConditionParser::term() {
  const std::uint32_t begin = token().span.begin;
  Condition condition;
  if (accept("(")) {
    nested([&] { condition = condition_or_value(); });
    close();
    if (condition.kind != Kind::value || !(at_arithmetic() || comparison_here())) return condition;
    condition.left = expression_after(std::move(condition.left), begin);
    comparison(condition);
  } else if (accept("!")) {
    condition.kind = Kind::negation;
    nested([&] { condition.operands.push_back(checked(term())); });
  } else if (at_word_for_not()) {
    fail(cite(token().text) + " is not an operator; did you mean '!'?", begin);
  } else if (at_condition_call()) {
    call(condition);
  } else {
    condition.left = expression("a condition");
    comparison(condition);
  }
  condition.span = since(begin);
  return condition;
}

Condition ConditionParser::inner_condition() {
  Condition condition;
  nested([&] { condition = checked(condition_or_value()); });
  return condition;
}

bool ConditionParser::at_word_for_not() const {
  if (!at("not") && !at("NOT") && !at("~")) return false;
  const Token next = lookahead();
  return next.kind == Token::Kind::word || next.kind == Token::Kind::quoted || next.text == "(";
}

bool ConditionParser::at_condition_call() const {
  return at_call() && (std::ranges::find(condition_functions, token().text) != condition_functions.end() ||
                       (in_script_ && (at("reacted") || at("called"))));
}

std::optional<Comparison> ConditionParser::comparison_here() const {
  if (token().text.find_first_of("<>=!") != 0) return std::nullopt;
  for (std::uint8_t index = 0; index <= static_cast<std::uint8_t>(Comparison::not_equal); ++index) {
    if (at(spell(Comparison{index}))) return Comparison{index};
  }
  return std::nullopt;
}

/// Makes a comparison of a value, if an operator follows.
void ConditionParser::comparison(Condition& condition) {
  const std::optional<Comparison> relation = comparison_here();
  if (!relation) return;
  advance();
  condition.kind = Kind::compare;
  condition.comparison = *relation;
  condition.right = expression("a value to compare with");
  if (comparison_here()) reject_chain(condition);
}

/// For such as `0 < x < 5`. The hint has every link, with a literal last.
void ConditionParser::reject_chain(const Condition& condition) {
  const std::uint32_t offset = token().span.begin;
  Operand left = condition.left;
  Operand right = condition.right;
  std::string meant;
  for (Comparison relation = condition.comparison;; meant += " && ") {
    const bool in_order = left.kind != Operand::Kind::number;
    meant += text_of((in_order ? left : right).span) + ' ';
    meant += spell(in_order ? relation : mirror(relation));
    meant += ' ' + text_of((in_order ? right : left).span);
    const std::optional<Comparison> next = comparison_here();
    if (!next) break;
    advance();
    relation = *next;
    left = std::exchange(right, expression("a value to compare with"));
  }
  fail("comparisons cannot be chained; did you mean " + cite(meant) + '?', offset);
}

void ConditionParser::call(Condition& condition) {
  const Token function = token();
  advance();
  advance();
  if (function.text == "in") {
    condition.kind = Kind::in;
    condition.left = path();
  } else if (function.text == "after" || function.text == "every") {
    if (windows_ > 0)
      fail(cite(function.text) + " cannot stand inside 'held' or 'within'", function.span.begin);
    condition.kind = function.text == "after" ? Kind::after : Kind::every;
    condition.right = seconds();
  } else if (function.text == "held" || function.text == "within") {
    condition.kind = function.text == "held" ? Kind::held : Kind::within;
    window(condition);
  } else if (function.text != "reacted" && function.text != "called") {
    playback(condition, function.text);
  } else {
    const std::uint32_t begin = token().span.begin;
    condition.kind = function.text == "reacted" ? Kind::reacted : Kind::called;
    condition.left.name =
        name(condition.kind == Kind::reacted ? "the name of a reaction" : "the name of a function");
    condition.left.span = since(begin);
  }
  close();
}

void ConditionParser::playback(Condition& condition, std::string_view function) {
  const std::uint32_t begin = token().span.begin;
  if (function == "event") {
    condition.kind = Kind::event;
    condition.right.name = name("the name of an event");
    condition.right.span = since(begin);
    return;
  }
  condition.kind = function == "crosses"            ? Kind::crosses
                   : function.starts_with("fading") ? Kind::fading
                                                    : Kind::played;
  const bool has_argument = function != "finished" && function != "fading";
  if (function == "finished") condition.right = {.kind = Operand::Kind::number, .single = 1, .number = 1};
  if (has_argument)
    condition.right =
        condition.kind == Kind::fading ? path() : expression("a progress, or a time with its unit");
  if (has_argument ? accept(",") : !at(")")) condition.left = path();
}

void ConditionParser::window(Condition& condition) {
  ++windows_;
  condition.operands.push_back(inner_condition());
  if (!accept(",")) unexpected_after_term("',' and a time in seconds");
  condition.right = seconds();
  if (condition.kind == Kind::within && accept(",")) condition.operands.push_back(inner_condition());
  --windows_;
}

Operand ConditionParser::seconds() {
  if (at("true") || at("false")) unexpected("a time in seconds");
  Operand time = expression("a time in seconds");
  if (time.number < 0) fail("a time cannot be negative", time.span.begin);
  return time;
}

void ConditionParser::close() {
  if (!accept(")")) unexpected_after_term("')'");
}

void ConditionParser::unexpected_after_term(std::string_view wanted) {
  const std::uint32_t here = token().span.begin;
  for (const Typo& typo : operator_typos) {
    if (!at(typo.written)) continue;
    fail(cite(typo.written) + " is not an operator of conditions; did you mean " + cite(typo.meant) + '?',
         here);
    return;
  }
  if (comparison_here()) {
    fail("a condition cannot be compared; join comparisons with '&&', as in 'x > 0 && x < 5'", here);
  } else if (token().kind == Token::Kind::word) {
    fail("expected " + std::string(wanted) + " before " + cite(token().text) + "; " +
             std::string(quoting_advice),
         here);
  } else {
    unexpected(wanted);
  }
}

}  // namespace flinch::syntax
