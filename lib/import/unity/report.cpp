#include "import/unity/report.hpp"

#include <algorithm>
#include <array>
#include <unordered_set>
#include <utility>

#include "base/suggest.hpp"
#include "flinch/limits.hpp"

namespace flinch::unity {
namespace {

Remark describe(Topic topic) {
  const auto approximated = [](const char* what) { return Remark{Remark::Kind::approximated, what}; };
  const auto left_out = [](const char* what) { return Remark{Remark::Kind::left_out, what}; };
  const auto carried = [](const char* what) { return Remark{Remark::Kind::carried, what}; };
  switch (topic) {
    case Topic::renamed: return approximated("a name that is empty, taken, too long or has a '/' is changed");
    case Topic::assumed_length: return approximated("a clip of unknown length lasts one second");
    case Topic::no_motion: return approximated("a state with no motion, or an empty one, lasts one second");
    case Topic::blended_length: return approximated("a blend tree lasts the mean of its motions");
    case Topic::exit_window:
      return approximated("conditions with an exit time are tested from that time on, not once a loop");
    case Topic::exit_zero: return approximated("an exit time of 0 waits for one whole cycle");
    case Topic::speed_parameter:
      return approximated("exit time takes the speed multiplier at its default value, or 1 if that is 0");
    case Topic::time_parameter: return approximated("exit time ignores the motion time parameter");
    case Topic::reversed: return approximated("exit time at a negative speed is as at the positive one");
    case Topic::offset:
      return approximated("a transition's offset does not bring its target's exit time forward");
    case Topic::synced_timing: return approximated("a synced layer's clips do not affect timing");
    case Topic::any_to_machine:
      return approximated(
          "an Any State transition that may not go to itself is not taken inside its machine");
    case Topic::unmatched_exit:
      return approximated("an Exit that no transition of its machine takes goes to the parent's Entry");
    case Topic::mismatched_mode:
      return approximated("a condition made for another type reads a bool as 0 or 1");
    case Topic::muted: return left_out("transitions that are muted, or silenced by a solo");
    case Topic::never_taken: return left_out("transitions that can never be taken");
    case Topic::cross_fades:
      return carried("cross-fades and their interruption: a state changes at once, and can be left at once");
    case Topic::motions: return carried("clips, speeds, mirroring and cycle offsets");
    case Topic::blend_trees: return carried("blend trees");
    case Topic::behaviours: return carried("state machine behaviours, which do not run");
    case Topic::layer_blending: return carried("layer weights, masks and blending");
  }
  return {};
}

std::string count(std::size_t number, const char* noun) {
  return std::to_string(number) + ' ' + noun + (number == 1 ? "" : "s");
}

}  // namespace

void Report::add(Diagnostic diagnostic) {
  // One fault in a machine-written file brings on others, so only the first error is kept.
  if (failed_) return;
  failed_ = diagnostic.severity == Severity::error;
  if (failed_ || diagnostics_.size() < limits::diagnostics) {
    diagnostics_.push_back(std::move(diagnostic));
  } else if (diagnostics_.size() == limits::diagnostics) {
    diagnostics_.push_back({.severity = Severity::warning, .message = "more warnings follow", .file = file_});
  }
}

void Report::add(Severity severity, std::string message) {
  add({.severity = severity, .message = std::move(message), .file = file_});
}

void Report::remark(Topic topic, const std::string& where) {
  auto& subjects = subjects_[topic];
  if ((subjects.empty() || subjects.back() != where) && spend(where.size())) subjects.push_back(where);
}

bool Report::spend(std::size_t cost) {
  if (cost > budget_) {
    add(Severity::error,
        "the controller refers to its own parts so often that the definition would be too large");
  } else {
    budget_ -= cost;
  }
  return !failed_;
}

std::vector<std::string> Report::subjects(Topic topic) const {
  std::vector<std::string> distinct;
  const auto found = subjects_.find(topic);
  if (found == subjects_.end()) return distinct;
  std::unordered_set<std::string_view> seen;
  for (const std::string& subject : found->second) {
    if (seen.insert(subject).second) distinct.push_back(subject);
  }
  return distinct;
}

std::vector<Remark> Report::remarks() const {
  std::vector<Remark> remarks;
  for (const auto& entry : subjects_) {
    remarks.push_back(describe(entry.first));
    remarks.back().where = subjects(entry.first);
  }
  return remarks;
}

std::string cite_some(const std::vector<std::string>& names, std::size_t most) {
  std::string text;
  for (std::size_t i = 0; i < std::min(most, names.size()); ++i) {
    text += (i == 0 ? "" : ", ") + detail::cite(names[i]);
  }
  if (names.size() > most) text += " and " + std::to_string(names.size() - most) + " more";
  return text;
}

std::string to_string(const Summary& summary) {
  std::string text = "Imported " + count(summary.layers, "layer") + ", " +
                     count(summary.parameters, "parameter") + ", " + count(summary.states, "state") +
                     " and " + count(summary.sub_machines, "sub-state machine") +
                     ".\nTransitions: " + std::to_string(summary.state_transitions) + " from states, " +
                     std::to_string(summary.any_transitions) + " from Any State, " +
                     std::to_string(summary.entry_transitions) + " from Entry, " +
                     std::to_string(summary.machine_transitions) + " from machines.\n";
  constexpr std::array<const char*, 3> headings{"Approximated:\n", "Left out, and kept in meta:\n",
                                                "Only carried along, in meta:\n"};
  const Remark* previous = nullptr;
  for (const Remark& remark : summary.remarks) {
    if (previous == nullptr || previous->kind != remark.kind)
      text += headings[static_cast<std::size_t>(remark.kind)];
    text += "  - " + remark.what + "\n      " +
            cite_some(remark.where, remark.kind == Remark::Kind::carried ? 3 : 12) + '\n';
    previous = &remark;
  }
  return text;
}

}  // namespace flinch::unity
