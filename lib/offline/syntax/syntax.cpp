#include "offline/syntax/syntax.hpp"

#include <array>
#include <utility>

#include "base/suggest.hpp"
#include "flinch/limits.hpp"
#include "offline/syntax/number.hpp"
#include "offline/syntax/parser.hpp"

namespace flinch::syntax {
namespace {

using detail::cite;
using Kind = Condition::Kind;

/// In the order of `Comparison`.
constexpr std::array<std::string_view, 6> mirrored_comparisons{">", ">=", "<", "<=", "==", "!="};
constexpr std::array<std::string_view, 4> functions{"in", "after", "held", "within"};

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

constexpr std::string_view quoting_advice = "a name with spaces goes in single quotes, as in 'Is Grounded'";

class ConditionParser : Parser {
 public:
  using Parser::Parser;

  Parsed<Condition> parse() {
    Condition condition = chain(Kind::any);
    if (at(")")) fail("this ')' closes nothing", token().span.begin);
    if (token().kind != Token::Kind::end) unexpected_after_term("'&&' or '||'");
    return result(std::move(condition));
  }

 private:
  Condition chain(Kind kind) {
    const std::string_view separator = kind == Kind::any ? "||" : "&&";
    const auto next_operand = [&] { return kind == Kind::any ? chain(Kind::all) : term(); };
    const std::uint32_t begin = token().span.begin;
    Condition first = next_operand();
    if (!at(separator)) return first;
    Condition joined{.kind = kind};
    joined.operands.push_back(std::move(first));
    while (accept(separator)) joined.operands.push_back(next_operand());
    joined.span = since(begin);
    return joined;
  }

  Condition term() {
    const std::uint32_t begin = token().span.begin;
    if (accept("(")) {
      Condition inner = nested(&ConditionParser::whole);
      close();
      return inner;
    }
    Condition condition;
    if (accept("!")) {
      condition.kind = Kind::negation;
      condition.operands.push_back(nested(&ConditionParser::term));
    } else if (at_word_for_not()) {
      fail(cite(token().text) + " is not an operator; did you mean '!'?", begin);
    } else if (token().kind == Token::Kind::word && lookahead().text == "(") {
      call(condition);
    } else {
      comparison(condition);
    }
    condition.span = since(begin);
    return condition;
  }

  Condition whole() { return chain(Kind::any); }

  Condition nested(Condition (ConditionParser::*rule)()) {
    if (depth_ == limits::nesting) {
      fail("this condition nests more than " + std::to_string(limits::nesting) + " deep", token().span.begin);
      return {};
    }
    ++depth_;
    Condition condition = (this->*rule)();
    --depth_;
    return condition;
  }

  [[nodiscard]] bool at_word_for_not() const {
    if (!at("not") && !at("NOT") && !at("~")) return false;
    const Token next = lookahead();
    return next.kind == Token::Kind::word || next.kind == Token::Kind::quoted || next.text == "(";
  }

  [[nodiscard]] std::optional<std::size_t> comparison_here() const {
    if (token().text.find_first_of("<>=!") != 0) return std::nullopt;
    for (std::size_t index = 0; index < mirrored_comparisons.size(); ++index) {
      if (at(spell(static_cast<Comparison>(index)))) return index;
    }
    return std::nullopt;
  }

  void comparison(Condition& condition) {
    condition.left = operand("a condition");
    const Span left = condition.left.span;
    const std::optional<std::size_t> index = comparison_here();
    if (!index) {
      if (condition.left.kind != Operand::Kind::number) return;
      fail("the number " + cite(text_of(left)) + " is not a condition; compare a parameter with it",
           left.begin);
      return;
    }
    advance();
    condition.kind = Kind::compare;
    condition.comparison = static_cast<Comparison>(*index);
    condition.right = operand("a value to compare with");
    if (condition.left.kind != Operand::Kind::name || comparison_here()) reject_comparison(condition, *index);
  }

