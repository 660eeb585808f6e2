#include <algorithm>
#include <cmath>
#include <limits>

#include "support/reference.hpp"
#include "support/widen.hpp"

// The reference's conditions and effects.
namespace flinch::test {
namespace {

using boost::variant2::get_if;
using Kind = syntax::Condition::Kind;

constexpr std::int64_t ten_microseconds = 7056;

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

std::optional<syntax::Operand> Reference::as_literal(const syntax::Operand& operand) const {
  syntax::Operand literal = operand;
  for (const model::Constant& constant : model_.constants) {
    if (constant.name.text != operand.name || !operand.field.empty()) continue;
    const Json& value = constant.value;
    literal = *syntax::parse_expression(
                   value.is_number() ? syntax::spell(value.as_number())
                                     : std::string{value.as_string(value.as_bool() ? "true" : "false")})
                   .value;
  }
  if (literal.unit == syntax::Unit::milliseconds) literal.number /= 1000;
  if (literal.unit == syntax::Unit::frames) literal.number /= model_.frame_rate.value_or(60);
  if (literal.unit != syntax::Unit::none) literal.single = static_cast<float>(literal.number);
  const bool is_one =
      literal.kind == syntax::Operand::Kind::number || literal.kind == syntax::Operand::Kind::boolean;
  return is_one ? std::optional{literal} : std::nullopt;
}

Value Reference::name_value(const syntax::Operand& name) {
  if (!name.field.empty()) {
    std::size_t place = 0;
    while (model_.messages[message_->index].fields[place].name.text != name.field) ++place;
    return message_->values[place];
  }
  if (parameter_places_.contains(name.name)) return parameter(name.name).value;
  if (name.name == "dt") return static_cast<float>(static_cast<double>(dt_) / 705'600'000);
  return name.name == "none" ? Value{no_id} : EnumValue{*value_names_.insert(name.name).first};
}

/// A lone literal takes the type of `like` where it can.
Value Reference::value_of(const syntax::Operand& operand, const Value* like) {
  if (operand.kind == syntax::Operand::Kind::expression) {
    std::vector<Value> stack;
    for (const syntax::Operand& term : operand.terms) {
      if (term.kind != syntax::Operand::Kind::operation) {
        stack.push_back(value_of(term));
        continue;
      }
      const auto first = stack.end() - static_cast<std::ptrdiff_t>(syntax::arity_of(term.operation));
      *first = operate(term.operation, {first, stack.end()});
      stack.erase(first + 1, stack.end());
    }
    return stack[0];
  }
  const auto literal = as_literal(operand);
  if (!literal) return name_value(operand);
  if (literal->kind == syntax::Operand::Kind::boolean) return literal->truth;
  if (get_if<IdValue>(like) != nullptr) return IdValue{static_cast<std::uint64_t>(literal->number)};
  const bool fits = literal->number == std::floor(literal->number) && literal->number >= INT32_MIN &&
                    literal->number <= INT32_MAX;
  const bool is_whole = like != nullptr ? get_if<std::int32_t>(like) != nullptr && fits : literal->whole;
  return is_whole ? Value{static_cast<std::int32_t>(literal->number)} : literal->single;
}

bool Reference::compares(const syntax::Condition& comparison) {
  const auto is_lone = [&](const syntax::Operand& side) {
    return side.kind == syntax::Operand::Kind::name && !as_literal(side);
  };
  Value left = value_of(comparison.left);
  const Value right = value_of(comparison.right, is_lone(comparison.left) ? &left : nullptr);
  if (is_lone(comparison.right)) left = value_of(comparison.left, &right);
  if (left.index() > Value{0.F}.index())
    return (left == right) == (comparison.comparison == syntax::Comparison::equal);
  const auto common = [&](const Value& side) {
    return left.index() == right.index() ? widen(side) : widen(static_cast<float>(widen(side)));
  };
  return compare(common(left), comparison.comparison, common(right));
}

std::optional<std::int64_t> Reference::units_of(const syntax::Operand& seconds) {
  // The only arithmetic in a random model's times is a product.
  double value = 1;
  for (const syntax::Operand& term : syntax::terms_of(seconds)) {
    if (term.kind == syntax::Operand::Kind::operation) continue;
    const auto literal = as_literal(term);
    value *= literal ? literal->number : widen(parameter(term.name).value);
  }
  if (std::isnan(value)) return std::nullopt;
  return std::llround(std::clamp(value, -1e10, 1e10) * 705'600'000);
}

bool Reference::holds_name(const syntax::Operand& name) {
  if (name.kind == syntax::Operand::Kind::name && name.field.empty() && !as_literal(name)) {
    if (decision_places_.contains(name.name)) return answers_[decision_places_.at(name.name)];
    const Parameter& named = parameter(name.name);
    if (named.model->type == ParameterType::trigger)
      return in_tick_ && !delivering_ && named.seen.has_value();
  }
  return widen(value_of(name)) != 0;
}

bool Reference::holds(const syntax::Condition& condition, const State* source) {
  const auto operand_holds = [&](const syntax::Condition& operand) { return holds(operand, source); };
  const auto& operands = condition.operands;
  switch (condition.kind) {
    case Kind::value: return holds_name(condition.left);
    case Kind::compare: return compares(condition);
    case Kind::negation: return !operand_holds(operands[0]);
    case Kind::all: return std::all_of(operands.begin(), operands.end(), operand_holds);
    case Kind::any: return std::any_of(operands.begin(), operands.end(), operand_holds);
    case Kind::in: return find_state(condition.left.name, nullptr)->active;
    case Kind::after: {
      const auto limit = units_of(condition.right);
      return limit && clock - (source != nullptr ? source->entered : 0) + ten_microseconds >= *limit;
    }
    case Kind::every: {
      const std::int64_t age = clock - (source != nullptr ? source->entered : 0) + ten_microseconds;
      const std::int64_t period = *units_of(condition.right);
      return in_own_round_ && age - ten_microseconds >= dt_ && age / period != (age - dt_) / period;
    }
    case Kind::played:
    case Kind::crosses:
    case Kind::fading:
    case Kind::event: return holds_playback(condition, source);
    case Kind::within:
      if (delivering_ && operand_holds(operands[0]) && (operands.size() == 1 || !operand_holds(operands[1])))
        return true;
      break;
    default: break;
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
  for (const model::Text& text : effects) {
    const syntax::Effect effect = *syntax::parse_effect(text.text).value;
    if (effect.kind == Verb::call) {
      trace.push_back("call " + effect.target.name);
      continue;
    }
    Parameter& target = parameter(effect.target.name);
    if (effect.kind == Verb::fire || effect.kind == Verb::reset) {
      target.fired = effect.kind == Verb::fire;
      if (!target.fired) target.seen.reset();
    } else {
      write(effect, target);
    }
  }
}

void Reference::write(const syntax::Effect& effect, Parameter& target) {
  using syntax::Operation;
  constexpr Operation operations[] = {Operation::add, Operation::subtract, Operation::multiply,
                                      Operation::divide};
  Value value = effect.condition ? holds(*effect.condition, nullptr) : value_of(effect.value, &target.value);
  if (effect.kind != syntax::Effect::Kind::assign)
    value = operate(operations[static_cast<std::size_t>(effect.kind) - 1], {target.value, value});
  target.value = target.model->type == ParameterType::real ? static_cast<float>(widen(value)) : value;
}

}  // namespace flinch::test
