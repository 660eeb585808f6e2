#pragma once

#include <optional>

#include "flinch/model.hpp"
#include "flinch/playback.hpp"

namespace flinch::ui {

/// In seconds.
struct EventSpan {
  double at = 0;
  std::optional<double> until{};
};

/// `clip` is the compiled one that has the event.
[[nodiscard]] EventSpan span_of(const model::ClipEvent& event, const Clip& clip);

/// Writes the nearest span that the clip allows: in hundredths of a second, or `by_frame` if it has frames.
void move_event(model::ClipEvent& event, const Clip& clip, EventSpan span, bool by_frame);

/// The frame that shows at that time. 0 in a clip that has none.
[[nodiscard]] std::size_t frame_at(const Clip& clip, double time);

}  // namespace flinch::ui
