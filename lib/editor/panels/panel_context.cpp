#include "editor/panels/panel_context.hpp"

#include "editor/editing/names.hpp"

namespace flinch::ui {

void PanelContext::present(const Model& shown) {
  if (layer) layer_rank_ = tree[*layer].rank;
  model = &shown;
  tree = StateTree{shown};
  ++revision;
  if (!exists(shown, selected)) selected = {};
  const std::vector<StateIndex> layers = tree.layers();
  layer.reset();
  if (!layers.empty()) layer = layers[std::min(layer_rank_, layers.size() - 1)];
  if (selected.is_on_canvas()) layer = tree[selected.index].layer;
}

void PanelContext::select(Selection element, bool scroll) {
  next_ = element;
  reveal = scroll;
}

void PanelContext::end_frame() {
  if (!next_) return;
  selected = *std::exchange(next_, {});
  if (!exists(*model, selected)) selected = {};
  if (selected.is_on_canvas()) layer = tree[selected.index].layer;
}

std::string describe(const PanelContext& context, Selection element) {
  switch (element.kind) {
    case Selection::Kind::none: return "File";
    case Selection::Kind::state: return context.tree[element.index].path;
    case Selection::Kind::parameter: return context.model->parameters[element.index].name.text;
    case Selection::Kind::decision: return context.model->decisions[element.index].name.text;
    case Selection::Kind::message: return context.model->messages[element.index].name.text;
    case Selection::Kind::reaction: return context.model->reactions[element.index].name.text;
    case Selection::Kind::transition: break;
  }
  const model::State& source = *context.tree[element.index].state;
  const model::Transition& transition = source.transitions[element.transition];
  if (transition.move == model::Move::pop) return source.name.text + " pops";
  return source.name.text + (transition.move == model::Move::push ? " pushes " : " to ") +
         (transition.target.empty() ? transition.otherwise : transition.target).text;
}

}  // namespace flinch::ui
