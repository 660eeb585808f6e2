#include "editor/editing/event_times.hpp"

#include <algorithm>
#include <cmath>

#include "base/number.hpp"
#include "base/spelling.hpp"

namespace flinch::ui {
namespace {

/// One past the last frame begins at the end.
double start_of(const Clip& clip, std::size_t frame) {
  return frame < clip.frames.size() ? clip.frames[frame] : clip.length;
}

std::uint32_t nearest_start(const Clip& clip, double time) {
  const std::size_t frame = frame_at(clip, time);
  const bool is_late = time - start_of(clip, frame) > start_of(clip, frame + 1) - time;
  return static_cast<std::uint32_t>(frame + (is_late ? 1 : 0));
}

}  // namespace

std::size_t frame_at(const Clip& clip, double time) {
  const auto after = std::ranges::upper_bound(clip.frames, time);
  return after == clip.frames.begin() ? 0 : static_cast<std::size_t>(after - clip.frames.begin() - 1);
}

EventSpan span_of(const model::ClipEvent& event, const Clip& clip) {
  const auto compiled = std::ranges::find(clip.events, event.name.text, &ClipEvent::name);
  const auto seconds = [&](const model::Text& time, std::optional<std::uint32_t> frame,
                           double ClipEvent::*end) {
    if (frame) return start_of(clip, *frame);
    if (const auto number = syntax::read_number(time.text)) return number->value;
    // A constant, or a time with its unit.
    return compiled != clip.events.end() ? (*compiled).*end : 0;
  };
  EventSpan span{seconds(event.at, event.frame, &ClipEvent::at)};
  if (event.until_frame || !event.until.empty())
    span.until = seconds(event.until, event.until_frame, &ClipEvent::until);
  return span;
}

void move_event(model::ClipEvent& event, const Clip& clip, EventSpan span, bool by_frame) {
  event.at.text = event.until.text = {};
  event.frame = event.until_frame = std::nullopt;
  if (by_frame && !clip.frames.empty()) {
    const auto count = static_cast<std::uint32_t>(clip.frames.size());
    event.frame = std::min(nearest_start(clip, span.at), count - 1);
    if (span.until) event.until_frame = std::max(nearest_start(clip, *span.until), *event.frame + 1);
    return;
  }
  const double steps = clip.length < 0.2 ? 1000 : 100;
  const double last = std::floor(clip.length * steps + 1e-6);
  const double at = std::max(std::min(std::round(span.at * steps), last - (span.until ? 1 : 0)), 0.);
  event.at.text = syntax::spell(at / steps);
  if (span.until)
    event.until.text =
        syntax::spell(std::min(std::max(std::round(*span.until * steps), at + 1), last) / steps);
}

}  // namespace flinch::ui
