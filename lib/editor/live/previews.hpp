#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "editor/editing/merged_model.hpp"
#include "editor/live/live_view.hpp"

/// One clip or one blend, compiled alone, so that it can be shown whatever runs and whatever else is wrong.
namespace flinch::ui {

/// A definition whose first clip is that one.
[[nodiscard]] Result<Definition<Rehearsal>> preview_clip(const MergedModel& merged, std::size_t clip);

/// Weighs the points of a blend with the engine's own code.
class BlendPreview {
 public:
  struct Reading {
    /// A value for each dimension.
    std::vector<float> input;
    /// By point.
    std::vector<float> weights;
  };

  BlendPreview(const Model& model, const model::Motion& blend);

  /// Why it has no reading, if it has none.
  [[nodiscard]] const Diagnostics& errors() const { return definition_.diagnostics(); }
  /// Where each point is, with a value for each dimension.
  [[nodiscard]] const std::vector<std::vector<float>>& places() const { return places_; }

  /// For the live values of the parameters, and else for those that they start with.
  [[nodiscard]] std::optional<Reading> read(const LiveView& live) const;

 private:
  std::size_t dimensions_;
  std::size_t points_;
  std::size_t parameters_;
  Result<Definition<Rehearsal>> definition_;
  std::vector<std::vector<float>> places_;
};

}  // namespace flinch::ui
