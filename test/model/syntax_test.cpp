#include "offline/syntax/syntax.hpp"

#include <array>
#include <cmath>
#include <limits>
#include <string>

#include "base/number.hpp"
#include "flinch/limits.hpp"
#include "support/catch.hpp"

namespace flinch::syntax {
namespace {

std::string show(const Operand& operand) {
  constexpr std::array operations{"+",   "-",     "*",     "/",    "neg",   "abs",  "min",
                                  "max", "clamp", "floor", "ceil", "round", "damp", "random"};
  constexpr std::array units{"", "s", "ms", "frames"};
  switch (operand.kind) {
    case Operand::Kind::number:
      return spell(operand.number) + units.at(static_cast<std::size_t>(operand.unit));
    case Operand::Kind::boolean: return operand.truth ? "true" : "false";
    case Operand::Kind::operation: return operations.at(static_cast<std::size_t>(operand.operation));
    case Operand::Kind::name:
      return '<' + operand.name + '>' + (operand.field.empty() ? "" : ".<" + operand.field + '>');
    case Operand::Kind::expression: break;
  }
  std::string text;
  for (const Operand& term : operand.terms) text += (text.empty() ? "[" : " ") + show(term);
  return text + ']';
}

std::string show(const Condition& condition) {
  using Kind = Condition::Kind;
  if (condition.kind == Kind::value) return show(condition.left);
  if (condition.kind == Kind::compare)
    return show(condition.left) + ' ' + std::string(spell(condition.comparison)) + ' ' +
           show(condition.right);
  constexpr std::array names{"",     "",       "not",    "all",     "any",    "in",    "after",   "every",
                             "held", "within", "played", "crosses", "fading", "event", "reacted", "called"};
  std::string text = names.at(static_cast<std::size_t>(condition.kind)) + std::string("(");
  for (const Condition& operand : condition.operands) text += show(operand) + ", ";
  if (condition.kind == Kind::in || condition.kind >= Kind::reacted) return text + show(condition.left) + ')';
  if (condition.kind >= Kind::after) return text + show(condition.right) + ')';
  return text.substr(0, text.size() - 2) + ')';
}

std::string show(const Effect& effect) {
  constexpr std::array names{"assign ", "add ",  "subtract ", "multiply ",
                             "divide ", "fire ", "reset ",    "call "};
  std::string text = names.at(static_cast<std::size_t>(effect.kind)) + show(effect.target);
  if (effect.kind >= Effect::Kind::fire) return text;
  return text + ' ' + (effect.condition ? show(*effect.condition) : show(effect.value));
}

template <class T>
std::string show(const Parsed<T>& parsed) {
  return parsed.value ? show(*parsed.value)
                      : std::to_string(parsed.error.offset) + ": " + parsed.error.message;
}

struct Case {
  const char* text;
  const char* expected;
};

std::string repeat(const std::string& text, std::size_t times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

TEST_CASE("conditions parse by precedence") {
  const Case cases[] = {
      {"a || b && !c || true", "any(<a>, all(<b>, not(<c>)), true)"},
      {"(a || b) && c", "all(any(<a>, <b>), <c>)"},
      {"!x < 1", "not(<x> < 1)"},
      {"x<-1&&y>=.5&&z!=0.25f&&w<=1e-3&&v==u",
       "all(<x> < -1, <y> >= 0.5, <z> != 0.25, <w> <= 0.001, <v> == <u>)"},
      {"in(Body/Air) || in('Base Layer/Idle') || in('Base Layer'/Run)",
       "any(in(<Body/Air>), in(<Base Layer/Idle>), in(<Base Layer/Run>))"},
      {"after(delay) && held(!a, 2)", "all(after(<delay>), held(not(<a>), 2))"},
      {"within(a || b, 0.1, held(c, 0))", "within(any(<a>, <b>), held(<c>, 0), 0.1)"},
      {"held(a, 1) && after(1)", "all(held(<a>, 1), after(1))"},
      {"held && in && not && and", "all(<held>, <in>, <not>, <and>)"},
      {"'it''s' == 'true' && '5'", "all(<it's> == <true>, <5>)"},
      {"跳ぶ && Água_2 && прыжок", "all(<跳ぶ>, <Água_2>, <прыжок>)"},
      {"hit.damage > 'big hit'.'the size'", "<hit>.<damage> > <big hit>.<the size>"},
      {"\ta\u00A0&&\n b ", "all(<a>, <b>)"},
  };
  for (const Case& each : cases) CHECK(show(parse_condition(each.text)) == each.expected);
}

TEST_CASE("arithmetic binds tighter than comparison, and times carry units") {
  const Case cases[] = {
      {"1 < x", "1 < <x>"},
      {"(a) < 2", "<a> < 2"},
      {"x -1 > 0", "[<x> 1 -] > 0"},
      {"a + b * c - d / 2 < -e", "[<a> <b> <c> * + <d> 2 / -] < [<e> neg]"},
      {"(a + b) * c > 0 && (d || e)", "all([<a> <b> + <c> *] > 0, any(<d>, <e>))"},
      {"clamp(x, -1, max(y, 2)) == abs(z)", "[<x> -1 <y> 2 max clamp] == [<z> abs]"},
      {"min && every && frames", "all(<min>, <every>, <frames>)"},
      {"after(80ms) || every(0.5s) || held(a, 6 frames)",
       "any(after(80ms), every(0.5s), held(<a>, 6frames))"},
      {"after(stun * 2 + 1 frame)", "after([<stun> 2 * 1frames +])"},
      {"after(6f)", "after(6)"},
  };
  for (const Case& each : cases) CHECK(show(parse_condition(each.text)) == each.expected);
  CHECK(show(parse_expectation("reacted(Jump) && !called(leap)")) ==
        "all(reacted(<Jump>), not(called(<leap>)))");
  CHECK_FALSE(parse_condition("reacted(Jump)").value);
}

TEST_CASE("a wrong condition gets its offset, the cause and a remedy") {
  const Case cases[] = {
      {"speed = 1", "6: '=' is not an operator of conditions; did you mean '=='?"},
      {"(a & b)", "3: '&' is not an operator of conditions; did you mean '&&'?"},
      {"held(a or b, 1)", "7: 'or' is not an operator of conditions; did you mean '||'?"},
      {"x => 1", "2: '=>' is not an operator of conditions; did you mean '>='?"},
      {"not a", "0: 'not' is not an operator; did you mean '!'?"},
      {"0 < x < 5", "6: comparisons cannot be chained; did you mean 'x > 0 && x < 5'?"},
      {"a && held(5 >= x > -1, 2)", "17: comparisons cannot be chained; did you mean 'x <= 5 && x > -1'?"},
      {"low <= x < high", "9: comparisons cannot be chained; did you mean 'low <= x && x < high'?"},
      {"0 < x < y < 5", "6: comparisons cannot be chained; did you mean 'x > 0 && x < y && y < 5'?"},
      {"x < 1 < 2", "6: comparisons cannot be chained; did you mean 'x < 1 && 2 > 1'?"},
      {"min(a) > 0", "0: 'min' is written min(a, b)"},
      {"a + > 0", "4: expected a value, but found '>'"},
      {"(a && b) + 1 > 0", "9: expected '&&' or '||', but found '+'"},
      {"held(every(1), 1)", "5: 'every' cannot stand inside 'held' or 'within'"},
      {"within(a, 1, after(1))", "13: 'after' cannot stand inside 'held' or 'within'"},
      {"after(-1)", "6: a time cannot be negative"},
      {"after(true)", "6: expected a time in seconds, but found 'true'"},
      {"after(100us)", "6: '100us' is not a number; a time is written as in 0.5s, 80ms or 6 frames"},
      {"held(a)", "6: expected ',' and a time in seconds, but found ')'"},
      {"held(a, 1, b)", "9: expected ')', but found ','"},
      {"witin(a, 1)", "0: unknown function 'witin'; did you mean 'within'?"},
      {"Is Grounded",
       "3: expected '&&' or '||' before 'Grounded'; a name with spaces goes in single quotes, as in 'Is "
       "Grounded'"},
      {"\"a\"",
       "0: expected a condition, but found '\"'; a name goes in plain single quotes, as in 'Is Grounded'"},
      {"'it's'",
       "4: expected '&&' or '||' before 's'; a name with spaces goes in single quotes, as in 'Is Grounded'"},
      {"a && 'b", "5: this quote is never closed; inside a name, write '' for a quote"},
      {"''", "0: a name cannot be empty"},
      {"x > 010", "4: '010' is not a number"},
      {"x > 1e999", "4: '1e999' is too large"},
      {"2D", "0: '2D' is not a number; a name that starts with a digit goes in single quotes"},
      {"1", "0: the number '1' is not a condition; compare a parameter with it"},
      {"in(true)", "3: expected the name of a state, but found 'true'"},
      {"a &&", "4: expected a condition, but the text ends here"},
      {"(a", "2: expected ')', but the text ends here"},
      {"a)", "1: this ')' closes nothing"},
  };
  for (const Case& each : cases) CHECK(show(parse_condition(each.text)) == each.expected);
}

TEST_CASE("effects parse, or say what is wrong") {
  const Case cases[] = {
      {"hp=-1", "assign <hp> -1"},
      {"hp -= hit.damage", "subtract <hp> <hit>.<damage>"},
      {"'it''s'+=.5f", "add <it's> 0.5"},
      {"alive = false", "assign <alive> false"},
      {"fire 'big gun'", "fire <big gun>"},
      {"fire", "call <fire>"},
      {"x *= damp(x, 1, dt)", "multiply <x> [<x> 1 <dt> damp]"},
      {"x /= 2", "divide <x> 2"},
      {"low = hp < 3 && !safe", "assign <low> all(<hp> < 3, not(<safe>))"},
      {"reset jump", "reset <jump>"},
      {"reset", "call <reset>"},
      {"fire = true", "assign <fire> true"},
      {"leap()", "4: a function is called by its name alone, without brackets or arguments"},
      {"hp == 1", "3: '==' does not assign; did you mean '='?"},
      {"hp--", "2: '--' is not an effect; did you mean '-= 1'?"},
      {"a = 1; b = 2", "5: unexpected ';'; each effect is a string of its own in the list"},
      {"frie jump", "0: unknown effect 'frie'; did you mean 'fire'?"},
      {"hit.damage = 1", "0: a message's field can only be read; a name with a dot goes in single quotes"},
      {"hp =", "4: expected a number, true, false or a parameter, but the text ends here"},
  };
  for (const Case& each : cases) CHECK(show(parse_effect(each.text)) == each.expected);
}

TEST_CASE("a decimal comma is named, and a comma between arguments is not") {
  const Case cases[] = {
      {"x > 0,5", "5: '0,5' has a decimal comma; did you mean '0.5'?"},
      {"x > -0,05f && y > 1,5", "6: '-0,05f' has a decimal comma; did you mean '-0.05f'?"},
      {"x > 1,000", "5: '1,000' has a decimal comma; did you mean '1.000' or '1000'?"},
      {"0,125 < x", "1: '0,125' has a decimal comma; did you mean '0.125'?"},
      {"after(1,5)", "7: '1,5' has a decimal comma; did you mean '1.5'?"},
      {"held(a, 0,5)", "9: '0,5' has a decimal comma; did you mean '0.5'?"},
      {"held(x > 0,5, 1)", "10: '0,5' has a decimal comma; did you mean '0.5'?"},
      {"held(x > 0,5 && a, 1)", "10: '0,5' has a decimal comma; did you mean '0.5'?"},
      {"within(x > 0, 0,5)", "15: '0,5' has a decimal comma; did you mean '0.5'?"},
      {"within(a, 0,1, b)", "11: '0,1' has a decimal comma; did you mean '0.1'?"},
      {"within(x > 0,5, 1, b)", "12: '0,5' has a decimal comma; did you mean '0.5'?"},
      {"held(x > 0,5)", "held(<x> > 0, 5)"},
      {"held(x > 0,5) &&", "16: expected a condition, but the text ends here"},
      {"held(x > 0,5", "12: expected ')', but the text ends here"},
      {"held(x > 0,5s)", "held(<x> > 0, 5s)"},
      {"'1,5' &&", "8: expected a condition, but the text ends here"},
  };
  for (const Case& each : cases) CHECK(show(parse_condition(each.text)) == each.expected);
  CHECK(show(parse_effect("x += 2,5")) == "6: '2,5' has a decimal comma; did you mean '2.5'?");
}

TEST_CASE("spans cover each term") {
  const std::string text = " !a && (x < 1 || held(b, 2)) ";
  const auto cut = [&](Span span) { return text.substr(span.begin, span.end - span.begin); };
  const Condition all = parse_condition(text).value.value();
  CHECK(cut(all.span) == "!a && (x < 1 || held(b, 2))");
  CHECK(cut(all.operands[0].span) == "!a");
  CHECK(cut(all.operands[1].operands[0].right.span) == "1");
  CHECK(cut(all.operands[1].operands[1].span) == "held(b, 2)");
}

TEST_CASE("nesting is bounded and chains are flat") {
  const Case brackets[] = {{"(", ")"}, {"!", ""}, {"held(", ", 1)"}};
  for (const Case& bracket : brackets) {
    const auto nest = [&](std::size_t depth) {
      return parse_condition(repeat(bracket.text, depth) + "a" + repeat(bracket.expected, depth));
    };
    CHECK(nest(limits::nesting).value.has_value());
    CHECK(nest(limits::nesting + 1).error.message == "this nests more than 100 deep");
    CHECK(nest(100'000).error.message == "this nests more than 100 deep");
  }
  CHECK(parse_condition(repeat("a && b || ", 10'000) + "c").value.value().operands.size() == 10'001);
}

TEST_CASE("any name reads back once quoted") {
  for (const char* name : {"a", "true", "it's", "'", "2D", "a b", "a.b", "a/b", "跳ぶ", "a→b", "#", "\xFF"}) {
    CHECK(parse_condition(quote_name(name)).value.value().left.name == name);
    CHECK(parse_condition("in(" + quote_path(name) + ")").value.value().left.name == name);
  }
  CHECK(quote_name("跳ぶ") == "跳ぶ");
  CHECK(quote_path("Body/Idle") == "Body/Idle");
  CHECK(quote_path("Body/On Foot") == "'Body/On Foot'");
}

TEST_CASE("numbers are rounded once and spelt shortest") {
  // Just above halfway between two floats, but exactly halfway once it is a double.
  CHECK(read_number("1.00000005960464477539062500001")->single == std::nextafter(1.F, 2.F));
  CHECK(read_number("1e-99999999999999999999")->value == 0);
  CHECK(std::isinf(read_number("1e39")->single));
  CHECK(std::signbit(read_number("-0")->value));
  for (const char* wrong : {"", "-", ".", "1e", "1.2.3", "0x10", "1,5", "nan", "+-1"})
    CHECK_FALSE(read_number(wrong));

  CHECK(spell(0.1F) == "0.1");
  CHECK(spell(100000.0) == "100000");
  using Doubles = std::numeric_limits<double>;
  for (const double number : {0.1 + 0.2, 1e-5 / 3, -1e21, Doubles::max(), Doubles::denorm_min()})
    CHECK(read_number(spell(number))->value == number);
}

}  // namespace
}  // namespace flinch::syntax
