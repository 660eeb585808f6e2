#include "editor/panels/raw_text.hpp"

#include <utility>

#include "editor/widgets/widgets.hpp"

namespace flinch::ui {

void RawTextView::show(Document& document) {
  RawText raw = *document.raw();
  bool focuses = false;
  pane("errors", {0, em(7.5F)}, [&] {
    if (raw.errors.empty())
      return paragraph("It reads now. Click here or save to see it as a graph.", colour::holds);
    hint("This file does not read as a definition. Put it right here or in any text editor, and it opens.");
    for (std::size_t index = 0; index < raw.errors.size(); ++index) {
      const IdScope scope{index};
      const Diagnostic& error = raw.errors[index];
      if (button("Go to it", "Put the cursor there", error.place != Place::none)) {
        cursor_ = static_cast<std::size_t>(error.place);
        focuses = true;
      }
      ImGui::SameLine();
      paragraph("Line " + std::to_string(error.line) + ", column " + std::to_string(error.column) + ": " +
                    error.message,
                colour::fails);
      if (!error.excerpt.empty()) label(error.excerpt, colour::soft_text);
    }
  });
  if (focuses) ImGui::SetKeyboardFocusHere();
  const auto move_cursor = [](ImGuiInputTextCallbackData& data, void* user) {
    if (const auto place = std::exchange(*static_cast<std::optional<std::size_t>*>(user), std::nullopt))
      data.SelectionStart = data.SelectionEnd = data.CursorPos =
          std::min(static_cast<int>(*place), data.BufTextLen);
  };
  const std::string before = raw.text;
  text_area("##text", raw.text, highest(room(), {1, 1}), ImGuiInputTextFlags_CallbackAlways, move_cursor,
            &cursor_);
  // Escape would take back all that was typed.
  if (raw.text != before && !pressed(ImGuiKey_Escape)) {
    document.replace_text(raw.text, true);
  } else if (raw.errors.empty() && !ImGui::IsItemActive()) {
    document.replace_text(before);
  }
}

}  // namespace flinch::ui
