#include "editor/forms/properties.hpp"

#include "editor/editing/names.hpp"
#include "editor/forms/forms.hpp"
#include "editor/panels/find.hpp"
#include "editor/panels/palette.hpp"

namespace flinch::ui {

void Properties::show_head() {
  PanelContext& context = form_.context;
  DocumentEditor& editor = form_.editor();
  const Selection selected = context.selected;
  const bool is_layer = selected.kind == Selection::Kind::state && context.tree.is_layer(selected.index);
  std::string title = is_layer ? "layer" : to_string(selected.kind);
  title.front() = static_cast<char>(title.front() - 'a' + 'A');
  if (context.selection.size() > 1)
    title = std::to_string(context.selection.size()) + ' ' + to_string(selected.kind) + 's';

  const float right = ImGui::GetCursorPosX() + room().x;
  const auto button_width = [](const char* name) {
    return width_of(name) + 2 * ImGui::GetStyle().FramePadding.x;
  };
  heading(title.c_str());
  const float delete_left = right - (selected.kind != Selection::Kind::none ? button_width("Delete") : 0);
  if (context.selection.size() <= 1) {
    ImGui::SameLine(delete_left - button_width("Comment") - ImGui::GetStyle().ItemInnerSpacing.x);
    if (button("Comment", "Write a comment on it in the file")) {
      const auto comments = context.comments.of(selected);
      const bool has_one = !comments.empty() && comments.front().is_own && comments.front().key.empty();
      comment_ = has_one ? 0 : comments.size();
      comment_frames_ = 0;
    }
  }
  if (selected.kind != Selection::Kind::none) {
    ImGui::SameLine(delete_left);
    if (button("Delete", "Del")) editor.queue_removal(context.selection);
  }

  const model::Text* name = name_of(*context.model, context.tree, selected);
  if (selected.kind == Selection::Kind::transition && context.selection.size() == 1)
    paragraph(context.describe(selected));
  if (name == nullptr || context.selection.size() > 1) return;
  form_line("Name", is_inherited(*name) ? "It comes from another file" : "Renaming updates every reference");
  ImGui::BeginDisabled(is_inherited(*name) && selected.kind != Selection::Kind::event);
  if (editor.focus == DocumentEditor::Focus::name && !ImGui::IsAnyMouseDown()) {
    ImGui::SetKeyboardFocusHere();
    editor.focus = DocumentEditor::Focus::none;
  }
  form_.finished_text("##name", name->text, "", [&](const std::string& text) {
    return editor.queue_rename(
        [=, &editor](Model& model) { return rename(model, selected, text, editor.catalog); });
  });
  ImGui::EndDisabled();
  form_.show_refusal();
}

void Properties::show_comments() {
  const Selection selected = form_.context.selected;
  const std::span<const ShownComment> comments = form_.context.comments.of(selected);
  for (std::size_t rank = 0; rank <= comments.size(); ++rank) {
    const IdScope scope{rank};
    const ShownComment comment = rank < comments.size() ? comments[rank] : ShownComment{};
    if (comment_ == rank) {
      if (comment_frames_++ == 0) ImGui::SetKeyboardFocusHere();
      const auto lines = static_cast<int>(std::ranges::count(comment.text, '\n'));
      form_.finished_text(
          "##comment", comment.text, "",
          [&](const std::string& text) { return form_.editor().queue_comment(selected, rank, text); },
          std::max(lines + 2, 3));
      // The focus takes a few frames to arrive.
      if (comment_frames_ > 3 && !ImGui::IsItemActive() && !form_.has_pending_text()) comment_.reset();
      form_.show_refusal();
      hint("Enter ends it, and Ctrl+Enter begins a line.");
    } else if (rank < comments.size()) {
      paragraph(
          (comment.key.empty() || comment.key == "name" ? "" : comment.key + ": ") + reflowed(comment.text),
          colour::comment);
      tooltip(comment.is_own ? "Click to edit" : "A comment in the file that it comes from");
      if (!comment.is_own || !ImGui::IsItemHovered() || !ImGui::IsMouseReleased(ImGuiMouseButton_Left))
        continue;
      comment_ = rank;
      comment_frames_ = 0;
    }
  }
}

void Properties::show_fields() {
  const auto [kind, index, item] = form_.context.selected;
  Model& model = *form_.context.model;
  switch (kind) {
    case Selection::Kind::none: return show_form(form_, model);
    case Selection::Kind::state: return show_form(form_, form_.context.tree.in(model, index));
    case Selection::Kind::transition:
      return show_form(form_, form_.context.tree.in(model, index).transitions[item]);
    case Selection::Kind::event: return show_form(form_, model.clips[index].events[item]);
    default: return visit_list(kind, [&, rank = index](auto list) { show_form(form_, (model.*list)[rank]); });
  }
}

void Properties::show_uses() {
  PanelContext& context = form_.context;
  const Selection::Kind kind = context.selected.kind;
  if (kind == Selection::Kind::none || kind == Selection::Kind::transition ||
      kind == Selection::Kind::reaction)
    return;
  heading("Where it is used");
  if (ImGui::IsItemVisible() && std::exchange(uses_revision_, context.revision) != context.revision)
    uses_ = find_uses(*context.model, context.selected);
  if (uses_revision_ != context.revision) return;
  const IdScope scope{"uses"};
  if (uses_.empty()) hint("Nowhere in this file.");
  show_matches(context, uses_);
}

void Properties::show() {
  PanelContext& context = form_.context;
  const Selection selected = context.selected;
  if (std::exchange(shown_, selected) != selected) {
    comment_.reset();
    uses_revision_ = 0;
    frames_at_top_ = 3;
  }
  // What a newly included file asks for is at the top.
  const bool is_state = selected.kind == Selection::Kind::state;
  const std::string included = is_state ? context.tree[selected.index].state->include.text : "";
  if (std::exchange(included_, included) != included) frames_at_top_ = 3;
  if (frames_at_top_ > 0) {
    --frames_at_top_;
    ImGui::SetScrollY(0);
  }
  const IdScope kind{static_cast<std::size_t>(selected.kind)};
  const IdScope index{selected.index};
  const IdScope item{selected.item};
  form_.begin();
  show_head();
  if (context.selection.size() > 1) {
    hint("Move, copy, duplicate or delete them together.");
    for (const Selection element : context.selection) label(context.describe(element));
  } else {
    show_comments();
    show_inheritance(form_);
    show_fields();
    // After the fields, because they come and go as the user types, and would move them.
    form_.show_other_problems();
    show_uses();
  }
  if (!ImGui::IsAnyMouseDown() && !ImGui::IsMouseReleased(ImGuiMouseButton_Left))
    form_.editor().focus = DocumentEditor::Focus::none;

  const Point corner = point(ImGui::GetWindowPos());
  const Box pane{corner, corner + point(ImGui::GetWindowSize())};
  if (const auto drop = type_over(pane, form_.editor())) {
    stroke_box(pane.grown(-1), colour::holds, 4, 2);
    if (drop->released) use_type(form_.editor(), *drop->type, selected);
  }
}

}  // namespace flinch::ui
