#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "flinch/unity.hpp"

namespace flinch::unity {

/// What a `Remark` can be about, in the order of the summary.
enum class Topic : std::uint8_t {
  absent_clip,
  absent_details,
  assumed_rate,
  empty_clip,
  no_motion,
  event_outside,
  blended_events,
  unraised_events,
  parameter_curve,
  swapped_loop,
  plane_weights,
  empty_point,
  point_speed,
  equal_thresholds,
  equal_points,
  equal_directions,
  too_many_points,
  exit_zero,
  missed_exit,
  time_parameter,
  reversed,
  normalized_fade,
  timed_interruption,
  synced_timing,
  untimed_sync,
  any_to_machine,
  unmatched_exit,
  mismatched_mode,
  muted,
  never_taken,
  nameless_event,
  renamed,
  behaviours,
  pose_settings,
  baked_settings,
};

using Topics = std::set<Topic>;

/// Collects an import's diagnostics and remarks, and bounds its work.
class Report {
 public:
  explicit Report(std::string file) : file_(std::move(file)) {}

  void add(Diagnostic diagnostic);
  /// About the file as a whole.
  void add(Severity severity, std::string message);
  void remark(Topic topic, const std::string& where);
  void remark(const Topics& topics, const std::string& where) {
    for (const Topic topic : topics) remark(topic, where);
  }

  /// Objects may refer to each other many times over, so a small file could expand without end. Work is
  /// charged, roughly in bytes, to a budget that grows with the input. False once the import has failed.
  bool spend(std::size_t cost);
  void add_budget(std::size_t input_bytes) { budget_ += std::uint64_t{32} * input_bytes; }

  [[nodiscard]] bool failed() const { return failed_; }
  [[nodiscard]] const Diagnostics& diagnostics() const { return diagnostics_; }
  [[nodiscard]] std::vector<std::string> subjects(Topic topic) const;
  [[nodiscard]] std::vector<Remark> remarks() const;

 private:
  std::string file_;
  Diagnostics diagnostics_;
  std::map<Topic, std::vector<std::string>> subjects_;
  std::uint64_t budget_ = std::uint64_t{64} << 20U;
  bool failed_ = false;
};

/// `'a', 'b' and 3 more`.
[[nodiscard]] std::string cite_some(const std::vector<std::string>& names, std::size_t most);

}  // namespace flinch::unity
