#include "editor/panels/clip_timeline.hpp"

#include <utility>

#include "base/spelling.hpp"
#include "editor/editing/names.hpp"
#include "editor/editing/same.hpp"
#include "editor/graph/cards.hpp"
#include "editor/live/previews.hpp"
#include "editor/widgets/widgets.hpp"

namespace flinch::ui {
namespace {

constexpr float handle_reach = 6;

std::string seconds_text(double seconds) { return syntax::spell(std::round(seconds * 100) / 100) + " s"; }

/// As large as fits, standing in the middle of the box. It is drawn as runs of colour, so it needs no
/// texture.
void draw_picture(const Picture& picture, const Box& box) {
  const Point size{static_cast<float>(picture.width), static_cast<float>(picture.height)};
  const auto width = static_cast<std::size_t>(std::max(picture.width, 0));
  const auto height = static_cast<std::size_t>(std::max(picture.height, 0));
  if (width * height == 0 || picture.rgba.size() < width * height * 4) return;
  const float fit = std::min(box.size().x / size.x, box.size().y / size.y);
  if (fit <= 0) return;
  const float scale = fit >= 1 ? std::floor(fit) : fit;
  const auto stride = static_cast<std::size_t>(std::ceil(1 / scale));
  const Point middle = box.centre() - size * (scale / 2);
  const auto at = [&](std::size_t x, std::size_t y) {
    return Point{std::round(middle.x + static_cast<float>(std::min(x, width)) * scale),
                 std::round(middle.y + static_cast<float>(std::min(y, height)) * scale)};
  };
  const auto ink = [&](std::size_t x, std::size_t y) {
    const std::uint8_t* pixel = &picture.rgba[(y * width + x) * 4];
    return IM_COL32(pixel[0], pixel[1], pixel[2], pixel[3]);
  };
  for (std::size_t y = 0; y < height; y += stride) {
    for (std::size_t x = 0, end = 0; x < width; x = end) {
      while (end < width && ink(end, y) == ink(x, y)) end += stride;
      fill_box({at(x, y), at(end, y + stride)}, ink(x, y));
    }
  }
}

Picture picture_of(const PanelContext& context, const Clip& clip, std::size_t frame) {
  return context.options != nullptr && context.options->picture ? context.options->picture(clip, frame)
                                                                : Picture{};
}

/// Where the running controller is in the clip of that name, if it shows that.
std::optional<double> live_time(const LiveView& live, std::string_view clip) {
  const AnyController* controller = live.controller();
  if (controller == nullptr || live.picked()) return {};
  std::vector<Sample> samples(controller->definition().most_samples());
  for (const State layer : controller->definition().layers()) {
    for (const Sample& sample : controller->samples(layer, samples)) {
      if (sample.clip->name == clip) return sample.time;
    }
  }
  return {};
}

}  // namespace

float ClipTimeline::x_of(const Clip& clip, double time) const {
  return std::round(left_ + (right_ - left_) * static_cast<float>(std::clamp(time / clip.length, 0., 1.)));
}

double ClipTimeline::time_under_mouse(const Clip& clip) const {
  return clip.length * static_cast<double>((mouse_on_screen().x - left_) / (right_ - left_));
}

void ClipTimeline::show_preview(const PanelContext& context, const Clip& clip) {
  const double rest = clip.loop ? 0 : 0.5;
  if (playing_) time_ = std::fmod(time_ + static_cast<double>(ImGui::GetIO().DeltaTime), clip.length + rest);
  const std::size_t frame = frame_at(clip, time_);
  if (const Picture picture = picture_of(context, clip, frame); picture.width > 0) {
    const float side = std::clamp(room().y * 0.33F, em(4), em(11));
    ImGui::Dummy({side * 1.3F, side});
    fill_box(item_box(), colour::edge, 4);
    draw_picture(picture, item_box().grown(-4));
    ImGui::SameLine();
  }
  ImGui::BeginGroup();
  if (icon_button(playing_ ? Icon::pause : Icon::play, "Play or pause the preview")) playing_ = !playing_;
  ImGui::SameLine();
  label(clip.name);
  label(seconds_text(std::min(time_, clip.length)) + " of " + seconds_text(clip.length) +
            (clip.loop ? ", looping" : ""),
        colour::faint_text);
  if (!clip.frames.empty()) label("frame " + std::to_string(frame), colour::faint_text);
  ImGui::EndGroup();
}

void ClipTimeline::show_frames(const PanelContext& context, const Clip& clip) {
  const bool has_pictures = picture_of(context, clip, 0).width > 0;
  ImGui::InvisibleButton("ruler", {std::max(room().x, 1.F), em(has_pictures ? 3.4F : 1.8F)});
  const Box strip = item_box();
  left_ = strip.min.x + handle_reach;
  right_ = std::max(strip.max.x - handle_reach, left_ + 1);
  if (ImGui::IsItemActive()) {
    time_ = std::clamp(time_under_mouse(clip), 0., clip.length);
    playing_ = false;
  }
  const std::size_t count = std::max<std::size_t>(clip.frames.size(), 1);
  for (std::size_t frame = 0; frame < count; ++frame) {
    const Box cell{{x_of(clip, frame > 0 ? clip.frames[frame] : 0), strip.min.y},
                   {x_of(clip, frame + 1 < count ? clip.frames[frame + 1] : clip.length) - 1, strip.max.y}};
    if (cell.size().x < 1) continue;
    fill_box(cell, colour::mix(colour::card, colour::edge, frame == frame_at(clip, time_) ? 1 : 0.5F));
    if (has_pictures && cell.size().x > em(1.5F))
      draw_picture(picture_of(context, clip, frame), cell.grown(-3));
    if (!clip.frames.empty() && cell.size().x > em(1.2F))
      draw_clipped(cell, cell.min + Point{4, 2}, colour::soft_text, std::to_string(frame));
  }
}

void ClipTimeline::show_event(PanelContext& context, const Clip& clip, Selection element) {
  model::ClipEvent& event = context.model->clips[element.index].events[element.item];
  const EventSpan span = span_of(event, clip);
  ImGui::InvisibleButton("event", {std::max(room().x, 1.F), em(1.5F)});
  const Box lane = item_box();
  const float from = x_of(clip, span.at);
  const float to = x_of(clip, span.until.value_or(span.at));
  const float mouse = mouse_on_screen().x;
  const bool on_it = mouse >= from - handle_reach && mouse <= to + handle_reach;
  if (ImGui::IsItemActivated()) {
    context.select(element);
    held_ = span;
    held_at_ = time_under_mouse(clip);
    moves_start_ = on_it && (!span.until || mouse < to - handle_reach);
    moves_end_ = on_it && span.until && (mouse > from + handle_reach || !moves_start_);
  }
  if (on_it && ImGui::IsItemHovered() && context.editor != nullptr)
    ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2) &&
      (moves_start_ || moves_end_) && context.editor != nullptr) {
    double by = time_under_mouse(clip) - held_at_;
    if (moves_start_) by = std::max(by, -held_.at);
    if (moves_end_) by = std::min(by, clip.length - *held_.until);
    EventSpan moved = held_;
    if (moves_start_) moved.at += by;
    if (moves_end_) *moved.until += by;
    const model::ClipEvent before = event;
    move_event(event, clip, moved, event.frame.has_value());
    if (!same(event, before)) context.editor->changed(&event);
    time_ = moves_start_ ? span.at : *span.until;
    playing_ = false;
  }

  const ImU32 ink = colour::hue(hue_of(event.name.text));
  fill_box(lane, context.is_selected(element) ? colour::mix(colour::canvas, colour::selected, 0.2F)
                                              : colour::canvas);
  fill_box({{from, lane.min.y + 3}, {to, lane.max.y - 3}}, colour::mix(colour::card, ink, 0.45F));
  for (const float x : {from, to}) {
    const float y = lane.centre().y;
    ImGui::GetWindowDrawList()->AddQuadFilled({x, y - handle_reach - 1}, {x + handle_reach, y},
                                              {x, y + handle_reach + 1}, {x - handle_reach, y}, ink);
  }
  const float name = width_of(event.name.text) + 2 * handle_reach;
  const float left = to - from > name + handle_reach ? from + 2 * handle_reach
                     : to + name < lane.max.x        ? to + 2 * handle_reach
                                                     : from - name;
  draw_text({left, std::round(lane.centre().y - em(0.5F))}, colour::text, event.name.text);
}

