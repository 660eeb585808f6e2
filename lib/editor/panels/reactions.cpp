#include "editor/panels/reactions.hpp"

#include "editor/editing/names.hpp"
#include "editor/editing/own_part.hpp"
#include "editor/editing/summary.hpp"
#include "editor/graph/cards.hpp"
#include "editor/panels/palette.hpp"
#include "editor/panels/why.hpp"
#include "editor/widgets/widgets.hpp"

namespace flinch::ui {
namespace {

constexpr float row_padding = 5;

/// Where the three columns begin, and where the last ends.
std::array<float, 4> column_edges(float width) {
  const float when = std::min(width * 0.25F, em(12));
  return {em(0.7F), when, when + (width - when) * 0.52F, width};
}

void show_what_it_does(const model::Reaction& reaction, float width) {
  for (const model::Action& action : reaction.actions) paragraph(summary(action), colour::text, width);
  const auto show_phase = [&](const char* phase, const model::Effects& effects) {
    if (!effects.empty()) paragraph(phase + summary(effects), colour::soft_text, width);
  };
  show_phase("enter: ", reaction.enter);
  show_phase("do: ", reaction.run);
  show_phase("exit: ", reaction.exit);
  if (!reaction.meta.is_null()) paragraph(summary(reaction.meta), colour::faint_text, width);
}

}  // namespace

void ReactionList::show_row(PanelContext& context, std::size_t index) {
  const std::vector<model::Reaction>& reactions = context.model->reactions;
  const model::Reaction& reaction = reactions[index];
  const Selection element{Selection::Kind::reaction, index};
  const std::optional<Reason> reason = context.live.explain_reaction(index);
  const Verdict verdict = reason ? reason->explanation.verdict : Verdict::condition_false;
  const Problem* problem = context.problem_in(element);
  const Point corner = cursor();
  const std::array edges = column_edges(room().x);

  // The row's height is known only once its text is drawn, and its background must lie beneath that.
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.ChannelsSplit(2);
  list.ChannelsSetCurrent(1);
  float top = corner.y + row_padding;
  float bottom = top;
  const auto column = [&](std::size_t first, std::size_t last, const auto& show) {
    ImGui::SetCursorScreenPos({corner.x + edges[first], top});
    ImGui::BeginGroup();
    show(edges[last] - edges[first] - em(0.6F));
    ImGui::EndGroup();
    bottom = std::max(bottom, item_box().max.y);
  };
  if (const std::string comment = context.comments.text_of(element); !comment.empty()) {
    column(0, 3, [&](float width) { paragraph(comment, colour::comment, width); });
    top = bottom + 2;
  }
  column(0, 1, [&](float width) {
    paragraph(std::to_string(index + 1) + "  " + reaction.name.text,
              verdict == Verdict::fired ? colour::active : colour::text, width);
    if (reaction.group) paragraph("in " + *reaction.group, colour::hue(hue_of(*reaction.group)), width);
    if (!is_inherited(reaction.name)) return;
    const bool overrides = !overrides_of(*context.merged, context.tree, element).empty();
    label(reaction.remove ? "removed"
          : overrides     ? "overridden"
                          : "inherited",
          overrides ? colour::selected : colour::faint_text);
  });
  column(1, 2, [&](float width) {
    if (reaction.remove) return;
    const bool is_live = reason && reason->when == reaction.when.text;
    show_terms(guard_of(reaction.when), is_live ? &reason->explanation : nullptr, width, colour::soft_text);
    if (verdict == Verdict::outranked) paragraph(reason->explanation.sentence, colour::warning, width);
    if (problem != nullptr) paragraph(problem->message, colour::of(problem->severity), width);
  });
  column(2, 3, [&](float width) { show_what_it_does(reaction, width); });

  const Box row{corner, {corner.x + edges.back(), bottom + row_padding}};
  list.ChannelsSetCurrent(0);
  fill_box(row, colour::mix(colour::card, colour::active, verdict == Verdict::fired ? 0.16F : 0), 4);
  if (reaction.group) {
    // The bar joins those of one group that stand together.
    const bool joins = index + 1 < reactions.size() && reactions[index + 1].group == reaction.group;
    fill_box({row.min, {row.min.x + 4, row.max.y + (joins ? 4 : 0)}}, colour::hue(hue_of(*reaction.group)));
  }
  list.ChannelsMerge();
  if (context.is_selected(element)) stroke_box(row.grown(-1), colour::selected, 4, 2);
  heights_[index] = row.size().y;
  ImGui::SetCursorScreenPos(im(corner));
  handle_row(context, index, row);
}

void ReactionList::handle_row(PanelContext& context, std::size_t index, const Box& row) {
  const Selection element{Selection::Kind::reaction, index};
  if (ImGui::InvisibleButton("row", im(highest(row.size(), {1, 1}))) && !dragged_) context.click(element);
  if (context.reveal && context.selected == element) ImGui::SetScrollHereY();
  if (context.editor == nullptr) return;
  if (ImGui::IsItemHovered() && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !command_held()) {
    const bool on_name = mouse_on_screen().x < row.min.x + column_edges(row.size().x)[1];
    context.editor->focus = on_name ? DocumentEditor::Focus::name : DocumentEditor::Focus::condition;
  }
  if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left)) dragged_ = index;
  if (dragged_ && dragged_ != index && row.grown(1).contains(mouse_on_screen())) {
    const float y = index < *dragged_ ? row.min.y : row.max.y - 2;
    fill_box({{row.min.x, y}, {row.max.x, y + 2}}, colour::holds);
    if (ImGui::IsMouseReleased(ImGuiMouseButton_Left))
      context.editor->queue(
          [from = *dragged_, index](Model& model) { return move_reaction(model, from, index); });
  }
  if (const auto drop = type_over(row, *context.editor)) {
    stroke_box(row.grown(-1), colour::holds, 4, 2);
    if (drop->released) use_type(*context.editor, *drop->type, element);
  }
}

void ReactionList::show(PanelContext& context) {
  const Point corner = cursor();
  const std::array edges = column_edges(room().x - ImGui::GetStyle().ScrollbarSize);
  const float right = ImGui::GetCursorPosX() + room().x;
  ImGui::Dummy({1, ImGui::GetFrameHeight()});
  std::size_t column = 0;
  for (const char* title : {"Order and group", "When", "What it does"})
    draw_text(corner + Point{edges[column++], ImGui::GetStyle().FramePadding.y}, colour::faint_text, title);
  if (context.editor != nullptr) {
    ImGui::SameLine(right - ImGui::GetFrameHeight());
    if (icon_button(Icon::plus, "Add a reaction"))
      context.editor->queue(add_reaction, DocumentEditor::Focus::name);
  }

  const std::size_t count = context.model->reactions.size();
  heights_.resize(count, em(2));
  pane("reactions", {}, [&] {
    if (count == 0)
      hint("A reaction runs in each tick that its condition holds, whatever the states are doing.");
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 3});
    for (std::size_t index = 0; index < count; ++index) {
      const IdScope scope{index};
      // To scroll to a row, the true heights of those above it are needed.
      const bool is_wanted = dragged_ == index || context.reveal;
      is_wanted || ImGui::IsRectVisible({1, heights_[index]}) ? show_row(context, index)
                                                              : ImGui::Dummy({1, heights_[index]});
    }
    ImGui::PopStyleVar();
  });
  if (!ImGui::IsMouseDown(ImGuiMouseButton_Left) || pressed(ImGuiKey_Escape)) dragged_.reset();
}

}  // namespace flinch::ui
