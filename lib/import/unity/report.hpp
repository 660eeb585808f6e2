#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "flinch/unity.hpp"

namespace flinch::unity {

/// What a `Remark` can be about, in the order of the summary.
enum class Topic : std::uint8_t {
  renamed,
  assumed_length,
  no_motion,
  blended_length,
  exit_window,
  exit_zero,
  speed_parameter,
  time_parameter,
  reversed,
  offset,
  synced_timing,
  any_to_machine,
  unmatched_exit,
  mismatched_mode,
  muted,
  never_taken,
  cross_fades,
  motions,
  blend_trees,
  behaviours,
  layer_blending,
};

/// Collects an import's diagnostics and remarks, and bounds its work.
class Report {
 public:
  explicit Report(std::string file) : file_(std::move(file)) {}

  void add(Diagnostic diagnostic);
  /// About the file as a whole.
  void add(Severity severity, std::string message);
  void remark(Topic topic, const std::string& where);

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
