#include "support/random_text.hpp"

#include <bit>
#include <limits>

#include "offline/syntax/syntax.hpp"

namespace flinch::test {

Value random_value(ParameterType type, Random& random, bool wild) {
  using Ints = std::numeric_limits<std::int32_t>;
  static constexpr std::int32_t far_ints[] = {Ints::min(), Ints::min() + 1, Ints::max() - 1, Ints::max(),
                                              16777217};
  static constexpr float floats[] = {-1, -0.1F, 0, 0.03F, 0.05F, 0.1F, 0.1F, 0.5F, 1, 2, 3e38F};
  // Infinities, zero with a sign, NaNs of both signs, the least subnormal, and the neighbours of 0.1.
  static constexpr std::uint32_t wild_floats[] = {0x7F800000, 0xFF800000, 0x80000000, 0x7FC00000,
                                                  0xFFC00123, 1,          0x3DCCCCCC, 0x3DCCCCCE};
  if (type == ParameterType::integer) {
    return random.chance(10) ? random.pick(far_ints) : static_cast<std::int32_t>(random.below(7)) - 2;
  }
  static constexpr std::uint64_t ids[] = {UINT64_MAX, UINT64_MAX, 0, 0xFFFFFFFF, 0xFFFFFFFF00000000};
  if (type == ParameterType::enumeration) return EnumValue{random.pick(random_names)};
  if (type == ParameterType::id) return IdValue{random.pick(ids)};
  if (type != ParameterType::real) return random.chance(50);
  return wild && random.chance(15) ? std::bit_cast<float>(random.pick(wild_floats)) : random.pick(floats);
}

std::string TextMaker::condition(int depth, bool in_window) {
  const std::size_t roll = depth <= 0 ? 99 : random_.below(100);
  if (roll < 45) {
    const char* const joint = roll < 30 ? " && " : " || ";
    std::string text = condition(depth - 1, in_window);
    for (std::size_t more = random_.chance(25) ? 2 : 1; more > 0; --more) {
      text += joint + condition(depth - 2, in_window);
    }
    return depth == 3 ? text : "(" + text + ")";
  }
  if (roll < 52) return "!(" + condition(depth - 1, in_window) + ")";
  if (roll < 68 && features_.windows) return window(depth);
  return term(in_window);
}

std::string TextMaker::lock() {
  if (random_.chance(20)) return "true";
  const std::string first = term(false);
  return random_.chance(70) ? first : first + " || " + term(false);
}

std::string TextMaker::weight() {
  return features_.arithmetic && random_.chance(40) ? number(1, false) : std::to_string(random_.below(5));
}

std::string TextMaker::number(int depth, bool in_effect) {
  return expression(random_.chance(50) ? ParameterType::integer : ParameterType::real, depth, in_effect);
}

std::string TextMaker::expression(ParameterType type, int depth, bool in_effect) {
  static constexpr const char* signs[] = {" + ", " - ", " * ", " / "};
  static constexpr const char* roundings[] = {"floor(", "ceil(", "round("};
  const bool is_int = type == ParameterType::integer;
  const std::size_t roll = depth <= 0 ? 0 : random_.below(100);
  if (roll < 15) {
    std::string name = !in_window_ && random_.chance(40) ? field(type) : "";
    if (name.empty() && random_.chance(70)) name = parameter(type);
    if (!name.empty()) return name;
    if (random_.chance(30)) return is_int ? "few" : in_effect && random_.chance(50) ? "dt" : "half";
    const std::string literal = operand(type, false);
    return is_int || literal.find_first_not_of("-0123456789") != std::string::npos ? literal : literal + ".0";
  }
  // The first fixes the type, and a float's others may be ints.
  const std::string first = expression(type, depth - 1, in_effect);
  const auto next = [&] {
    return is_int ? expression(type, depth - 1, in_effect) : number(depth - 1, in_effect);
  };
  if (roll < 55) {
    const std::string sign = signs[random_.below(is_int ? 3 : 4)];
    return "(" + first + sign + next() + ")";
  }
  if (roll < 63) return (random_.chance(50) ? "abs(" : "-(") + first + ")";
  if (roll < 72 && is_int) {
    const std::string function = random_.pick(roundings);
    return function + number(depth - 1, in_effect) + ")";
  }
  const std::string two = first + ", " + next();
  if (roll < 72 && in_effect) return "damp(" + two + ", half)";
  if (roll < 82 && in_effect && features_.chance) return "random(" + two + ")";
  if (roll < 90) return "clamp(" + two + ", " + next() + ")";
  return (random_.chance(50) ? "min(" : "max(") + two + ")";
}

std::string TextMaker::window(int depth) {
  const bool held = random_.chance(50);
  std::string text = held ? "held(" : "within(";
  text += condition(depth - 1, true);
  text += ", " + seconds();
  if (!held && random_.chance(40)) text += ", " + condition(depth - 2, true);
  return text + ")";
}

std::string TextMaker::term(bool in_window) {
  const std::string sign = random_.chance(20) ? "!" : "";
  const std::size_t roll = random_.below(100);
  if (features_.arithmetic && random_.chance(20)) {
    static constexpr const char* periods[] = {"every(0.05)", "every(brief)", "every(110ms)",
                                              "every(1 frame)"};
    if (roll < 25 && !in_window) return sign + random_.pick(periods);
    if (roll < 30) return sign + "on";
    in_window_ = in_window;
    const std::string left = number(2, false);
    std::string text = left + (roll % 2 == 0 ? " < " : roll % 3 == 0 ? " == " : " >= ") + number(1, false);
    in_window_ = false;
    return text;
  }
  if (roll < 12 && !in_window) return sign + "after(" + seconds() + ")";
  if (roll < 20 && !states_.empty()) return sign + "in(" + syntax::quote_path(random_.pick(states_)) + ")";
  if (roll < 32 && !model_.decisions.empty()) {
    return sign + syntax::quote_name(random_.pick(model_.decisions).name.text);
  }
  if (roll < 60 && !in_window && message_ != nullptr && !message_->fields.empty()) {
    const model::MessageField& read = random_.pick(message_->fields);
    const std::string name = message_->name.text + "." + read.name.text;
    return read.type == ParameterType::boolean ? sign + name : comparison(name, read.type);
  }
  if (roll >= 98 || model_.parameters.empty()) return random_.chance(50) ? "true" : "false";
  const model::Parameter& read = random_.pick(model_.parameters);
  const std::string name = syntax::quote_name(read.name.text);
  if (read.type == ParameterType::trigger) return sign + name;
  if (read.type == ParameterType::boolean && random_.chance(85)) return sign + name;
  return comparison(name, read.type);
}

std::string TextMaker::comparison(const std::string& left, ParameterType type) {
  static constexpr const char* signs[] = {" == ", " != ", " < ", " <= ", " > ", " >= "};
  const char* const sign =
      signs[random_.below(type == ParameterType::integer || type == ParameterType::real ? 6 : 2)];
  return left + sign + operand(type, false);
}

std::string TextMaker::seconds() {
  static constexpr const char* times[] = {"0", "0.01667", "0.03", "0.05", "0.05", "0.1", "0.25"};
  static constexpr const char* spelt[] = {"50ms", "2 frames", "0.1s", "brief", "brief * 2"};
  if (features_.arithmetic && random_.chance(25)) return random_.pick(spelt);
  const std::string name = random_.chance(15) ? parameter(ParameterType::real) : "";
  return name.empty() ? random_.pick(times) : name;
}

model::Effects TextMaker::effects(unsigned percent) {
  model::Effects list;
  if (!random_.chance(percent)) return list;
  do {
    list.emplace_back(effect());
  } while (random_.chance(30));
  return list;
}

std::string TextMaker::effect() {
  static constexpr const char* signs[] = {" = ", " += ", " -= ", " *= ", " /= "};
  if (!features_.writes || model_.parameters.empty() || random_.chance(60))
    return random_.pick(random_functions);
  const model::Parameter& written = random_.pick(model_.parameters);
  const std::string name = syntax::quote_name(written.name.text);
  const bool computes = features_.arithmetic && random_.chance(50);
  if (written.type == ParameterType::trigger)
    return (computes && random_.chance(50) ? "reset " : "fire ") + name;
  if (computes && written.type == ParameterType::boolean) {
    const std::string left = number(1, false);
    return name + " = !" + name + " || " + left + " > " + number(1, false);
  }
  const bool is_real = written.type == ParameterType::real;
  if (!is_real && written.type != ParameterType::integer) return name + " = " + operand(written.type, true);
  const std::string sign = signs[random_.below(!computes ? 3 : is_real ? 5 : 4)];
  if (computes) return name + sign + (is_real ? number(2, true) : expression(written.type, 2, true));
  return name + sign + operand(written.type, true);
}

std::string TextMaker::operand(ParameterType type, bool may_read_message) {
  std::string name = may_read_message ? field(type) : "";
  if (name.empty() && random_.chance(20)) name = parameter(type);
  if (!name.empty()) return name;
  const Value value = random_value(type, random_, false);
  if (type == ParameterType::enumeration) return syntax::quote_name(to_string(value));
  const auto* real = boost::variant2::get_if<float>(&value);
  return real != nullptr ? syntax::spell(*real) : to_string(value);
}

std::string TextMaker::parameter(ParameterType type) {
  const std::size_t count = model_.parameters.size();
  const std::size_t first = count == 0 ? 0 : random_.below(count);
  for (std::size_t step = 0; step < count; ++step) {
    const model::Parameter& candidate = model_.parameters[(first + step) % count];
    if (candidate.type == type) return syntax::quote_name(candidate.name.text);
  }
  return {};
}

std::string TextMaker::field(ParameterType type) {
  if (message_ == nullptr) return {};
  for (const model::MessageField& candidate : message_->fields) {
    if (candidate.type == type) return message_->name.text + "." + candidate.name.text;
  }
  return {};
}

}  // namespace flinch::test
