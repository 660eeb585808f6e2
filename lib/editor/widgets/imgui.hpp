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

[[nodiscard]] inline bool command_held() { return ImGui::GetIO().KeyCtrl || ImGui::GetIO().KeySuper; }

}  // namespace flinch::ui
