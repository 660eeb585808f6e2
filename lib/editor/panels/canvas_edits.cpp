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

void queue_transition(Workbench& bench, StateIndex source, StateIndex target) {
  bench.queue(
      [=](Model& model) -> Result<Selection> {
        const auto added = add_transition(model, source, target);
        if (!added) return added.diagnostics();
        return Selection{Kind::transition, source, *added};
      },
      Workbench::Focus::condition);
}

}  // namespace

void Canvas::arrange(Desk& desk) {
  if (!desk.layer) return;
  arranging_ = true;
  desk.bench->queue([layer = *desk.layer, selected = desk.selected](Model& model) {
    clear_positions(model, layer);
    return selected;
  });
}

void Canvas::add_state(Desk& desk, StateIndex parent, Point at) {
  fitting_ = false;
  drag_ = Drag::none;
  const Point corner = at - Point{6 * grid, title_height / 2};
  desk.bench->queue([this, parent, corner](
                        Model& model) { return as_selection(add_state_at(model, scene_, parent, corner)); },
                    Workbench::Focus::name);
}

void Canvas::drag_state(Desk& desk, Painter& painter, bool release) {
  const Card& card = scene_.card(pressed_.state);
  const StateIndex parent = scene_.state_at(mouse(), card.state).state;
  if (parent != card.parent) {
    if (parent != scene_.layer()) painter.outline(scene_.card(parent).frame, colour::holds);
    advise(scene_.contains(parent, card.state) ? "Take out of " + scene_.card(card.parent).title
                                               : "Put inside " + scene_.card(parent).title);
  }
  if (!release || (parent == card.parent && painter.offset == Point{})) return;
  fitting_ = false;
  desk.bench->queue(
      [this, state = card.state, parent, corner = card.frame.min + painter.offset](Model& model) {
        return as_selection(drop_state(model, scene_, state, parent, corner));
      });
}

void Canvas::drag_connection(Desk& desk, const Painter& painter, bool release) {
  const Card& source = scene_.card(pressed_.state);
  const Hit target = scene_.state_at(mouse());
  painter.arrow({{source.box.max.x, source.title_box().centre().y}, mouse()}, colour::selected, 2.4F);
  // The room round a state is its parent's, and letting go there is more likely a change of mind.
  if (target.state == scene_.layer() || (!target.solid && scene_.contains(target.state, source.state)))
    return;
  painter.outline(scene_.card(target.state).frame, colour::holds);
  if (release) queue_transition(*desk.bench, source.state, target.state);
}

void Canvas::drag_row(Desk& desk, const Painter& painter, bool release) {
  const Card& card = scene_.card(pressed_.state);
  const Row& row = card.rows[*pressed_.row];
  const Selection dragged{Kind::transition, card.state, row.index};
  const Hit target = scene_.state_at(mouse());

  if (target.state == card.state && target.solid) {
    if (!target.row || !card.rows[*target.row].is_transition() || card.rows[*target.row].index == row.index)
      return;
    const std::size_t place = card.rows[*target.row].index;
    painter.outline(card.row_box(*target.row), colour::holds);
    advise("Try it as number " + std::to_string(place + 1));
    if (!release) return;
    desk.bench->queue([dragged, place](Model& model) {
      reorder(Outline{model}.in(model, dragged.index).transitions, dragged.transition, place);
      return Selection{Kind::transition, dragged.index, place};
    });
    return;
  }

  const Box from = card.row_box(*pressed_.row);
  painter.arrow({{mouse().x < from.min.x ? from.min.x : from.max.x, from.centre().y}, mouse()},
                colour::selected, 2.4F);
  if (target.state == scene_.layer() || !target.solid || target.state == row.target) return;
  painter.outline(scene_.card(target.state).frame, colour::holds);
  advise("Go to " + scene_.card(target.state).title + " instead");
  if (!release) return;
  desk.bench->queue([dragged, to = target.state,
                     otherwise = row.kind == Row::Kind::otherwise](Model& model) -> Result<Selection> {
    if (const auto done = retarget(model, dragged.index, dragged.transition, otherwise, to); !done)
      return done.diagnostics();
    return dragged;
  });
}

void Canvas::accept_action(Desk& desk, const Painter& painter) {
  const auto drop = type_over(camera_.screen, *desk.bench);
  if (!drop) return;
  const Hit hit = under_mouse();
  const Card& card = scene_.card(hit.state);
  const bool on_transition = hit.row && card.rows[*hit.row].is_transition();
  if (drop->type->kind == TypeKind::action) {
    const Hit owner = scene_.state_at(mouse());
    if (owner.state == scene_.layer() && !owner.solid) return;
    painter.outline(scene_.card(owner.state).frame, colour::holds);
    if (drop->released) use_type(*desk.bench, *drop->type, {Kind::state, owner.state});
  } else if (on_transition) {
    painter.outline(card.row_box(*hit.row), colour::holds);
    if (drop->released)
      use_type(*desk.bench, *drop->type, {Kind::transition, hit.state, card.rows[*hit.row].index});
  } else if (drop->released) {
    use_type(*desk.bench, *drop->type, {});
  }
}

void Canvas::show_menu(Desk& desk) {
  if (!begin_popup("menu")) return;
  Workbench& bench = *desk.bench;
  const Selection selected = desk.selected;
  const bool state = selected.kind == Kind::state && !desk.outline.is_layer(selected.index);
  if (selected.kind != Kind::transition && ImGui::MenuItem(state ? "Add a state inside" : "Add a state",
                                                           pressed_.solid ? nullptr : "Double-click")) {
    add_state(desk, pressed_.state, pressed_at_);
  }
  if (selected.kind == Kind::state && ImGui::MenuItem("Rename", "Enter"))
    bench.focus = Workbench::Focus::name;
  if (state && ImGui::MenuItem("Add a transition to itself"))
    queue_transition(bench, selected.index, selected.index);
  if (state && ImGui::MenuItem("Make initial", nullptr, false, !desk.outline.is_initial(selected.index))) {
    bench.queue([selected](Model& model) {
      make_initial(model, selected.index);
      return selected;
    });
  }
  if (selected.is_on_canvas() && ImGui::MenuItem("Delete", "Del")) bench.queue_removal(selected);
  ImGui::Separator();
  if (ImGui::MenuItem("Arrange")) arrange(desk);
  if (ImGui::MenuItem("Fit", "F")) fit();
  ImGui::EndPopup();
}

}  // namespace flinch::ui
