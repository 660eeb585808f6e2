#pragma once

#include <imgui.h>

#include <cstdint>

#include "editor/graph/geometry.hpp"

/// Dear ImGui for the panels. What differs between its versions is here alone.
namespace flinch::ui {

[[nodiscard]] inline ImVec2 im(Point point) { return {point.x, point.y}; }
[[nodiscard]] inline Point point(ImVec2 vector) { return {vector.x, vector.y}; }

/// The box of the item just drawn.
[[nodiscard]] inline Box item_box() {
  return {point(ImGui::GetItemRectMin()), point(ImGui::GetItemRectMax())};
}

[[nodiscard]] inline bool pressed(ImGuiKey key, bool repeat = false) {
#if IMGUI_VERSION_NUM < 18700
  return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key), repeat);
#else
  return ImGui::IsKeyPressed(key, repeat);
#endif
}

/// `letter` is a capital.
[[nodiscard]] inline bool pressed_letter(char letter, bool repeat = false) {
#if IMGUI_VERSION_NUM < 18700
  // Few letters had names then, but SDL, GLFW and Windows all number them in order.
  const int first = ImGui::GetKeyIndex(ImGuiKey_A);
  return first >= 0 && ImGui::IsKeyPressed(first + (letter - 'A'), repeat);
#else
  return ImGui::IsKeyPressed(static_cast<ImGuiKey>(ImGuiKey_A + (letter - 'A')), repeat);
#endif
}

inline void stroke_box(const Box& box, ImU32 ink, float rounding, float thickness) {
#if IMGUI_VERSION_NUM < 19280
  ImGui::GetWindowDrawList()->AddRect(im(box.min), im(box.max), ink, rounding, 0, thickness);
#else
  ImGui::GetWindowDrawList()->AddRect(im(box.min), im(box.max), ink, rounding, thickness);
#endif
}

/// Of the current window's draw list.
inline void stroke_path(ImU32 ink, float thickness) {
#if IMGUI_VERSION_NUM < 19280
  ImGui::GetWindowDrawList()->PathStroke(ink, 0, thickness);
#else
  ImGui::GetWindowDrawList()->PathStroke(ink, thickness);
#endif
}

inline void fill_box(const Box& box, ImU32 ink, float rounding = 0) {
  ImGui::GetWindowDrawList()->AddRectFilled(im(box.min), im(box.max), ink, rounding);
}

[[nodiscard]] inline Point cursor() { return point(ImGui::GetCursorScreenPos()); }
/// What is left of the current window.
[[nodiscard]] inline Point room() { return point(ImGui::GetContentRegionAvail()); }
[[nodiscard]] inline Point mouse_on_screen() { return point(ImGui::GetIO().MousePos); }

[[nodiscard]] inline bool command_held() { return ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeySuper; }

}  // namespace flinch::ui
