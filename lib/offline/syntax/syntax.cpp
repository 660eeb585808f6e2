#include "offline/syntax/syntax.hpp"

#include <utility>

#include "base/number.hpp"
#include "base/suggest.hpp"
#include "offline/syntax/condition_parser.hpp"

namespace flinch::syntax {
namespace {

using detail::cite;

struct ExpectationParser : ConditionParser {
  explicit ExpectationParser(std::string_view text) : ConditionParser(text, true) {}
};

struct ValueParser : ExpressionParser {
  using ExpressionParser::ExpressionParser;

  Parsed<Operand> parse() {
    Operand value = expression("a value");
    if (token().kind != Token::Kind::end) unexpected("an operator or the end of the value");
    return result(std::move(value));
  }
};

class EffectParser : ConditionParser {
 public:
  explicit EffectParser(std::string_view text) : ConditionParser(text) {}

  Parsed<Effect> parse() {
    Effect effect;
    const Token::Kind next = lookahead().kind;
    if ((next == Token::Kind::word || next == Token::Kind::quoted) && (at("fire") || at("reset"))) {
      effect.kind = at("fire") ? Effect::Kind::fire : Effect::Kind::reset;
      advance();
      effect.target = target("the name of a trigger");
    } else {
      effect.target = target("an effect, such as 'hp -= 1', 'fire jump' or a function's name");
      effect.kind = operation();
      if (effect.kind != Effect::Kind::call) value(effect);
    }
    if (token().kind != Token::Kind::end) reject_trailing(effect);
    return result(std::move(effect));
  }

 private:
  void value(Effect& effect) {
    const bool begins = token().kind != Token::Kind::end &&
                        (token().kind != Token::Kind::symbol || at("(") || at("-") || at("!"));
    if (!begins) unexpected("a number, true, false or a parameter");
    Condition condition = condition_or_value();
    if (condition.kind == Condition::Kind::value) {
      effect.value = std::move(condition.left);
    } else {
      effect.condition = std::move(condition);
    }
  }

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
    if (accept("*=")) return Effect::Kind::multiply;
    if (accept("/=")) return Effect::Kind::divide;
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
      suggestion.consider("reset");
      std::string hint = suggestion.hint();
      if (hint.empty())
        hint = "; an effect is 'p = v', 'p += v', 'fire t', 'reset t' or a function, and " +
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

Parsed<Condition> parse_expectation(std::string_view text) {
  return parse_naming_commas<ExpectationParser>(text);
}

Parsed<Operand> parse_expression(std::string_view text) { return parse_naming_commas<ValueParser>(text); }

Parsed<Effect> parse_effect(std::string_view text) { return parse_naming_commas<EffectParser>(text); }

}  // namespace flinch::syntax
