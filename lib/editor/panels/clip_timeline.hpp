#pragma once

#include <cstdint>
#include <optional>

#include "editor/editing/event_times.hpp"
#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

/// One clip: a preview, its frames along a ruler, and its events, to drag.
class ClipTimeline {
 public:
  void show(PanelContext& context, std::size_t index);
  /// Whether the preview was moving when it was last drawn.
  [[nodiscard]] bool is_playing() const { return playing_; }

 private:
  void show_preview(const PanelContext& context, const Clip& clip);
  void show_frames(const PanelContext& context, const Clip& clip);
  void show_event(PanelContext& context, const Clip& clip, Selection element);
  void show_free_lane(PanelContext& context, const Clip& clip);

  [[nodiscard]] float x_of(const Clip& clip, double time) const;
  [[nodiscard]] double time_under_mouse(const Clip& clip) const;

  std::size_t index_ = 0;
  std::uint64_t revision_ = 0;
  /// The latest that compiled, and what is wrong now.
  std::optional<Definition<Rehearsal>> compiled_;
  Diagnostics errors_;
  double time_ = 0;
  bool playing_ = true;
  /// The ruler's ends on the screen.
  float left_ = 0;
  float right_ = 1;
  /// The event being dragged as it was, where it was taken hold of, and which of its ends follow.
  EventSpan held_;
  double held_at_ = 0;
  bool moves_start_ = false;
  bool moves_end_ = false;
};

}  // namespace flinch::ui
