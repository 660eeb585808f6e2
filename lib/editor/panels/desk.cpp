#include "editor/panels/desk.hpp"

#include "editor/editing/names.hpp"

namespace flinch::ui {

void Desk::present(const Model& shown) {
  if (layer) layer_rank_ = outline[*layer].rank;
  model = &shown;
  outline = Outline{shown};
  ++revision;
  if (!exists(shown, selected)) selected = {};
  const std::vector<StateIndex> layers = outline.layers();
  layer.reset();
  if (!layers.empty()) layer = layers[std::min(layer_rank_, layers.size() - 1)];
  if (selected.is_on_canvas()) layer = outline[selected.index].layer;
}

void Desk::select(Selection element, bool scroll) {
  next_ = element;
  reveal = scroll;
}

void Desk::end_frame() {
  if (!next_) return;
  selected = *std::exchange(next_, {});
  if (!exists(*model, selected)) selected = {};
  if (selected.is_on_canvas()) layer = outline[selected.index].layer;
}

std::string describe(const Desk& desk, Selection element) {
  switch (element.kind) {
    case Selection::Kind::none: return "File";
    case Selection::Kind::state: return desk.outline[element.index].path;
    case Selection::Kind::parameter: return desk.model->parameters[element.index].name.text;
    case Selection::Kind::decision: return desk.model->decisions[element.index].name.text;
    case Selection::Kind::message: return desk.model->messages[element.index].name.text;
    case Selection::Kind::reaction: return desk.model->reactions[element.index].name.text;
    case Selection::Kind::transition: break;
  }
  const model::State& source = *desk.outline[element.index].state;
  const model::Transition& transition = source.transitions[element.transition];
  if (transition.move == model::Move::pop) return source.name.text + " pops";
  return source.name.text + (transition.move == model::Move::push ? " pushes " : " to ") +
         (transition.target.empty() ? transition.otherwise : transition.target).text;
}

}  // namespace flinch::ui
