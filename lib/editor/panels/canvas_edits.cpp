#include "editor/editing/names.hpp"
#include "editor/editing/states.hpp"
#include "editor/graph/positions.hpp"
#include "editor/panels/canvas.hpp"
#include "editor/panels/painter.hpp"
#include "editor/panels/palette.hpp"
#include "editor/panels/widgets.hpp"

namespace flinch::ui {
namespace {

using Kind = Selection::Kind;

Result<Selection> as_selection(const Result<StateIndex>& state) {
  if (!state) return state.diagnostics();
  return Selection{Kind::state, *state};
}

void advise(const std::string& advice) {
  ImGui::BeginTooltip();
  label(advice);
  ImGui::EndTooltip();
}

void queue_transition(DocumentEditor& editor, StateIndex source, StateIndex target) {
  editor.queue(
      [=](Model& model) -> Result<Selection> {
        const auto added = add_transition(model, source, target);
        if (!added) return added.diagnostics();
        return Selection{Kind::transition, source, *added};
      },
      DocumentEditor::Focus::condition);
}

}  // namespace

void Canvas::arrange(PanelContext& context) {
  if (!context.layer) return;
  arranging_ = true;
  context.editor->queue([layer = *context.layer, selected = context.selected](Model& model) {
    clear_positions(model, layer);
    return selected;
  });
}

void Canvas::add_state(PanelContext& context, StateIndex parent, Point at) {
  fitting_ = false;
  drag_ = Drag::none;
  const Point corner = at - Point{6 * grid, title_height / 2};
  context.editor->queue(
      [this, parent, corner](Model& model) {
        return as_selection(add_state_at(model, scene_, parent, corner));
      },
      DocumentEditor::Focus::name);
}

void Canvas::drag_state(PanelContext& context, Painter& painter, bool release) {
  const Card& card = scene_.card(pressed_.state);
  const StateIndex parent = scene_.state_at(mouse(), card.state).state;
  if (parent != card.parent) {
    if (parent != scene_.layer()) painter.stroke(scene_.card(parent).frame, colour::holds);
    advise(scene_.contains(parent, card.state) ? "Take out of " + scene_.card(card.parent).title
                                               : "Put inside " + scene_.card(parent).title);
  }
  if (!release || (parent == card.parent && painter.offset == Point{})) return;
  fitting_ = false;
  context.editor->queue(
      [this, state = card.state, parent, corner = card.frame.min + painter.offset](Model& model) {
        return as_selection(drop_state(model, scene_, state, parent, corner));
      });
}

void Canvas::drag_connection(PanelContext& context, const Painter& painter, bool release) {
  const Card& source = scene_.card(pressed_.state);
  const Hit target = scene_.state_at(mouse());
  painter.arrow({{source.box.max.x, source.title_box().centre().y}, mouse()}, colour::selected, 2.4F);
  // The space round a state is its parent's, but a drop there more likely means to cancel.
  if (target.state == scene_.layer() || (!target.solid && scene_.contains(target.state, source.state)))
    return;
  painter.stroke(scene_.card(target.state).frame, colour::holds);
  if (release) queue_transition(*context.editor, source.state, target.state);
}

void Canvas::drag_row(PanelContext& context, const Painter& painter, bool release) {
  const Card& card = scene_.card(pressed_.state);
  const Row& row = card.rows[*pressed_.row];
  const Selection dragged{Kind::transition, card.state, row.index};
  const Hit target = scene_.state_at(mouse());

  if (target.state == card.state && target.solid) {
    if (!target.row || !card.rows[*target.row].is_transition() || card.rows[*target.row].index == row.index)
      return;
    const std::size_t place = card.rows[*target.row].index;
    painter.stroke(card.row_box(*target.row), colour::holds);
    advise("Try it as number " + std::to_string(place + 1));
    if (!release) return;
    context.editor->queue([dragged, place](Model& model) {
      reorder(StateTree{model}.in(model, dragged.index).transitions, dragged.transition, place);
      return Selection{Kind::transition, dragged.index, place};
    });
    return;
  }

  const Box from = card.row_box(*pressed_.row);
  painter.arrow({{mouse().x < from.min.x ? from.min.x : from.max.x, from.centre().y}, mouse()},
                colour::selected, 2.4F);
  if (target.state == scene_.layer() || !target.solid || target.state == row.target) return;
  painter.stroke(scene_.card(target.state).frame, colour::holds);
  advise("Go to " + scene_.card(target.state).title + " instead");
  if (!release) return;
  context.editor->queue([dragged, to = target.state,
                         otherwise = row.kind == Row::Kind::otherwise](Model& model) -> Result<Selection> {
    if (const auto done = retarget(model, dragged.index, dragged.transition, otherwise, to); !done)
      return done.diagnostics();
    return dragged;
  });
}

void Canvas::accept_action(PanelContext& context, const Painter& painter) {
  const auto drop = type_over(camera_.screen, *context.editor);
  if (!drop) return;
  const Hit hit = under_mouse();
  const Card& card = scene_.card(hit.state);
  const bool on_transition = hit.row && card.rows[*hit.row].is_transition();
  if (drop->type->kind == TypeKind::action) {
    const Hit owner = scene_.state_at(mouse());
    if (owner.state == scene_.layer() && !owner.solid) return;
    painter.stroke(scene_.card(owner.state).frame, colour::holds);
    if (drop->released) use_type(*context.editor, *drop->type, {Kind::state, owner.state});
  } else if (on_transition) {
    painter.stroke(card.row_box(*hit.row), colour::holds);
    if (drop->released)
      use_type(*context.editor, *drop->type, {Kind::transition, hit.state, card.rows[*hit.row].index});
  } else if (drop->released) {
    use_type(*context.editor, *drop->type, {});
  }
}

void Canvas::show_menu(PanelContext& context) {
  if (!begin_popup("menu")) return;
  DocumentEditor& editor = *context.editor;
  const Selection selected = context.selected;
  const bool state = selected.kind == Kind::state && !context.tree.is_layer(selected.index);
  if (selected.kind != Kind::transition && ImGui::MenuItem(state ? "Add a state inside" : "Add a state",
                                                           pressed_.solid ? nullptr : "Double-click")) {
    add_state(context, pressed_.state, pressed_at_);
  }
  if (selected.kind == Kind::state && ImGui::MenuItem("Rename", "Enter"))
    editor.focus = DocumentEditor::Focus::name;
  if (state && ImGui::MenuItem("Add a transition to itself"))
    queue_transition(editor, selected.index, selected.index);
  if (state && ImGui::MenuItem("Make initial", nullptr, false, !context.tree.is_initial(selected.index))) {
    editor.queue([selected](Model& model) {
      make_initial(model, selected.index);
      return selected;
    });
  }
  if (selected.is_on_canvas() && ImGui::MenuItem("Delete", "Del")) editor.queue_removal(selected);
  ImGui::Separator();
  if (ImGui::MenuItem("Arrange")) arrange(context);
  if (ImGui::MenuItem("Fit", "F")) fit();
  ImGui::EndPopup();
}

}  // namespace flinch::ui
