#include "debug/trial_index.hpp"

namespace flinch::detail {

TrialIndex::TrialIndex(const Program& its_program, const TickRecord& its_record)
    : program(its_program), record(its_record) {
  for (const Trial& trial : record.trials) listed_.emplace(trial.transition, &trial);
  for (const std::uint32_t transition : record.fired) {
    if (const std::uint32_t message = program.transitions[transition].message; message != no_index)
      fired_on_[message].push_back(transition);
  }
}

std::optional<Trial> TrialIndex::find(std::uint32_t transition) const {
  const auto found = listed_.find(transition);
  if (found != listed_.end()) return *found->second;
  if (!program.transitions[transition].is_later_option()) return record.unlisted_trial(program, transition);
  // What stops a transition before its targets are weighed is said only of the first.
  std::optional<Trial> first = find(transition - program.transitions[transition].option);
  if (first) first->fired = false;
  return first;
}

std::span<const std::uint32_t> TrialIndex::fired_on(std::uint32_t message) const {
  const auto found = fired_on_.find(message);
  return found != fired_on_.end() ? found->second : std::span<const std::uint32_t>{};
}

}  // namespace flinch::detail
