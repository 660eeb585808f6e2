#include "editor/widgets/widgets.hpp"

#include <cfloat>
#include <climits>

namespace flinch::ui {
namespace {

constexpr float splitter_width = 9;

struct TextState {
  std::string* text;
  void (*callback)(ImGuiInputTextCallbackData&, void*);
  void* user;
};

int on_text_event(ImGuiInputTextCallbackData* data) {
  const TextState& state = *static_cast<TextState*>(data->UserData);
  if (data->EventFlag == ImGuiInputTextFlags_CallbackResize) {
    state.text->resize(static_cast<std::size_t>(data->BufTextLen));
    data->Buf = state.text->data();
  } else {
    state.callback(*data, state.user);
  }
  return 0;
}

/// Fonts cannot be relied on for symbols.
void draw_icon(Icon icon, Point centre, ImU32 ink) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto at = [&](float x, float y) { return im(centre + Point{x, y} * em(0.3F)); };
  const auto line = [&](ImVec2 from, ImVec2 to) {
    list.PathLineTo(from);
    list.PathLineTo(to);
    stroke_path(ink, 1.6F);
  };
  switch (icon) {
    case Icon::plus: line(at(-1, 0), at(1, 0)), line(at(0, -1), at(0, 1)); break;
    case Icon::cross: line(at(-0.8F, -0.8F), at(0.8F, 0.8F)), line(at(-0.8F, 0.8F), at(0.8F, -0.8F)); break;
    case Icon::up: list.AddTriangleFilled(at(0, -0.7F), at(0.9F, 0.6F), at(-0.9F, 0.6F), ink); break;
    case Icon::down: list.AddTriangleFilled(at(0, 0.7F), at(-0.9F, -0.6F), at(0.9F, -0.6F), ink); break;
    case Icon::play: list.AddTriangleFilled(at(-0.8F, -1.1F), at(1.1F, 0), at(-0.8F, 1.1F), ink); break;
    case Icon::pause:
      list.AddRectFilled(at(-0.9F, -1), at(-0.25F, 1), ink);
      list.AddRectFilled(at(0.25F, -1), at(0.9F, 1), ink);
      break;
    case Icon::step:
      list.AddTriangleFilled(at(-1, -1), at(0.5F, 0), at(-1, 1), ink);
      list.AddRectFilled(at(0.55F, -1), at(1, 1), ink);
      break;
    case Icon::restart:
      list.AddTriangleFilled(at(1, -1), at(1, 1), at(-0.5F, 0), ink);
      list.AddRectFilled(at(-1, -1), at(-0.55F, 1), ink);
      break;
    case Icon::link:
      list.AddCircle(at(-0.55F, 0), em(0.22F), ink, 0, 1.4F);
      list.AddCircle(at(0.55F, 0), em(0.22F), ink, 0, 1.4F);
      break;
    case Icon::open:
      line(at(-0.9F, 0.9F), at(0.8F, -0.8F)), line(at(-0.4F, -0.9F), at(0.9F, -0.9F));
      line(at(0.9F, -0.9F), at(0.9F, 0.4F));
      break;
    case Icon::revert:
      list.PathArcTo(at(0.1F, 0.15F), em(0.25F), -1.6F, 2.2F);
      stroke_path(ink, 1.6F);
      list.AddTriangleFilled(at(0.1F, -1.35F), at(0.1F, 0), at(-1, -0.7F), ink);
      break;
  }
}

void splitter(const char* id, float& size, float direction, bool upright) {
  const Point rest = highest(room(), {1, 1});
  ImGui::InvisibleButton(id, upright ? ImVec2{splitter_width, rest.y} : ImVec2{rest.x, splitter_width});
  const bool held = ImGui::IsItemActive();
  const bool lit = held || ImGui::IsItemHovered();
  if (lit) ImGui::SetMouseCursor(upright ? ImGuiMouseCursor_ResizeEW : ImGuiMouseCursor_ResizeNS);
  const ImVec2 moved = ImGui::GetIO().MouseDelta;
  if (held) size = std::max(size + direction * (upright ? moved.x : moved.y), em(4));
  const Point inset = upright ? Point{4, 0} : Point{0, 4};
  ImGui::GetWindowDrawList()->AddRectFilled(im(item_box().min + inset), im(item_box().max - inset),
                                            lit ? colour::selected : ImGui::GetColorU32(ImGuiCol_Separator));
}

/// Along the bottom of the item just drawn.
void draw_bar(double share) {
  const Box box = item_box();
  const auto filled = static_cast<float>(std::clamp(share, 0., 1.));
  fill_box({{box.min.x + 2, box.max.y - 2}, {box.min.x + 2 + (box.size().x - 4) * filled, box.max.y}},
           colour::selected);
}

/// To the digits that a drag of `speed` a pixel can set.
double rounded_for(double value, double speed) {
  const double steps = std::pow(10, -std::floor(std::log10(speed)));
  return std::round(value * steps) / steps;
}

}  // namespace

