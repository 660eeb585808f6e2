#include "import/unity/conditions.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <set>

#include "base/suggest.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::unity {
namespace {

using animator::Mode;

constexpr const char* always = "true";
constexpr const char* never = "false";

bool is_known(Mode mode) { return mode >= Mode::on && mode <= Mode::not_equal; }

bool holds(Mode mode, double value, double threshold) {
  if (mode == Mode::greater) return value > threshold;
  if (mode == Mode::less) return value < threshold;
  return (value == threshold) == (mode == Mode::equal);
}

std::string compare(const std::string& name, Mode mode, const std::string& number) {
  const char* sign = mode == Mode::greater ? " > "
                     : mode == Mode::less  ? " < "
                     : mode == Mode::equal ? " == "
                                           : " != ";
  return name + sign + number;
}

std::string bool_term(const std::string& name, Mode mode, double threshold) {
  const bool when_on = holds(mode, 1, threshold);
  if (when_on == holds(mode, 0, threshold)) return when_on ? always : never;
  return when_on ? name : '!' + name;
}

/// Unity keeps every threshold as a float, but an int is compared with an int.
std::string int_term(const std::string& name, Mode mode, double threshold) {
  using Range = std::numeric_limits<std::int32_t>;
  const double whole = mode == Mode::less ? std::ceil(threshold) : std::floor(threshold);
  const bool is_ordering = mode == Mode::greater || mode == Mode::less;
  if (whole >= Range::min() && whole <= Range::max() && (is_ordering || whole == threshold)) {
    return compare(name, mode, std::to_string(static_cast<std::int32_t>(whole)));
  }
  return holds(mode, 0, threshold) ? always : never;
}

std::string float_term(const std::string& name, Mode mode, double threshold) {
  if (!std::isfinite(threshold)) return holds(mode, 0, threshold) ? always : never;
  constexpr double largest = std::numeric_limits<float>::max();
  return compare(name, mode, syntax::spell(static_cast<float>(std::clamp(threshold, -largest, largest))));
}

std::string term(const model::Parameter& parameter, const animator::Condition& condition) {
  const std::string name = syntax::quote_name(parameter.name.text);
  const bool is_switch = condition.mode == Mode::on || condition.mode == Mode::off;
  const Mode mode = !is_switch ? condition.mode : condition.mode == Mode::on ? Mode::not_equal : Mode::equal;
  const double threshold = is_switch ? 0 : condition.threshold;
  if (parameter.type == ParameterType::integer) return int_term(name, mode, threshold);
  if (parameter.type == ParameterType::real) return float_term(name, mode, threshold);
  return bool_term(name, mode, threshold);
}

/// Whether Unity's editor offers that mode for that type.
bool suits(Mode mode, ParameterType type) {
  switch (type) {
    case ParameterType::boolean: return mode == Mode::on || mode == Mode::off;
    case ParameterType::trigger: return mode == Mode::on;
    case ParameterType::real: return mode == Mode::greater || mode == Mode::less;
    case ParameterType::integer: return mode != Mode::on && mode != Mode::off;
    default: return false;
  }
}

}  // namespace

Conjunction translate_conditions(const std::vector<animator::Condition>& conditions,
                                 const Parameters& parameters) {
  Conjunction result;
  std::set<std::string> seen;
  for (const animator::Condition& condition : conditions) {
    const auto found = parameters.find(condition.parameter);
    const std::string cited = detail::cite(condition.parameter);
    if (found == parameters.end() || !is_known(condition.mode)) {
      result.why_never = found == parameters.end() ? "there is no parameter " + cited
                                                   : "the condition on " + cited + " has an unknown mode";
      result.faults.emplace_back(&condition, result.why_never + ", so this transition is left out");
      continue;
    }
    const model::Parameter& parameter = found->second;
    std::string text = term(parameter, condition);
    if (!suits(condition.mode, parameter.type)) {
      result.mismatched = true;
      result.faults.emplace_back(&condition, "this condition does not suit the " +
                                                 std::string(to_string(parameter.type)) + ' ' + cited +
                                                 "; it is read as " + detail::cite(text));
    }
    if (text == never) {
      result.why_never = "no value of " + cited + " meets its condition";
    } else if (text != always && seen.insert(text).second) {
      result.terms.push_back(std::move(text));
    }
  }
  return result;
}

std::string join_terms(const std::vector<std::string>& terms) {
  std::string text;
  for (const std::string& one : terms) text += (text.empty() ? "" : " && ") + one;
  return text;
}

}  // namespace flinch::unity
