#pragma once

#include <vector>

#include "editor/panels/blend_view.hpp"
#include "editor/panels/clip_timeline.hpp"

namespace flinch::ui {

/// The file's clips and blends, and a view of the one that is selected, or that the selected state plays.
class ClipsView {
 public:
  void show(PanelContext& context);
  [[nodiscard]] bool is_playing() const {
    return shown_.kind == Selection::Kind::clip && timeline_.is_playing();
  }

 private:
  /// A clip, or a state that plays a blend.
  Selection shown_;
  ClipTimeline timeline_;
  BlendView blend_;
};

/// Those of the game's that the file has no clip for.
[[nodiscard]] std::vector<ClipSource> unused_clip_sources(const PanelContext& context);
/// A clip that shows all of its frames, in a loop.
[[nodiscard]] model::Clip clip_for(const ClipSource& source);

}  // namespace flinch::ui
