#pragma once

#include <algorithm>
#include <string>
#include <utility>

#include "flinch/limits.hpp"
#include "flinch/source.hpp"

namespace flinch::io {

/// The errors of one file, up to `limits::diagnostics`.
class Report {
 public:
  explicit Report(const Source& source) : source_(&source) {}

  void error(Place place, std::string message) {
    if (!full()) errors_.push_back(source_->diagnose(Severity::error, std::move(message), place));
  }

  /// Further errors are dropped, so need not be looked for.
  [[nodiscard]] bool full() const { return errors_.size() > limits::diagnostics; }
  [[nodiscard]] bool empty() const { return errors_.empty(); }

  /// In the order of the file.
  [[nodiscard]] Diagnostics take() {
    std::stable_sort(errors_.begin(), errors_.end(),
                     [](const Diagnostic& a, const Diagnostic& b) { return a.place < b.place; });
    if (full())
      errors_.back() = {.message = "too many errors; the rest are not listed", .file = source_->name()};
    return std::move(errors_);
  }

 private:
  const Source* source_;
  Diagnostics errors_;
};

}  // namespace flinch::io