void ClipTimeline::show_free_lane(PanelContext& context, const Clip& clip) {
  ImGui::InvisibleButton("new event", {std::max(room().x, 1.F), em(1.5F)});
  fill_box(item_box(), colour::canvas);
  draw_clipped(item_box(), item_box().min + Point{em(0.5F), em(0.25F)}, colour::faint_text,
               "Double-click here to add an event");
  if (!ImGui::IsItemHovered() || !ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) return;
  model::ClipEvent event{.name = "event"};
  const double time = time_under_mouse(clip);
  move_event(event, clip, {clip.frames.empty() ? time : clip.frames[frame_at(clip, time)]}, true);
  context.editor->queue([index = index_, event](Model& model) { return add_event(model, index, event); },
                        DocumentEditor::Focus::name);
}

void ClipTimeline::show(PanelContext& context, std::size_t index) {
  if (index_ != index) *this = ClipTimeline{};
  index_ = index;
  if (std::exchange(revision_, context.revision) != context.revision) {
    const Result<Definition<Rehearsal>> preview = preview_clip(*context.merged, index);
    errors_ = preview.diagnostics();
    if (preview) compiled_ = *preview;
  }
  if (compiled_) {
    const Clip& clip = compiled_->clips().front();
    show_preview(context, clip);
    const float top = cursor().y;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 2});
    show_frames(context, clip);
    for (std::size_t item = 0; item < context.model->clips[index].events.size(); ++item) {
      const IdScope scope{item};
      show_event(context, clip, {Selection::Kind::event, index, item});
    }
    const float bottom = item_box().max.y;
    if (context.editor != nullptr) show_free_lane(context, clip);
    ImGui::PopStyleVar();
    const auto playhead = [&](double time, ImU32 ink) {
      fill_box({{x_of(clip, time) - 1, top}, {x_of(clip, time) + 1, bottom}}, ink);
    };
    playhead(time_, colour::text);
    if (const auto time = live_time(context.live, clip.name)) playhead(*time, colour::active);
  }
  for (const Diagnostic& error : errors_) paragraph(error.message, colour::fails);
}

}  // namespace flinch::ui
