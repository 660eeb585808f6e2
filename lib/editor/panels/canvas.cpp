#include "editor/panels/canvas.hpp"

#include <utility>

#include "editor/editing/clipboard.hpp"
#include "editor/editing/own_part.hpp"
#include "editor/panels/painter.hpp"
#include "editor/widgets/widgets.hpp"

namespace flinch::ui {
namespace {

constexpr float wire_reach = 6;
constexpr float knob_reach = 11;
constexpr std::size_t few_cards = 6;
constexpr float readable_zoom = 0.85F;

Selection selection_of(const Scene& scene, const Hit& hit) {
  const Row* row = hit.row ? &scene.card(hit.state).rows[*hit.row] : nullptr;
  if (row != nullptr && row->is_transition()) return {Selection::Kind::transition, hit.state, row->index};
  return hit.solid || hit.state != scene.layer() ? Selection{Selection::Kind::state, hit.state} : Selection{};
}

void write_advice(const Box& screen, std::string_view advice) {
  draw_text({std::round(screen.centre().x - width_of(advice) / 2), screen.max.y - em(2)}, colour::faint_text,
            advice);
}

/// Pans just far enough to show the box, or as much of it as fits.
void bring_into_view(Camera& camera, const Box& box) {
  const Point half = camera.screen.size() * (0.5F / camera.zoom);
  camera.centre = lowest(highest(camera.centre, box.max - half), box.min + half);
}

}  // namespace

Hit Canvas::under_mouse() const {
  const Scene& scene = view_->scene;
  Hit hit = scene.hit(mouse(), wire_reach / camera().zoom);
  if (!camera().shows_rows() && scene.card(hit.state).box.contains(mouse())) hit.row.reset();
  return hit;
}

const Scene& Canvas::scene(PanelContext& context) {
  refresh(context);
  return view_->scene;
}

void Canvas::frame(PanelContext& context, Framing framing) {
  if (!context.layer) return;
  refresh(context);
  view_->framing = framing;
}

void Canvas::refresh(PanelContext& context) {
  const model::State& layer = *context.tree[*context.layer].state;
  if (!views_.contains(layer.name.text)) {
    const auto is_known = [&](const model::Text& former) { return views_.contains(former.text); };
    const auto former = std::find_if(layer.formerly.rbegin(), layer.formerly.rend(), is_known);
    views_[layer.name.text] =
        former != layer.formerly.rend() ? views_[former->text] : LayerView{.framing = first_framing_};
  }
  const bool is_other = std::exchange(view_, &views_[layer.name.text]) != &views_[layer.name.text];
  LayerView& view = *view_;
  const std::size_t cards = view.scene.cards.size();
  const float font_width = canvas_text_width("flinch");
  if (view.revision != context.revision || view.font_width != font_width || !view.scene.has(*context.layer)) {
    if (std::exchange(view.is_arranging, false)) view = {};
    const auto notes = [&](StateIndex state) {
      const Selection element{Selection::Kind::state, state};
      return CardNotes{context.comments.text_of(element),
                       !overrides_of(*context.merged, context.tree, element).empty()};
    };
    view.scene =
        build_scene(context.tree, *context.layer, {canvas_text_width, notes}, view.placements, view.scene);
    view.revision = context.revision;
    view.font_width = font_width;
  }
  if (is_other || cards != view.scene.cards.size() || !view.scene.has(pressed_.state) ||
      (pressed_.row && *pressed_.row >= view.scene.card(pressed_.state).rows.size())) {
    drag_ = Drag::none;
    pressed_ = {.state = *context.layer};
  }
}

void Canvas::aim(const PanelContext& context) {
  const Scene& scene = view_->scene;
  Camera& camera = view_->camera;
  if (context.reveal && context.selected.is_on_canvas() && scene.has(context.selected.index)) {
    const Box box = scene.card(context.selected.index).box;
    if (!camera.shows_rows() || camera.screen.joined(camera.to_screen(box)) != camera.screen) {
      camera = {camera.screen, box.centre(), std::max(camera.zoom, readable_zoom)};
      view_->framing = Framing::free;
    }
  }
  if (view_->framing == Framing::free) return;

  // An empty layer's card goes to the top left, to leave room for its states.
  Camera whole = camera;
  whole.fit(scene.cards.size() > 1 ? scene.bounds
                                   : Box{scene.bounds.min, scene.bounds.min + camera.screen.size() * 0.9F});
  const Card* active = nullptr;
  for (const Card& card : scene.cards) active = context.live.is_active(card.state) ? &card : active;
  if (view_->framing == Framing::whole || active == nullptr || whole.zoom >= readable_zoom * 0.85F) {
    camera = whole;
    return;
  }
  // The parent's card has transitions that are tried too.
  const Box both = active->box.joined(scene.card(active->parent).box).grown(2 * grid);
  Camera wanted{camera.screen, camera.zoom == readable_zoom ? camera.centre : active->box.centre(),
                readable_zoom};
  bring_into_view(wanted, both);
  bring_into_view(wanted, active->box.grown(2 * grid));
  constexpr float easing = 0.2F;
  const bool glides = camera.zoom == readable_zoom && length(wanted.centre - camera.centre) > 2;
  if (glides) wanted.centre = camera.centre + (wanted.centre - camera.centre) * easing;
  camera = wanted;
}

void Canvas::navigate(bool hovered) {
  const float wheel = ImGui::GetIO().MouseWheel;
  const bool pans = drag_ == Drag::pan && dragged_;
  if (hovered && wheel != 0) view_->camera.zoom_by(std::pow(1.15F, wheel), mouse_on_screen());
  if (pans) view_->camera.centre = camera().centre + pressed_at_ - mouse();
  // What follows the game must hold still to be edited.
  if (pans || (hovered && wheel != 0) || (drag_ != Drag::none && view_->framing == Framing::active))
    view_->framing = Framing::free;
}

std::optional<Point> Canvas::knob_at(const PanelContext& context, Point at, StateIndex& owner) const {
  if (context.editor == nullptr) return {};
  for (std::size_t index = view_->scene.cards.size(); index-- > 0;) {
    const Card& card = view_->scene.cards[index];
    if (!card.box.grown(knob_reach / camera().zoom).contains(at)) continue;
    owner = card.state;
    return Point{card.box.max.x, card.title_box().centre().y};
  }
  return {};
}

void Canvas::press(PanelContext& context, const Hit& hit) {
  pressed_ = hit;
  pressed_at_ = mouse();
  dragged_ = false;
  drag_ = Drag::pan;
  if (context.editor == nullptr || !ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::GetIO().KeyAlt)
    return;

  StateIndex owner = 0;
  const auto knob = knob_at(context, pressed_at_, owner);
  const bool on_knob = knob && length(*knob - pressed_at_) * camera().zoom <= knob_reach;
  if (on_knob) pressed_ = {.state = owner, .solid = true};
  const bool twice = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && !command_held();
  const bool on_transition = selection_of(view_->scene, pressed_).kind == Selection::Kind::transition;
  if (!pressed_.solid) {
    drag_ = Drag::box;
    if (twice) add_state(context, hit.state, pressed_at_);
  } else if (twice) {
    const StateBasis* basis = context.merged->inheritance.basis_of(*context.tree[pressed_.state].state);
    const bool on_include =
        pressed_.row && view_->scene.card(pressed_.state).rows[*pressed_.row].kind == Row::Kind::play;
    if (on_include && basis != nullptr && !basis->part.empty()) {
      context.file_to_open = basis->part;
    } else {
      context.editor->focus = on_transition ? DocumentEditor::Focus::condition : DocumentEditor::Focus::name;
    }
    drag_ = Drag::none;
  } else if (on_knob || ImGui::GetIO().KeyShift) {
    drag_ = Drag::connect;
  } else {
    drag_ = on_transition ? Drag::row : Drag::states;
  }
}

void Canvas::drag_box(PanelContext& context, bool release) const {
  const Scene& scene = view_->scene;
  const Box box{lowest(pressed_at_, mouse()), highest(pressed_at_, mouse())};
  fill_box(camera().to_screen(box), colour::selected & ~IM_COL32(0, 0, 0, 0xE0));
  stroke_box(camera().to_screen(box), colour::selected, 0, 1);
  if (!release) return;
  const bool adds =
      (command_held() || ImGui::GetIO().KeyShift) && context.selected.kind == Selection::Kind::state;
  Selections states = adds ? context.selection : Selections{};
  for (const Card& card : scene.cards) {
    const Selection state{Selection::Kind::state, card.state};
    // Not the frame that the drag began in.
    if (card.box.overlaps(box) && !scene.contains(card.state, pressed_.state) &&
        !(adds && context.is_selected(state)))
      states.push_back(state);
  }
  context.select(std::move(states));
}

void Canvas::explain(const PanelContext& context, const Hit& hit) const {
  const Card& card = view_->scene.card(hit.state);
  const Selection element = selection_of(view_->scene, hit);
  std::string tip;
  const auto add = [&](const std::string& line) { tip += (tip.empty() || line.empty() ? "" : "\n") + line; };
  const bool is_small = camera().zoom < readable_zoom * 0.8F;
  if (hit.row &&
      (is_small || card.rows[*hit.row].lines.back().ends_with("...") || !card.box.contains(mouse())))
    add(card.rows[*hit.row].text);
  if (!hit.row && card.title != context.tree[hit.state].state->name.text)
    add(context.tree[hit.state].state->name.text);
  if (element.kind == Selection::Kind::transition) add(context.comments.text_of(element));
  if (const Problem* problem = context.problem_in(element)) add(problem->message);
  tooltip(tip);
}

Command Canvas::show(PanelContext& context) {
  ImGui::BeginChild("canvas", {}, false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::InvisibleButton("surface", im(highest(room(), {1, 1})),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  if (!context.layer) {
    fill_box(item_box(), colour::canvas);
    write_advice(item_box(), context.editor != nullptr ? "No states. The plus above adds a layer for them."
                                                       : "No states.");
    ImGui::EndChild();
    return Command::none;
  }
  refresh(context);
  const Scene& scene = view_->scene;
  view_->camera.screen = item_box();
  aim(context);
  const bool hovered = ImGui::IsItemHovered();
  const Hit hit = hovered ? under_mouse() : Hit{.state = scene.layer()};
  if (ImGui::IsItemActivated()) press(context, hit);
  const bool release = drag_ != Drag::none && !ImGui::IsItemActive();
  if (drag_ != Drag::none) dragged_ = dragged_ || length(mouse() - pressed_at_) * camera().zoom > 5;
  navigate(hovered);
  pointer_ = hovered ? mouse() : ImGui::IsPopupOpen("menu") ? pressed_at_ : camera().centre;

  Painter painter{context, scene, camera()};
  if (drag_ == Drag::none && hit.solid) painter.hovered = hit;
  const Drag moving = dragged_ ? drag_ : Drag::none;
  if (moving == Drag::states) {
    const bool takes_all =
        pressed_.state != scene.layer() && context.is_selected({Selection::Kind::state, pressed_.state});
    painter.lifted = takes_all ? outermost(context.tree, context.selection) : std::vector{pressed_.state};
    std::erase_if(painter.lifted, [&](StateIndex state) { return !scene.has(state); });
    painter.offset = snapped(mouse() - pressed_at_);
  }
  painter.paint();

  StateIndex owner = 0;
  if (moving == Drag::states) drag_states(context, painter, release);
  if (moving == Drag::connect) drag_connection(context, painter, release);
  if (moving == Drag::row) drag_row(context, painter, release);
  if (moving == Drag::box) drag_box(context, release);
  const auto knob = hovered && moving == Drag::none ? knob_at(context, mouse(), owner) : std::nullopt;
  const bool on_knob = knob && length(*knob - mouse()) * camera().zoom <= knob_reach;
  if (knob) painter.knob(*knob, on_knob);
  if (on_knob) tooltip("Drag to a state for a transition");
  if (!on_knob && hit.solid) explain(context, hit);
  if (release && !dragged_) {
    const Selection clicked = selection_of(scene, pressed_);
    const bool opens_menu = context.editor != nullptr && ImGui::IsMouseReleased(ImGuiMouseButton_Right);
    if (!opens_menu || !context.is_selected(clicked)) context.click(clicked);
    if (opens_menu) ImGui::OpenPopup("menu");
  }
  if (release || pressed(ImGuiKey_Escape)) drag_ = Drag::none;

  Command command = Command::none;
  if (context.editor != nullptr) {
    accept_action(context, painter);
    // The menu is for the selection, which the click changes only at the end of the frame.
    if (!release) command = show_menu(context);
    if (scene.wires.empty() && scene.cards.size() <= few_cards)
      write_advice(camera().screen,
                   "Double-click to add a state. Drag from its + to another for a transition.");
  }
  ImGui::EndChild();
  return command;
}

}  // namespace flinch::ui
