#include "import/unity/exit_time.hpp"

#include <cmath>

#include "offline/syntax/syntax.hpp"

namespace flinch::unity {
namespace {

/// Thirty years: as good as never, and well within the range of the clock.
constexpr double longest_wait = 1e9;

/// A multiplier that starts at 0 is one that the game sets, so its default says nothing.
double multiplier(const std::string& name, const Parameters& parameters) {
  const auto found = parameters.find(name);
  if (found == parameters.end() || !found->second->value) return 1;
  const float* value = boost::variant2::get_if<float>(&*found->second->value);
  return value != nullptr ? static_cast<double>(*value) : 1;
}

}  // namespace

std::optional<std::string> exit_term(const animator::Transition& transition, const animator::Node& state,
                                     const std::string& path, const Parameters& parameters, Report& report) {
  using Basis = animator::Timing::Basis;
  const double speed =
      state.speed * (state.speed_parameter ? multiplier(*state.speed_parameter, parameters) : 1);
  const double cycles = transition.exit_time.value_or(0);
  const double seconds = (cycles <= 0 ? 1 : cycles) * state.timing.seconds / std::abs(speed);
  if (!(seconds <= longest_wait)) return std::nullopt;

  const auto remark_if = [&](bool applies, Topic topic) {
    if (applies) report.remark(topic, path);
  };
  remark_if(state.timing.basis == Basis::assumed, Topic::assumed_length);
  remark_if(state.timing.basis == Basis::no_motion, Topic::no_motion);
  remark_if(state.timing.basis == Basis::blended, Topic::blended_length);
  remark_if(!transition.conditions.empty(), Topic::exit_window);
  remark_if(cycles <= 0, Topic::exit_zero);
  remark_if(state.speed_parameter.has_value(), Topic::speed_parameter);
  remark_if(state.has_time_parameter, Topic::time_parameter);
  remark_if(speed < 0, Topic::reversed);
  // `after` tells times apart only to ten microseconds.
  return "after(" + syntax::spell(std::round(seconds * 1e6) / 1e6) + ')';
}

}  // namespace flinch::unity
