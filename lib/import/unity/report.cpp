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
    case Topic::absent_clip:
      return approximated("a clip that is absent lasts one second, does not loop and has no events");
    case Topic::absent_details:
      return approximated("a clip that is absent has the length given, does not loop and has no events");
    case Topic::assumed_rate:
      return approximated("a clip in a model whose frame rate was not read has 30 frames a second");
    case Topic::empty_clip: return approximated("a clip of no length lasts one second");
    case Topic::no_motion: return approximated("a state with no motion lasts one second");
    case Topic::event_outside: return approximated("an event outside its clip is moved to the nearer end");
    case Topic::blended_events: return approximated("in a blend tree only the heaviest clip raises events");
    case Topic::unraised_events:
      return approximated("a synced layer, and a state with a motion time parameter, raise no events");
    case Topic::parameter_curve:
      return approximated("a clip's curve does not set the parameter of its name; the game must");
    case Topic::swapped_loop:
      return approximated(
          "an override changes whether a clip loops, but exit times are written for the base's");
    case Topic::plane_weights:
      return approximated("a 2D blend tree has flinch's weights, since Unity gives no formula");
    case Topic::empty_point:
      return approximated("a blend tree's child with no motion shows nothing, and adds no length");
    case Topic::point_speed:
      return approximated("a blend tree's child has a speed of 0.01 for 0, and of 1 for one that is extreme");
    case Topic::equal_thresholds: return approximated("equal thresholds are moved a hair apart");
    case Topic::equal_points:
      return approximated("of a blend tree's children at one position, only the first is kept");
    case Topic::equal_directions:
      return approximated("a simple directional tree with two children in one direction is made freeform");
    case Topic::too_many_points:
      return approximated("a blend tree loses its last children, past 64 in 2D or 256 with those around it");
    case Topic::exit_zero: return approximated("an exit time of 0 waits for one whole cycle");
    case Topic::missed_exit:
      return approximated(
          "an exit time that is missed, in what does not loop, holds from one cycle later on");
    case Topic::time_parameter: return approximated("exit time ignores the motion time parameter");
    case Topic::reversed: return approximated("at a negative speed, exit time counts from the clip's end");
    case Topic::normalized_fade:
      return approximated(
          "a normalized fade leaves out a speed that varies, and is measured on the state that is playing");
    case Topic::timed_interruption:
      return approximated("a transition with an exit time does not interrupt a fade out of its state");
    case Topic::synced_timing:
      return approximated(
          "with Timing, a state's length moves in a straight line with the synced layer's weight");
    case Topic::untimed_sync: return approximated("Timing has no effect where either layer has a blend tree");
    case Topic::any_to_machine:
      return approximated(
          "an Any State transition that may not go to itself is not taken inside its machine");
    case Topic::unmatched_exit:
      return approximated("an Exit that no transition of its machine takes goes to the parent's Entry");
    case Topic::mismatched_mode:
      return approximated("a condition made for another type reads a bool as 0 or 1");
    case Topic::muted: return left_out("transitions that are muted, or silenced by a solo");
    case Topic::never_taken: return left_out("transitions that can never be taken");
    case Topic::nameless_event: return left_out("events that call no function");
    case Topic::renamed:
      return carried("Unity's name, where one that is empty, taken, too long or has a '/' is changed");
    case Topic::behaviours: return carried("state machine behaviours, which do not run");
    case Topic::pose_settings: return carried("Foot IK, IK Pass and Write Defaults, which concern poses");
    case Topic::baked_settings:
      return carried("a clip's own Mirror and Cycle Offset, which Unity bakes into its poses");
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
                     count(summary.parameters, "parameter") + ", " + count(summary.clips, "clip") + ", " +
                     count(summary.states, "state") + " and " +
                     count(summary.sub_machines, "sub-state machine") +
                     ".\nTransitions: " + std::to_string(summary.state_transitions) + " from states, " +
                     std::to_string(summary.any_transitions) + " from Any State, " +
                     std::to_string(summary.entry_transitions) + " from Entry, " +
                     std::to_string(summary.machine_transitions) + " from machines.\n";
  if (summary.swapped_clips) text += "The variant swaps " + count(*summary.swapped_clips, "clip") + ".\n";
  constexpr std::array<const char*, 3> headings{"Approximated:\n", "Left out, as in Unity:\n",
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