  /// For `1 < x`, and for a chain such as `0 < x < 5`. The hint has every link, with its parameter first.
  void reject_comparison(const Condition& condition, std::size_t index) {
    const bool starts_with_name = condition.left.kind == Operand::Kind::name;
    const std::uint32_t offset = starts_with_name ? token().span.begin : condition.left.span.begin;
    const bool is_chain = comparison_here().has_value();
    Operand left = condition.left;
    Operand right = condition.right;
    std::string meant;
    bool can_suggest = true;
    for (;;) {
      const bool in_order = left.kind == Operand::Kind::name;
      can_suggest = can_suggest && (in_order || right.kind == Operand::Kind::name);
      meant += text_of((in_order ? left : right).span) + ' ';
      meant += in_order ? spell(static_cast<Comparison>(index)) : mirrored_comparisons[index];
      meant += ' ' + text_of((in_order ? right : left).span);
      const std::optional<std::size_t> next = comparison_here();
      if (!next) break;
      advance();
      index = *next;
      left = std::exchange(right, operand("a value to compare with"));
      meant += " && ";
    }
    // A hint for `1 < x + 2` would leave out the rest.
    can_suggest = can_suggest && token().text.find_first_of("+-*/%(") != 0;
    std::string message = is_chain ? "comparisons cannot be chained" : "a comparison starts with a parameter";
    if (can_suggest) {
      message += "; did you mean " + cite(meant) + '?';
    } else if (is_chain) {
      message += "; join them with '&&', as in 'x > 0 && x < 5'";
    }
    fail(std::move(message), offset);
  }

  void call(Condition& condition) {
    const Token function = token();
    advance();
    advance();
    if (function.text == "in") {
      condition.kind = Kind::in;
      condition.left = path();
    } else if (function.text == "after") {
      if (windows_ > 0) fail("'after' cannot stand inside 'held' or 'within'", function.span.begin);
      condition.kind = Kind::after;
      condition.right = seconds();
    } else if (function.text == "held" || function.text == "within") {
      condition.kind = function.text == "held" ? Kind::held : Kind::within;
      window(condition);
    } else {
      unknown_function(function);
    }
    close();
  }

  void window(Condition& condition) {
    ++windows_;
    condition.operands.push_back(nested(&ConditionParser::whole));
    if (!accept(",")) unexpected_after_term("',' and a time in seconds");
    condition.right = seconds();
    if (condition.kind == Kind::within && accept(","))
      condition.operands.push_back(nested(&ConditionParser::whole));
    --windows_;
  }

  Operand seconds() {
    if (at("true") || at("false")) unexpected("a time in seconds");
    Operand time = operand("a time in seconds");
    if (time.number < 0) fail("a time cannot be negative", time.span.begin);
    return time;
  }

  void unknown_function(const Token& function) {
    detail::Suggestion suggestion(function.text);
    for (const std::string_view known : functions) suggestion.consider(known);
    std::string hint = suggestion.hint();
    if (hint.empty())
      hint = "; only in, after, held and within take brackets, and a decision is named without";
    fail("unknown function " + cite(function.text) + hint, function.span.begin);
  }

  void close() {
    if (!accept(")")) unexpected_after_term("')'");
  }

  void unexpected_after_term(std::string_view wanted) {
    const std::uint32_t here = token().span.begin;
    for (const Typo& typo : operator_typos) {
      if (!at(typo.written)) continue;
      fail(cite(typo.written) + " is not an operator of conditions; did you mean " + cite(typo.meant) + '?',
           here);
      return;
    }
    if (comparison_here()) {
      fail("only a parameter can be compared; join comparisons with '&&', as in 'x > 0 && x < 5'", here);
    } else if (token().kind == Token::Kind::word) {
      fail("expected " + std::string(wanted) + " before " + cite(token().text) + "; " +
               std::string(quoting_advice),
           here);
    } else {
      unexpected(wanted);
    }
  }

  std::size_t depth_ = 0;
  std::size_t windows_ = 0;
};

class EffectParser : Parser {
 public:
  using Parser::Parser;

  Parsed<Effect> parse() {
    Effect effect;
    const Token::Kind next = lookahead().kind;
    if ((next == Token::Kind::word || next == Token::Kind::quoted) && accept("fire")) {
      effect.kind = Effect::Kind::fire;
      effect.target = target("the name of a trigger");
    } else {
      effect.target = target("an effect, such as 'hp -= 1', 'fire jump' or a function's name");
      effect.kind = operation();
      if (effect.kind != Effect::Kind::call) effect.value = operand("a number, true, false or a parameter");
    }
    if (token().kind != Token::Kind::end) reject_trailing(effect);
    return result(std::move(effect));
  }

