#include "editor/panels/find.hpp"

#include <utility>

#include "editor/widgets/widgets.hpp"

namespace flinch::ui {

void show_matches(PanelContext& context, const std::vector<Match>& matches) {
  ImGuiListClipper visible;
  visible.Begin(static_cast<int>(matches.size()));
  while (visible.Step()) {
    for (auto index = static_cast<std::size_t>(visible.DisplayStart);
         index < static_cast<std::size_t>(visible.DisplayEnd); ++index) {
      const IdScope scope{index};
      const auto& [element, text] = matches[index];
      const std::string title = element.kind == Selection::Kind::state
                                    ? context.tree[element.index].state->name.text
                                    : context.describe(element);
      if (list_item(title, context.is_selected(element), text == title ? to_string(element.kind) : text))
        context.select(element, true);
      tooltip(std::string{to_string(element.kind)} + ' ' + context.describe(element) +
              (text == title ? "" : '\n' + text));
    }
  }
}

void FindPane::show(PanelContext& context) {
  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  fill_line();
  const bool changed =
      text_input("##words", words_, "a name, or any part of a condition, an effect or a comment",
                 ImGuiInputTextFlags_AutoSelectAll);
  const bool entered = ImGui::IsItemDeactivated() && pressed(ImGuiKey_Enter);
  if (std::exchange(revision_, context.revision) != context.revision || changed)
    matches_ = search(*context.model, context.comments, words_);
  if (entered && !matches_.empty()) context.select(matches_.front().element, true);
  pane("matches", {}, [&] {
    if (matches_.empty() && !words_.empty()) hint("Nothing has that.");
    show_matches(context, matches_);
  });
}

void show_problems(PanelContext& context) {
  const Problems& problems = context.editor->problems;
  pane("problems", {}, [&] {
    if (problems.empty()) hint("No errors and no warnings.");
    for (const Problem& problem : problems) {
      const bool has_element = problem.element.kind != Selection::Kind::none;
      paragraph((has_element ? context.describe(problem.element) + ": " : "") + problem.message,
                colour::of(problem.severity));
      if (!ImGui::IsItemHovered()) continue;
      ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
      if (!ImGui::IsMouseClicked(ImGuiMouseButton_Left)) continue;
      if (has_element || problem.file.empty()) context.select(problem.element, true);
      if (!has_element) context.file_to_open = problem.file;
    }
  });
}

}  // namespace flinch::ui