float width_of(std::string_view text) {
  return text.empty() ? 0 : ImGui::CalcTextSize(text.data(), text.data() + text.size()).x;
}

void draw_text(Point at, ImU32 ink, std::string_view text) {
  if (!text.empty()) ImGui::GetWindowDrawList()->AddText(im(at), ink, text.data(), text.data() + text.size());
}

void draw_clipped(const Box& box, Point at, ImU32 ink, std::string_view text) {
  ImGui::PushClipRect(im(box.min), im(box.max), true);
  draw_text(at, ink, text.substr(0, text.find('\n')));
  ImGui::PopClipRect();
}

void label(std::string_view text, ImU32 ink) {
  if (text.empty()) text = " ";
  ImGui::PushStyleColor(ImGuiCol_Text, ink);
  ImGui::TextUnformatted(text.data(), text.data() + text.size());
  ImGui::PopStyleColor();
}

void paragraph(std::string_view text, ImU32 ink) {
  ImGui::PushTextWrapPos(0);
  label(text, ink);
  ImGui::PopTextWrapPos();
}

void paragraph(std::string_view text, ImU32 ink, float width) {
  ImGui::PushTextWrapPos(ImGui::GetCursorPosX() + width);
  label(text, ink);
  ImGui::PopTextWrapPos();
}

void hint(std::string_view text) { paragraph(text, ImGui::GetColorU32(ImGuiCol_TextDisabled)); }

