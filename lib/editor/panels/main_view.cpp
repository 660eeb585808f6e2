#include "editor/panels/main_view.hpp"

#include "editor/editing/states.hpp"
#include "editor/widgets/widgets.hpp"

namespace flinch::ui {
namespace {

using View = PanelContext::View;

/// As a list if they need more than `width`.
void show_layer_tabs(PanelContext& context, float width) {
  const std::vector<StateIndex> layers = context.tree.layers();
  const auto name_of_layer = [&](StateIndex layer) -> const std::string& {
    return context.tree[layer].state->name.text;
  };
  float needed = 0;
  for (const StateIndex layer : layers) needed += width_of(name_of_layer(layer)) + em(1.25F);

  const bool as_tabs = needed <= width || layers.size() < 2;
  if (!as_tabs) ImGui::SetNextItemWidth(std::clamp(width, em(5), em(18)));
  if (as_tabs || begin_choice("##layers", name_of_layer(*context.layer) + "  (of " +
                                              std::to_string(layers.size()) + ')')) {
    for (const StateIndex layer : layers) {
      const IdScope scope{layer};
      const bool shown = layer == context.layer && context.view == View::layer;
      const bool clicked =
          as_tabs ? tab(name_of_layer(layer), shown) : list_item(name_of_layer(layer), shown);
      if (as_tabs) ImGui::SameLine(0, 2);
      if (!clicked) continue;
      context.select({Selection::Kind::state, layer});
      context.view = View::layer;
    }
    if (!as_tabs) ImGui::EndCombo();
  }
  if (!as_tabs) ImGui::SameLine(0, 2);
  if (context.editor == nullptr) return;
  if (icon_button(Icon::plus, "Add a layer")) {
    context.editor->queue(
        [](Model& model) {
          return Selection{Selection::Kind::state, add_layer(model)};
        },
        DocumentEditor::Focus::name);
    context.view = View::layer;
  }
  ImGui::SameLine();
}

void show_view_tab(PanelContext& context, View view, const char* name, std::size_t count) {
  const IdScope scope{name};
  if (tab(name + (count == 0 ? "" : ' ' + std::to_string(count)), context.view == view)) context.view = view;
}

}  // namespace

Command MainView::show(PanelContext& context) {
  const float right = ImGui::GetCursorPosX() + room().x;
  show_layer_tabs(context, room().x - em(19));
  show_view_tab(context, View::reactions, "Reactions", context.model->reactions.size());
  ImGui::SameLine(0, 2);
  show_view_tab(context, View::clips, "Clips", context.model->clips.size());
  if (context.view == View::reactions) reactions.show(context);
  if (context.view == View::clips) clips.show(context);
  if (context.view != View::layer) return Command::none;

  const auto framing_tab = [&](const char* name, const char* tip, Canvas::Framing framing) {
    const IdScope scope{name};
    if (tab(name, canvas.framing() == framing)) canvas.frame(context, framing);
    tooltip(tip);
  };
  const float buttons = width_of("FollowFit") + em(2) + 2;
  if (right - buttons > item_box().max.x - ImGui::GetWindowPos().x) {
    ImGui::SameLine(right - buttons);
    framing_tab("Follow", "Keep the active state in view, near enough to read", Canvas::Framing::active);
    ImGui::SameLine(0, 2);
    framing_tab("Fit", "Show the whole layer (F)", Canvas::Framing::whole);
  }
  return canvas.show(context);
}

}  // namespace flinch::ui
