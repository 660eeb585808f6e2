#include <algorithm>
#include <cmath>
#include <limits>

#include "support/reference.hpp"

// The reference's conditions and effects.
namespace flinch::test {
namespace {

using boost::variant2::get_if;
using Kind = syntax::Condition::Kind;

constexpr std::int64_t ten_microseconds = 7056;

/// Exact for all three types.
double widen(const Value& value) {
  if (const auto* real = get_if<float>(&value)) return *real;
  if (const auto* whole = get_if<std::int32_t>(&value)) return *whole;
  return *get_if<bool>(&value) ? 1 : 0;
}

bool compare(double left, syntax::Comparison comparison, double right) {
  const bool results[] = {left<right, left <= right, left> right, left >= right, left == right,
                          left != right};
  return results[static_cast<std::size_t>(comparison)];
}

}  // namespace

const syntax::Condition* Reference::parse(const model::Text& text) {
  return &conditions_.emplace_back(*syntax::parse_condition(text.empty() ? "true" : text.text).value);
}

Reference::Parameter& Reference::parameter(const std::string& name) {
  return parameters[parameter_places_.at(name)];
}

Value Reference::value_of(const syntax::Operand& operand, const Value& like) {
  if (operand.kind == syntax::Operand::Kind::boolean) return operand.truth;
  if (operand.kind == syntax::Operand::Kind::number) {
    return get_if<float>(&like) != nullptr ? Value{operand.single}
                                           : Value{static_cast<std::int32_t>(operand.number)};
  }
  if (operand.field.empty()) return parameter(operand.name).value;
  std::size_t place = 0;
  while (model_.messages[message_->index].fields[place].name.text != operand.field) ++place;
  return message_->values[place];
}

std::optional<std::int64_t> Reference::units_of(const syntax::Operand& seconds) {
  const double value =
      seconds.kind == syntax::Operand::Kind::name ? widen(parameter(seconds.name).value) : seconds.number;
  if (std::isnan(value)) return std::nullopt;
  return std::llround(std::clamp(value, -1e10, 1e10) * 705'600'000);
}

bool Reference::holds_name(const syntax::Operand& name) {
  if (name.kind == syntax::Operand::Kind::name && name.field.empty()) {
    if (decision_places_.contains(name.name)) return answers_[decision_places_.at(name.name)];
    const Parameter& named = parameter(name.name);
    if (named.model->type == ParameterType::trigger) return in_tick_ && named.seen.has_value();
  }
  return widen(value_of(name, false)) != 0;
}

bool Reference::holds(const syntax::Condition& condition, const State* source) {
  const auto operand_holds = [&](const syntax::Condition& operand) { return holds(operand, source); };
  const auto& operands = condition.operands;
  switch (condition.kind) {
    case Kind::value: return holds_name(condition.left);
    case Kind::compare: {
      const Value left = value_of(condition.left, false);
      return compare(widen(left), condition.comparison, widen(value_of(condition.right, left)));
    }
    case Kind::negation: return !operand_holds(operands[0]);
    case Kind::all: return std::all_of(operands.begin(), operands.end(), operand_holds);
    case Kind::any: return std::any_of(operands.begin(), operands.end(), operand_holds);
    case Kind::in: return find_state(condition.left.name, nullptr)->active;
    case Kind::after: {
      const auto limit = units_of(condition.right);
      return limit && clock - (source != nullptr ? source->entered : 0) + ten_microseconds >= *limit;
    }
    case Kind::held:
    case Kind::within: break;
  }
  return windows_[&condition].answer;
}

void Reference::sample(const syntax::Condition& condition, const State* source) {
  for (const syntax::Condition& operand : condition.operands) sample(operand, source);
  if (condition.kind != Kind::held && condition.kind != Kind::within) return;
  if (condition.kind == Kind::held && source != nullptr && !source->active) return;
  Window& window = windows_[&condition];
  const bool truth = holds(condition.operands[0], source);
  const auto limit = units_of(condition.right);
  if (condition.kind == Kind::held) {
    window.mark = truth ? std::optional{window.mark.value_or(clock)} : std::nullopt;
    window.answer = window.mark && limit && clock - *window.mark + ten_microseconds >= *limit;
  } else {
    if (truth) window.mark = clock;
    if (condition.operands.size() == 2 && holds(condition.operands[1], source)) window.mark.reset();
    window.answer = window.mark && limit && clock - *window.mark - ten_microseconds <= *limit;
  }
}

void Reference::forget_helds(const syntax::Condition& condition) {
  for (const syntax::Condition& operand : condition.operands) forget_helds(operand);
  if (condition.kind == Kind::held) windows_.erase(&condition);
}

void Reference::list_uses(const syntax::Condition& condition, const State* source,
                          std::vector<Parameter*>& uses) {
  if (!holds(condition, source)) return;
  if (condition.kind == Kind::all || condition.kind == Kind::any) {
    for (const syntax::Condition& operand : condition.operands) list_uses(operand, source, uses);
  } else if (condition.kind == Kind::value && parameter_places_.contains(condition.left.name)) {
    uses.push_back(&parameter(condition.left.name));
  }
}

void Reference::allow_decisions(const syntax::Condition& condition, bool allowed) {
  if (allowed && condition.kind == Kind::value && decision_places_.contains(condition.left.name)) {
    allowed_in_round_.insert(decision_places_.at(condition.left.name));
  }
  for (const syntax::Condition& operand : condition.operands) {
    allow_decisions(operand, allowed || condition.kind == Kind::within);
  }
}

void Reference::run(const model::Effects& effects) {
  using Verb = syntax::Effect::Kind;
  using Ints = std::numeric_limits<std::int32_t>;
  for (const model::Text& text : effects) {
    const syntax::Effect effect = *syntax::parse_effect(text.text).value;
    if (effect.kind == Verb::call) {
      trace.push_back("call " + effect.target.name);
      continue;
    }
    Parameter& target = parameter(effect.target.name);
    if (effect.kind == Verb::fire) {
      target.fired = true;
      continue;
    }
    const Value value = value_of(effect.value, target.value);
    if (effect.kind == Verb::assign) {
      target.value = value;
    } else if (auto* real = get_if<float>(&target.value)) {
      *real = effect.kind == Verb::add ? *real + *get_if<float>(&value) : *real - *get_if<float>(&value);
    } else {
      const double sum = widen(target.value) + (effect.kind == Verb::add ? widen(value) : -widen(value));
      target.value = static_cast<std::int32_t>(std::clamp<double>(sum, Ints::min(), Ints::max()));
    }
  }
}

}  // namespace flinch::test