void tooltip(std::string_view text) {
  if (text.empty() || !ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsAnyMouseDown())
    return;
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(em(26));
  label(text);
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

bool heading(const char* title, const char* add) {
  const IdScope scope{title};
  if (ImGui::GetCursorPosY() > em(1)) ImGui::Spacing();
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  ImGui::AlignTextToFramePadding();
  label(title, colour::selected);
  if (add == nullptr) return false;
  ImGui::SameLine(right - ImGui::GetFrameHeight());
  return icon_button(Icon::plus, add);
}

void form_line(std::string_view name, std::string_view help, int buttons) {
  ImGui::Dummy({em(4.9F), ImGui::GetFrameHeight()});
  draw_clipped(item_box(), item_box().min + Point{0, ImGui::GetStyle().FramePadding.y},
               ImGui::GetColorU32(ImGuiCol_TextDisabled), name);
  tooltip(width_of(name) > em(4.9F) ? std::string{name} + '\n' + std::string{help} : std::string{help});
  ImGui::SameLine();
  fill_line(buttons);
}

void fill_line(int buttons) {
  const float taken =
      static_cast<float>(buttons) * (ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x);
  ImGui::SetNextItemWidth(std::max(ImGui::GetContentRegionAvail().x - taken, 1.F));
}

bool icon_button(Icon icon, const char* tip, bool enabled) {
  const IdScope scope{static_cast<std::size_t>(icon)};
  ImGui::BeginDisabled(!enabled);
  const bool clicked = ImGui::Button("##icon", {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
  draw_icon(icon, item_box().centre(), ImGui::GetColorU32(enabled ? ImGuiCol_Text : ImGuiCol_TextDisabled));
  ImGui::EndDisabled();
  tooltip(tip);
  return clicked;
}

bool side_button(Icon icon, const char* tip, bool enabled) {
  ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
  return icon_button(icon, tip, enabled);
}

bool button(const char* name, const char* tip, bool enabled) {
  ImGui::BeginDisabled(!enabled);
  const bool clicked = ImGui::Button(name);
  ImGui::EndDisabled();
  tooltip(tip);
  return clicked;
}

bool tab(std::string_view name, bool chosen, ImU32 ink) {
  ImGui::PushStyleColor(ImGuiCol_Button, chosen ? ImGui::GetColorU32(ImGuiCol_Button) : 0);
  ImGui::PushStyleVar(ImGuiStyleVar_FrameBorderSize, 0);
  const bool clicked = ImGui::Button("##tab", {width_of(name) + em(1), 0});
  ImGui::PopStyleVar();
  ImGui::PopStyleColor();
  const Box box = item_box();
  draw_text(box.min + Point{em(0.5F), ImGui::GetStyle().FramePadding.y}, ink, name);
  if (chosen)
    ImGui::GetWindowDrawList()->AddRectFilled({box.min.x, box.max.y - 2}, im(box.max), colour::selected);
  return clicked;
}

bool list_item(std::string_view text, bool selected, std::string_view note, float width, ImU32 ink) {
  const Point start = point(ImGui::GetCursorScreenPos());
  const float right = start.x + (width > 0 ? width : ImGui::GetContentRegionAvail().x);
  const bool clicked = ImGui::Selectable("##item", selected, 0, {width, 0});
  if (!ImGui::IsItemVisible()) return clicked;
  const Box box = item_box();
  const float top = std::floor(box.centre().y - em(0.5F));
  const float note_left = std::max(right - width_of(note),
                                   start.x + std::min(width_of(text) + em(0.6F), (right - start.x) * 0.6F));
  draw_clipped({box.min, {note.empty() ? right : note_left - em(0.3F), box.max.y}}, {start.x, top}, ink,
               text);
  draw_clipped(box, {note_left, top}, ImGui::GetColorU32(ImGuiCol_TextDisabled), note);
  return clicked;
}

bool begin_popup(const char* id) {
  const bool open = ImGui::BeginPopup(id);
  if (open && pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  return open;
}

bool begin_choice(const char* id, std::string_view current) {
  const Point start = point(ImGui::GetCursorScreenPos());
  const Point end = start + Point{ImGui::CalcItemWidth() - ImGui::GetFrameHeight(), ImGui::GetFrameHeight()};
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool open = ImGui::BeginCombo(id, nullptr, ImGuiComboFlags_HeightLarge);
  if (open && pressed(ImGuiKey_Escape)) ImGui::CloseCurrentPopup();
  const std::string line{current.substr(0, current.find('\n'))};
  list.PushClipRect(im(start), im(end), true);
  list.AddText(im(start + point(ImGui::GetStyle().FramePadding)), ImGui::GetColorU32(ImGuiCol_Text),
               line.c_str());
  list.PopClipRect();
  return open;
}

bool text_input(const char* id, std::string& text, const char* placeholder, ImGuiInputTextFlags flags,
                void (*callback)(ImGuiInputTextCallbackData&, void*), void* user) {
  TextState state{&text, callback, user};
  return ImGui::InputTextWithHint(id, placeholder, text.data(), text.capacity() + 1,
                                  flags | ImGuiInputTextFlags_CallbackResize, on_text_event, &state);
}

bool text_area(const char* id, std::string& text, Point size, ImGuiInputTextFlags flags,
               void (*callback)(ImGuiInputTextCallbackData&, void*), void* user) {
  TextState state{&text, callback, user};
  return ImGui::InputTextMultiline(id, text.data(), text.capacity() + 1, im(size),
                                   flags | ImGuiInputTextFlags_CallbackResize, on_text_event, &state);
}

bool choose(const char* id, std::size_t& chosen, std::initializer_list<const char*> names) {
  const std::size_t before = chosen;
  if (!begin_choice(id, names.begin()[chosen])) return false;
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (ImGui::Selectable(names.begin()[index], index == before)) chosen = index;
  }
  ImGui::EndCombo();
  return chosen != before;
}

void leave_field() {
  ImGui::SetWindowFocus(nullptr);
  ImGui::SetWindowFocus();
}

bool number_input(const char* id, double& value, const NumberRange& range) {
  const double widest = range.whole ? INT_MAX : static_cast<double>(FLT_MAX);
  const double min = range.min.value_or(range.whole ? INT_MIN : -widest);
  const double max = range.max.value_or(widest);
  const bool bar = range.min && range.max && min < max;
  const double speed = bar ? (max - min) / 200 : range.whole ? 0.1 : 0.02;
  const bool changed = ImGui::DragScalar(id, ImGuiDataType_Double, &value, static_cast<float>(speed), &min,
                                         &max, range.whole ? "%.0f" : "%.6g");
  if (changed) {
    if (range.whole || ImGui::IsMouseDown(ImGuiMouseButton_Left))
      value = rounded_for(value, range.whole ? 1 : speed);
    value = std::isnan(value) ? min : std::clamp(value, min, std::max(min, max));
  }
  if (bar) draw_bar((value - min) / (max - min));
  return changed;
}

bool tuning_input(const char* id, double& value, bool whole) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID key = ImGui::GetID(id);
  // What the bar's end stands for. It is negative if the number is.
  auto scale = static_cast<double>(storage.GetFloat(key));
  const bool is_off_scale =
      scale == 0 || value / scale > 1 || value / scale < 0 || (value != 0 && value / scale < 0.02);
  if (is_off_scale && !ImGui::IsAnyItemActive())
    storage.SetFloat(key, static_cast<float>(scale = value != 0 ? 2 * value : 1));
  if (scale == 0) scale = 1;

  const double speed = std::max(std::abs(scale) / 200, whole ? 0.05 : 1e-6);
  const double min = scale > 0 ? 0 : -static_cast<double>(FLT_MAX);
  const auto max = static_cast<double>(FLT_MAX);
  const double before = value;
  // ImGui rounds a drag to the format, and keeps the remainder for the next frame.
  const bool is_dragged = ImGui::IsMouseDragging(ImGuiMouseButton_Left, 1) && storage.GetBool(key + 1);
  const int places = whole ? 0 : std::max(0, -static_cast<int>(std::floor(std::log10(speed))));
  const std::string format = is_dragged ? "%." + std::to_string(places) + 'f' : "%.7g";
  ImGui::DragScalar(id, ImGuiDataType_Double, &value, static_cast<float>(speed), &min, &max, format.c_str());
  storage.SetBool(key + 1, ImGui::IsItemActive());
  if (!std::isfinite(value)) value = before;
  draw_bar(value / scale);
  return value != before;
}

bool begin_panel(const std::string& title, Point size, bool* open) {
  const bool visible =
      ImGui::Begin(title.c_str(), open, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  // `SetNextWindowSize` would overrule the host's.
  if (!visible || ImGui::GetWindowHeight() > em(4)) return visible;
  ImGui::SetWindowSize(im(lowest(size, point(ImGui::GetMainViewport()->WorkSize) * 0.9F)));
  return false;
}

void column_splitter(const char* id, float& size, float direction) {
  ImGui::SameLine(0, 3);
  splitter(id, size, direction, true);
  ImGui::SameLine(0, 3);
}

void row_splitter(const char* id, float& size, float direction) {
  const float spacing = ImGui::GetStyle().ItemSpacing.y;
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - spacing);
  splitter(id, size, direction, false);
  ImGui::SetCursorPosY(ImGui::GetCursorPosY() - spacing);
}

}  // namespace flinch::ui
