#include "import/unity/exit_time.hpp"

#include <algorithm>

#include "import/unity/numbers.hpp"

namespace flinch::unity {
namespace {

double cycles_of(const Edge& edge) {
  const double cycles = bounded(edge.transition->exit_time.value_or(0));
  return cycles > 0 ? cycles : 1;
}

std::string played_term(double cycles) {
  return cycles == 1 ? "finished()" : "played(" + spell_amount(cycles) + ')';
}

}  // namespace

std::string exit_term(const Edge& edge, const std::vector<Edge>& siblings, const animator::Node& state,
                      Topics& topics) {
  const bool is_reversed = state.speed < 0;
  const bool loops = state.content.motion.loops;
  const bool is_any_state = state.is_machine;
  // Backwards, what does not loop stops at its start.
  const double end = is_reversed && !loops ? 1 : largest_amount;
  const double cycles = std::min(cycles_of(edge), end);
  if (!(edge.transition->exit_time > 0)) topics.insert(Topic::exit_zero);
  if (is_reversed) topics.insert(Topic::reversed);
  if (!is_any_state && state.content.motion.play.empty()) topics.insert(Topic::no_motion);
  if (!state.progress.empty()) topics.insert(Topic::time_parameter);

  // With no other condition only a fade or an offset can hide the crossing, which must not strand the state.
  if (!is_any_state && edge.is_unconditional() && (!loops || cycles > 1)) return played_term(cycles);
  std::string crossing = "crosses(" + spell_amount(is_reversed ? std::max(1 - cycles, 0.0) : cycles) + ')';
  if (is_reversed && cycles > 1) return played_term(cycles);
  if (is_any_state || loops || cycles > 1) return crossing;

  const double again = std::min(cycles + 1, end);
  const auto leaves_first = [&](const Edge& other) {
    return other.is_unconditional() && other.transition->exit_time && cycles_of(other) < cycles + 1;
  };
  if (std::ranges::any_of(siblings, leaves_first)) return crossing;
  topics.insert(Topic::missed_exit);
  return '(' + crossing + " || " + played_term(again) + ')';
}

}  // namespace flinch::unity
