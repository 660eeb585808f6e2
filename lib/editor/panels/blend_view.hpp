#pragma once

#include <cstdint>
#include <map>
#include <optional>

#include "editor/live/previews.hpp"
#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

/// A blend, and those within it: its points, its input and the weights that follow. Drag a point to move it,
/// or the input to set its parameters.
class BlendView {
 public:
  void show(PanelContext& context, model::Motion& blend);

 private:
  void show_one(PanelContext& context, model::Motion& blend, float height);
  void show_plane(PanelContext& context, model::Motion& blend, const BlendPreview& preview,
                  const BlendPreview::Reading& reading, Point size);

  std::uint64_t revision_ = 0;
  std::map<const model::Motion*, BlendPreview> previews_;
  /// The values that the plane shows. They stand still during a drag.
  Box range_;
  /// Nothing while it is the input that is being dragged.
  std::optional<std::size_t> dragged_point_;
  const model::Motion* dragged_blend_ = nullptr;
};

}  // namespace flinch::ui