 private:
  Operand target(std::string_view wanted) {
    if (!at_name()) unexpected(wanted);
    Operand named = operand(wanted);
    if (!named.field.empty()) {
      fail("a message's field can only be read; a name with a dot goes in single quotes", named.span.begin);
    }
    return named;
  }

  Effect::Kind operation() {
    if (accept("=")) return Effect::Kind::assign;
    if (accept("+=")) return Effect::Kind::add;
    if (accept("-=")) return Effect::Kind::subtract;
    return Effect::Kind::call;
  }

  void reject_trailing(const Effect& effect) {
    const std::uint32_t here = token().span.begin;
    const bool bare = effect.kind == Effect::Kind::call;
    if (at(";") || at(",") || at("&&")) {
      fail("unexpected " + cite(token().text) + "; each effect is a string of its own in the list", here);
    } else if (bare && (at("==") || at(":=") || at(":"))) {
      fail(cite(token().text) + " does not assign; did you mean '='?", here);
    } else if (bare && (at("++") || at("--"))) {
      fail(cite(token().text) + " is not an effect; did you mean '" + token().text[0] + "= 1'?", here);
    } else if (bare && at("(")) {
      fail("a function is called by its name alone, without brackets or arguments", here);
    } else if (bare && token().kind == Token::Kind::word) {
      detail::Suggestion suggestion(effect.target.name);
      suggestion.consider("fire");
      std::string hint = suggestion.hint();
      if (hint.empty())
        hint = "; an effect is 'p = v', 'p += v', 'p -= v', 'fire t' or a function, and " +
               std::string(quoting_advice);
      fail("unknown effect " + cite(effect.target.name) + hint, effect.target.span.begin);
    } else {
      unexpected(bare ? "'=', '+=', '-=' or the end of the effect" : "the end of the effect");
    }
  }
};

/// Two numbers with a comma and no space between them, such as `0,5`.
struct DecimalComma {
  Span span;
  std::uint32_t comma;
};

/// The last that begins at or before byte `limit`.
std::optional<DecimalComma> last_decimal_comma(std::string_view text, std::uint32_t limit) {
  std::optional<DecimalComma> last;
  for (Token whole = next_token(text, 0); whole.kind != Token::Kind::end && whole.span.begin <= limit;
       whole = next_token(text, whole.span.end)) {
    const std::uint32_t comma = whole.span.end;
    if (whole.kind != Token::Kind::number || !text.substr(comma).starts_with(',')) continue;
    const Token fraction = next_token(text, comma + 1);
    const bool is_one_number = whole.text.find_first_not_of("+-0123456789") == std::string_view::npos &&
                               fraction.kind == Token::Kind::number && fraction.span.begin == comma + 1 &&
                               fraction.text.find_first_of("+-") != 0 &&
                               fraction.text.find('.') == std::string_view::npos;
    if (is_one_number) last = {{whole.span.begin, fraction.span.end}, comma};
  }
  return last;
}

/// `held(x > 0,5)` is valid, so a comma is called a decimal one only after an error: if the parser stopped
/// there, or if a point in its place gets the parser further.
template <class Grammar>
auto parse_naming_commas(std::string_view text) {
  auto parsed = Grammar(text).parse();
  if (parsed.value) return parsed;
  const std::uint32_t offset = parsed.error.offset;
  const std::optional<DecimalComma> found = last_decimal_comma(text, offset);
  if (!found) return parsed;

  std::string fixed(text);
  fixed[found->comma] = '.';
  const auto again = Grammar(fixed).parse();
  const bool stopped_there = offset <= found->comma;
  if (!stopped_there && !again.value && again.error.offset <= offset) return parsed;

  const std::size_t length = found->span.end - found->span.begin;
  const std::string_view written = text.substr(found->span.begin, length);
  std::string meant = cite(fixed.substr(found->span.begin, length));
  // Three digits may be a group of thousands.
  if (found->span.end - found->comma == 4 &&
      read_number(written.substr(0, length - 4)).value_or(Number{}).value != 0)
    meant += " or " + cite(std::string(written).erase(length - 4, 1));
  parsed.error = {cite(written) + " has a decimal comma; did you mean " + meant + '?', found->comma};
  return parsed;
}

}  // namespace

Parsed<Condition> parse_condition(std::string_view text) {
  return parse_naming_commas<ConditionParser>(text);
}

Parsed<Effect> parse_effect(std::string_view text) { return parse_naming_commas<EffectParser>(text); }

}  // namespace flinch::syntax
