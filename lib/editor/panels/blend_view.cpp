#include "editor/panels/blend_view.hpp"

#include <utility>

#include "base/spelling.hpp"
#include "editor/editing/references.hpp"
#include "editor/editing/summary.hpp"
#include "editor/widgets/widgets.hpp"

namespace flinch::ui {
namespace {

Point as_point(const std::vector<float>& values) {
  const auto axis = [&](std::size_t index) {
    return index < values.size() && std::isfinite(values[index]) ? values[index] : 0;
  };
  return {axis(0), axis(1)};
}

/// To about a hundredth of `extent`.
float rounded_to(float value, float extent) {
  const double steps = std::pow(10, 2 - std::ceil(std::log10(static_cast<double>(extent))));
  return static_cast<float>(std::round(static_cast<double>(value) * steps) / steps) + 0.F;
}

Box range_of(const std::vector<std::vector<float>>& places) {
  Box range{as_point(places.front()), as_point(places.front())};
  for (const std::vector<float>& place : places) range = range.joined({as_point(place), as_point(place)});
  const Point size = range.size();
  const float extent = std::max(size.x, size.y) > 0 ? std::max(size.x, size.y) : 1;
  const Point margin{(size.x > 0 ? size.x : extent) * 0.2F, (size.y > 0 ? size.y : extent) * 0.2F};
  return {range.min - margin, range.max + margin};
}

/// Sets the one parameter that an input names, if it has just one, as `abs(vx)` does.
void set_input(const PanelContext& context, const model::Text& input, float value) {
  const std::vector<Mention> names = mentions_in(Role::expression, input.text);
  const model::Parameter* parameter =
      names.size() == 1 ? find_named(context.model->parameters, names.front().name) : nullptr;
  if (parameter == nullptr || context.live.controller() == nullptr || context.live.picked()) return;
  const Parameter handle =
      context.live.parameter(static_cast<std::size_t>(parameter - context.model->parameters.data()));
  if (handle.empty()) return;
  if (parameter->type == ParameterType::real) context.live.controller()->set(handle, value);
  if (parameter->type == ParameterType::integer)
    context.live.controller()->set(handle, static_cast<int>(std::lround(value)));
}

void show_weights(const model::Motion& blend, const std::vector<float>& weights) {
  for (std::size_t index = 0; index < weights.size(); ++index) {
    ImGui::Dummy({std::max(room().x, 1.F), em(1.3F)});
    const Box bar = item_box();
    const float share = std::clamp(weights[index], 0.F, 1.F);
    const std::string percent = std::to_string(std::lround(std::min(weights[index], 1e6F) * 100)) + '%';
    fill_box(bar, colour::canvas);
    fill_box({bar.min, {bar.min.x + bar.size().x * share, bar.max.y}},
             colour::mix(colour::card, colour::hue(index + 1), 0.5F));
    const float right = bar.max.x - width_of(percent) - 4;
    draw_clipped({bar.min, {right - 4, bar.max.y}}, bar.min + Point{4, 2}, colour::text,
                 summary(blend.points[index].play));
    draw_text({right, bar.min.y + 2}, colour::text, percent);
  }
}

}  // namespace

void BlendView::show_plane(PanelContext& context, model::Motion& blend, const BlendPreview& preview,
                           const BlendPreview::Reading& reading, Point size) {
  const bool is_flat = blend.by.size() == 1;
  ImGui::InvisibleButton("plane", im(highest(size, {1, 1})));
  const Box area = item_box();
  const bool is_held = ImGui::IsItemActive() && dragged_blend_ == &blend;
  const Box range = is_held ? range_ : range_of(preview.places());
  const auto to_screen = [&](Point value) {
    const Point share{(value.x - range.min.x) / range.size().x,
                      is_flat ? 0.35F : (value.y - range.min.y) / range.size().y};
    return lowest(highest({area.min.x + share.x * size.x, area.max.y - share.y * size.y}, area.min),
                  area.max);
  };
  const Point mouse = lowest(highest(mouse_on_screen(), area.min), area.max);
  const std::array value{
      rounded_to(range.min.x + (mouse.x - area.min.x) / area.size().x * range.size().x, range.size().x),
      rounded_to(range.min.y + (area.max.y - mouse.y) / area.size().y * range.size().y, range.size().y)};
  if (ImGui::IsItemActivated()) {
    range_ = range;
    dragged_blend_ = &blend;
    dragged_point_.reset();
    for (std::size_t index = 0; index < blend.points.size() && context.editor != nullptr; ++index) {
      if (length(to_screen(as_point(preview.places()[index])) - mouse) < 8) dragged_point_ = index;
    }
  }
  for (std::size_t axis = 0; is_held && axis < std::min(blend.by.size(), value.size()); ++axis) {
    if (!dragged_point_) {
      set_input(context, blend.by[axis], value[axis]);
    } else if (ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) {
      model::BlendPoint& point = blend.points[*dragged_point_];
      const std::string text = syntax::spell(value[axis]);
      if (std::exchange(point.at[axis].text, text) != text) context.editor->changed(&point);
    }
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImGui::PushClipRect(im(area.min), im(area.max), true);
  fill_box(area, colour::canvas);
  const Point origin = to_screen({});
  fill_box({{area.min.x, origin.y}, {area.max.x, origin.y + 1}}, colour::edge);
  if (!is_flat) fill_box({{origin.x, area.min.y}, {origin.x + 1, area.max.y}}, colour::edge);
  for (std::size_t index = 0; index < blend.points.size(); ++index) {
    const Point at = to_screen(as_point(preview.places()[index]));
    const ImU32 ink = colour::hue(index + 1);
    list.AddCircleFilled(im(at), 5 + em(1.5F) * std::sqrt(std::min(reading.weights[index], 1.F)),
                         ink & ~IM_COL32(0, 0, 0, 0xB0));
    list.AddCircleFilled(im(at), 5, ink);
    const std::string name = summary(blend.points[index].play);
    const std::string place = summary(blend.points[index].at);
    draw_text({std::round(at.x - width_of(name) / 2), std::round(at.y - em(1.6F))}, colour::text, name);
    draw_text({std::round(at.x - width_of(place) / 2), std::round(at.y + em(0.5F))}, colour::faint_text,
              place);
  }
  const Point input = to_screen(as_point(reading.input));
  fill_box(
      {{input.x - 1, is_flat ? area.min.y : input.y - 9}, {input.x + 1, is_flat ? area.max.y : input.y + 9}},
      colour::active);
  if (!is_flat) fill_box({input - Point{9, 1}, input + Point{9, 1}}, colour::active);
  ImGui::PopClipRect();
}

void BlendView::show_one(PanelContext& context, model::Motion& blend, float height) {
  const BlendPreview& preview = previews_.try_emplace(&blend, *context.model, blend).first->second;
  const std::optional<BlendPreview::Reading> reading = preview.read(context.live);
  std::string title = std::string{blend_name(*blend.blend)} + " blend";
  for (std::size_t axis = 0; reading && axis < reading->input.size(); ++axis)
    title += ",  " + blend.by[axis].text + " is " + to_string(Value{reading->input[axis]});
  paragraph(title);
  if (!reading) {
    // A drag goes on while two points share a place.
    if (dragged_blend_ == &blend) ImGui::InvisibleButton("plane", {1, 1});
    return paragraph(preview.errors().front().message, colour::fails);
  }
  if (!blend.by.empty() && !blend.points.empty()) {
    const bool is_flat = blend.by.size() == 1;
    show_plane(context, blend, preview, *reading,
               {is_flat ? room().x : room().x * 0.66F, is_flat ? em(6) : height});
    if (!is_flat) ImGui::SameLine();
  }
  ImGui::BeginGroup();
  show_weights(blend, reading->weights);
  ImGui::EndGroup();
  for (std::size_t index = 0; index < blend.points.size(); ++index) {
    const IdScope scope{index};
    if (blend.points[index].play.blend) show_one(context, blend.points[index].play, height);
  }
}

void BlendView::show(PanelContext& context, model::Motion& blend) {
  if (std::exchange(revision_, context.revision) != context.revision) previews_.clear();
  show_one(context, blend, std::max(room().y - em(2), em(10)));
}

}  // namespace flinch::ui
