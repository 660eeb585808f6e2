#include "editor/editing/names.hpp"
#include "editor/editing/own_part.hpp"
#include "editor/editing/states.hpp"
#include "editor/graph/positions.hpp"
#include "editor/panels/canvas.hpp"
#include "editor/panels/painter.hpp"
#include "editor/panels/palette.hpp"
#include "editor/widgets/widgets.hpp"

namespace flinch::ui {
namespace {

using Kind = Selection::Kind;

Result<Selections> as_selections(const Result<std::vector<StateIndex>>& states) {
  if (!states) return states.diagnostics();
  Selections elements;
  for (const StateIndex state : *states) elements.push_back({Kind::state, state});
  return elements;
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
  refresh(context);
  context.editor->queue([view = view_, layer = *context.layer, selected = context.selected](Model& model) {
    clear_positions(model, layer);
    view->is_arranging = true;
    return selected;
  });
}

void Canvas::add_state(PanelContext& context, StateIndex parent, Point at) {
  view_->framing = Framing::free;
  drag_ = Drag::none;
  const Scene& scene = view_->scene;
  const Point size{card_width, title_height};
  const Point corner = free_corner(scene, parent, at - size * 0.5F, size);
  const Insertion insert = [parent](Model& model) -> Result<std::vector<StateIndex>> {
    const Result<StateIndex> added = ui::add_state(model, parent);
    if (!added) return added.diagnostics();
    return std::vector{*added};
  };
  context.editor->queue_group(
      [=, &scene](Model& model) {
        return as_selections(insert_states(model, scene, parent, corner, insert));
      },
      DocumentEditor::Focus::name);
}

void Canvas::drag_states(PanelContext& context, const Painter& painter, bool release) {
  const Scene& scene = view_->scene;
  const std::vector<StateIndex>& states = painter.lifted;
  const StateIndex from = scene.card(states.front()).parent;
  const bool can_nest = std::ranges::all_of(
      states, [&](StateIndex state) { return state != scene.layer() && scene.card(state).parent == from; });
  const StateIndex parent = can_nest ? scene.state_at(mouse(), states).state : from;
  // What is inherited stays where it belongs, and its frame grows to follow it.
  const auto is_own = [&](StateIndex state) { return !is_inherited(context.tree[state].state->name); };
  const bool nests = parent != from && std::ranges::all_of(states, is_own);
  if (nests) {
    if (parent != scene.layer()) painter.stroke(scene.card(parent).frame, colour::holds);
    advise(scene.contains(parent, from) ? "Take out of " + scene.card(from).title
                                        : "Put inside " + scene.card(parent).title);
  }
  if (!release || (!nests && painter.offset == Point{})) return;
  view_->framing = Framing::free;
  context.editor->queue_group([=, &scene, by = painter.offset](Model& model) -> Result<Selections> {
    if (nests) return as_selections(drop_states(model, scene, states, parent, by));
    if (const Result<void> moved = move_states(model, scene, states, by); !moved) return moved.diagnostics();
    return as_selections(states);
  });
}

void Canvas::drag_connection(PanelContext& context, const Painter& painter, bool release) {
  const Card& source = view_->scene.card(pressed_.state);
  const Hit target = view_->scene.state_at(mouse());
  painter.arrow({{source.box.max.x, source.title_box().centre().y}, mouse()}, colour::selected, 2.4F);
  // The space round a state is its parent's, but a drop there more likely means to cancel.
  if (target.state == view_->scene.layer() ||
      (!target.solid && view_->scene.contains(target.state, source.state)))
    return;
  painter.stroke(view_->scene.card(target.state).frame, colour::holds);
  if (release) queue_transition(*context.editor, source.state, target.state);
}

void Canvas::drag_row(PanelContext& context, const Painter& painter, bool release) {
  const Card& card = view_->scene.card(pressed_.state);
  const Row& row = card.rows[*pressed_.row];
  const Selection dragged{Kind::transition, card.state, row.index};
  const Hit target = view_->scene.state_at(mouse());

  if (target.state == card.state && target.solid) {
    if (!target.row || !card.rows[*target.row].is_transition() || card.rows[*target.row].index == row.index)
      return;
    const std::size_t place = card.rows[*target.row].index;
    painter.stroke(card.row_box(*target.row), colour::holds);
    advise("Try it as number " + std::to_string(place + 1));
    if (!release) return;
    context.editor->queue([dragged, place](Model& model) {
      reorder(StateTree{model}.in(model, dragged.index).transitions, dragged.item, place);
      return Selection{Kind::transition, dragged.index, place};
    });
    return;
  }

  const Box from = card.row_box(*pressed_.row);
  painter.arrow({{mouse().x < from.min.x ? from.min.x : from.max.x, from.centre().y}, mouse()},
                colour::selected, 2.4F);
  if (target.state == view_->scene.layer() || !target.solid || target.state == row.target) return;
  painter.stroke(view_->scene.card(target.state).frame, colour::holds);
  advise("Go to " + view_->scene.card(target.state).title + " instead");
  if (!release) return;
  context.editor->queue([dragged, to = target.state, branch = row.branch](Model& model) -> Result<Selection> {
    if (const auto done = retarget(model, dragged.index, dragged.item, branch, to); !done)
      return done.diagnostics();
    return dragged;
  });
}

void Canvas::accept_action(PanelContext& context, const Painter& painter) {
  const auto drop = type_over(camera().screen, *context.editor);
  if (!drop) return;
  const Hit hit = under_mouse();
  const Card& card = view_->scene.card(hit.state);
  const bool on_transition = hit.row && card.rows[*hit.row].is_transition();
  if (drop->type->kind == TypeKind::action) {
    const Hit owner = view_->scene.state_at(mouse());
    if (owner.state == view_->scene.layer() && !owner.solid) return;
    painter.stroke(view_->scene.card(owner.state).frame, colour::holds);
    if (drop->released) use_type(*context.editor, *drop->type, {Kind::state, owner.state});
  } else if (on_transition) {
    painter.stroke(card.row_box(*hit.row), colour::holds);
    if (drop->released)
      use_type(*context.editor, *drop->type, {Kind::transition, hit.state, card.rows[*hit.row].index});
  } else if (drop->released) {
    use_type(*context.editor, *drop->type, {});
  }
}

Command Canvas::show_menu(PanelContext& context) {
  if (!begin_popup("menu")) return Command::none;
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
  if (const std::string file = file_of(*context.merged, context.tree, selected);
      selected.is_on_canvas() && !file.empty() && ImGui::MenuItem("Open the file that it comes from")) {
    context.file_to_open = file;
  }
  ImGui::Separator();
  const Command command =
      show_commands(context, {Command::cut, Command::copy, Command::paste, Command::duplicate,
                              Command::remove, Command::none, Command::arrange, Command::fit});
  ImGui::EndPopup();
  return command;
}

}  // namespace flinch::ui
