#include "editor/panels/panel_context.hpp"

#include <utility>

#include "editor/editing/own_part.hpp"
#include "editor/widgets/widgets.hpp"

namespace flinch::ui {

void PanelContext::present(MergedModel& shown) {
  if (layer) layer_rank_ = tree[*layer].rank;
  merged = &shown;
  model = &shown.model;
  tree = StateTree{shown.model};
  comments.update(shown);
  ++revision;
  const std::vector<StateIndex> layers = tree.layers();
  layer.reset();
  if (!layers.empty()) layer = layers[std::min(layer_rank_, layers.size() - 1)];
  if (revision == 1 && tree.size() == layers.size() && !model->reactions.empty()) view = View::reactions;
  set_selection(selection);
}

void PanelContext::set_selection(Selections elements) {
  std::erase_if(elements, [&](Selection element) { return !exists(*model, tree, element); });
  selection = std::move(elements);
  selected = selection.empty() ? Selection{} : selection.back();
  if (selected.is_on_canvas()) layer = tree[selected.index].layer;
}

bool PanelContext::is_selected(Selection element) const {
  return std::ranges::find(selection, element) != selection.end();
}

const Problem* PanelContext::problem_in(Selection element) const {
  return editor != nullptr ? editor->problem_in(element) : nullptr;
}

void PanelContext::select(Selection element, bool scroll) { select(Selections{element}, scroll); }

void PanelContext::select(Selections elements, bool scroll) {
  next_ = std::move(elements);
  scrolls_ = scroll;
}

void PanelContext::click(Selection element) {
  if (!command_held() && !ImGui::GetIO().KeyShift) return select(element);
  if (element.kind == Selection::Kind::none) return;
  Selections elements = element.kind == selected.kind ? selection : Selections{};
  if (std::erase(elements, element) == 0) elements.push_back(element);
  select(std::move(elements));
}

void PanelContext::end_frame() {
  reveal = false;
  if (!next_) return;
  set_selection(*std::exchange(next_, {}));
  reveal = scrolls_;
  if (!reveal) return;
  if (selected.is_on_canvas()) view = View::layer;
  if (selected.kind == Selection::Kind::reaction) view = View::reactions;
  if (selected.kind == Selection::Kind::clip || selected.kind == Selection::Kind::event) view = View::clips;
}

void element_item(PanelContext& context, Selection element, std::string_view note, float width) {
  const Problem* problem = context.problem_in(element);
  const model::Text& name = *name_of(*context.model, context.tree, element);
  const bool overrides = is_inherited(name) && !overrides_of(*context.merged, context.tree, element).empty();
  const ImU32 ink = problem != nullptr ? colour::of(problem->severity)
                    : overrides
                        ? colour::selected
                        : ImGui::GetColorU32(is_inherited(name) ? ImGuiCol_TextDisabled : ImGuiCol_Text);
  if (list_item(name.text, context.is_selected(element), note, width, ink)) context.click(element);
  if (context.reveal && context.selected == element) ImGui::SetScrollHereY();
  if (!ImGui::IsItemHovered()) return;
  std::string tip;
  for (const std::string& line :
       {width_of(name.text) > item_box().size().x - em(0.5F) ? name.text : "",
        std::string{overrides            ? "Overridden here"
                    : is_inherited(name) ? "From another file"
                                         : ""},
        context.comments.text_of(element), problem != nullptr ? problem->message : ""}) {
    tip += (tip.empty() || line.empty() ? "" : "\n") + line;
  }
  tooltip(tip);
}

}  // namespace flinch::ui
