#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "editor/widgets/colours.hpp"

/// Small widgets. Those that take a `string_view` show it as it is, `%` and `##` included.
namespace flinch::ui {

/// An ImGui id scope.
class IdScope {
 public:
  explicit IdScope(const char* name) { ImGui::PushID(name); }
  explicit IdScope(std::size_t index) { ImGui::PushID(static_cast<int>(index)); }
  IdScope(const IdScope&) = delete;
  IdScope& operator=(const IdScope&) = delete;
  ~IdScope() { ImGui::PopID(); }
};

/// A length that follows the host's font size.
[[nodiscard]] inline float em(float count) { return count * ImGui::GetFontSize(); }

[[nodiscard]] float width_of(std::string_view text);
void draw_text(Point at, ImU32 ink, std::string_view text);

void label(std::string_view text, ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text));
void paragraph(std::string_view text, ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text));
void hint(std::string_view text);
/// Wrapped at that many pixels.
void paragraph(std::string_view text, ImU32 ink, float width);
/// One line, cut off at the box.
void draw_clipped(const Box& box, Point at, ImU32 ink, std::string_view text);
/// For the item just drawn.
void tooltip(std::string_view text);

/// A section's title. With `add`, a tooltip, it has a plus button, and says whether that was pressed.
bool heading(const char* title, const char* add = nullptr);

/// Starts a form's line with a label. The next widget fills the line but for `buttons` icon buttons.
void form_line(std::string_view name, std::string_view help = {}, int buttons = 0);
void fill_line(int buttons = 0);

enum class Icon : std::uint8_t { plus, cross, up, down, play, pause, step, restart, link, open, revert };

bool icon_button(Icon icon, const char* tip, bool enabled = true);
/// On the same line as the last item.
bool side_button(Icon icon, const char* tip, bool enabled = true);
bool button(const char* name, const char* tip, bool enabled = true);

/// One of a row of buttons, of which the chosen one is lit.
bool tab(std::string_view name, bool chosen, ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text));

/// A row of them, which changes `chosen`.
template <class Choice>
void tabs(Choice& chosen, std::initializer_list<std::pair<Choice, std::string_view>> choices) {
  for (const auto& [choice, name] : choices) {
    const IdScope scope{static_cast<std::size_t>(choice)};
    if (choice != choices.begin()->first) ImGui::SameLine(0, 2);
    if (tab(name, chosen == choice)) chosen = choice;
  }
}

/// A line of a list or a menu, with a fainter note at the right. It fills the line if `width` is 0.
bool list_item(std::string_view text, bool selected, std::string_view note = {}, float width = 0,
               ImU32 ink = ImGui::GetColorU32(ImGuiCol_Text));

/// A popup that Escape closes. End it with `ImGui::EndPopup` if it is open.
bool begin_popup(const char* id);

/// End it with `ImGui::EndCombo` if it is open.
bool begin_choice(const char* id, std::string_view current);

/// True on each change. `callback` gets what `flags` ask for, with `user` as its second argument.
bool text_input(const char* id, std::string& text, const char* placeholder = "",
                ImGuiInputTextFlags flags = 0, void (*callback)(ImGuiInputTextCallbackData&, void*) = nullptr,
                void* user = nullptr);

/// The same for several lines.
bool text_area(const char* id, std::string& text, Point size, ImGuiInputTextFlags flags = 0,
               void (*callback)(ImGuiInputTextCallbackData&, void*) = nullptr, void* user = nullptr);

/// One of `names`. True if another was chosen.
bool choose(const char* id, std::size_t& chosen, std::initializer_list<const char*> names);

/// Takes the keyboard from the field that has it. Call it before that field is drawn.
void leave_field();

struct NumberRange {
  bool whole = false;
  std::optional<double> min{};
  std::optional<double> max{};
};

/// Drag it, or double-click and type. With both bounds it also shows as a bar.
bool number_input(const char* id, double& value, const NumberRange& range);

/// For a number that has no range: the bar's scale follows its size. Dragging keeps a `whole` one whole, but
/// any can be typed.
bool tuning_input(const char* id, double& value, bool whole);

/// A window with a close button, of `size` at first unless the host has said otherwise. End it with
/// `ImGui::End`.
bool begin_panel(const std::string& title, Point size, bool* open);

/// A child window. A size of 0 takes the rest, and a negative one leaves that much.
template <class Show>
void pane(const char* id, ImVec2 size, const Show& show) {
  if (ImGui::BeginChild(id, size)) show();
  ImGui::EndChild();
}

/// Bars to drag between panes. Each changes `size`, growing it when dragged in `direction`, 1 or -1.
void column_splitter(const char* id, float& size, float direction);
void row_splitter(const char* id, float& size, float direction);

}  // namespace flinch::ui
