#include "editor/panels/canvas.hpp"

#include "editor/editing/states.hpp"
#include "editor/panels/painter.hpp"
#include "editor/panels/widgets.hpp"

namespace flinch::ui {
namespace {

constexpr float wire_reach = 6;
constexpr float knob_reach = 11;
constexpr std::size_t few_cards = 6;

Selection selection_of(const Scene& scene, const Hit& hit) {
  const Row* row = hit.row ? &scene.card(hit.state).rows[*hit.row] : nullptr;
  if (row != nullptr && row->is_transition()) return {Selection::Kind::transition, hit.state, row->index};
  return hit.solid || hit.state != scene.layer() ? Selection{Selection::Kind::state, hit.state} : Selection{};
}

void write_advice(const Box& screen, std::string_view advice) {
  draw_text({std::round(screen.centre().x - width_of(advice) / 2), screen.max.y - em(2)}, colour::faint_text,
            advice);
}

}  // namespace

Point Canvas::mouse() const { return camera_.to_canvas(point(ImGui::GetIO().MousePos)); }

Hit Canvas::under_mouse() const {
  Hit hit = scene_.hit(mouse(), wire_reach / camera_.zoom);
  if (!camera_.shows_rows() && scene_.card(hit.state).box.contains(mouse())) hit.row.reset();
  return hit;
}

void Canvas::refresh(PanelContext& context) {
  const float font_width = canvas_text_width("flinch");
  const bool same_layer =
      context.layer && !scene_.cards.empty() && context.tree[*context.layer].rank == layer_rank_;
  if (revision_ != context.revision || font_width != font_width_ || (context.layer && !same_layer)) {
    if (!same_layer || std::exchange(arranging_, false)) {
      scene_ = {};
      fitting_ = true;
    }
    const std::size_t cards = scene_.cards.size();
    scene_ = context.layer ? build_scene(context.tree, *context.layer, canvas_text_width, scene_) : Scene{};
    revision_ = context.revision;
    font_width_ = font_width;
    if (context.layer) layer_rank_ = context.tree[*context.layer].rank;
    const bool gone = cards != scene_.cards.size() || !scene_.has(pressed_.state) ||
                      (pressed_.row && *pressed_.row >= scene_.card(pressed_.state).rows.size());
    if (gone) {
      drag_ = Drag::none;
      pressed_ = {.state = context.layer.value_or(0)};
    }
  }

  // An empty layer's card goes to the top left, to leave room for its states.
  if (fitting_)
    camera_.fit(scene_.cards.size() > 1
                    ? scene_.bounds
                    : Box{scene_.bounds.min, scene_.bounds.min + camera_.screen.size() * 0.9F});
  if (std::exchange(context.reveal, false) && context.selected.is_on_canvas() &&
      scene_.has(context.selected.index)) {
    const Box box = scene_.card(context.selected.index).box;
    if (camera_.screen.joined(camera_.to_screen(box)) != camera_.screen) camera_.centre = box.centre();
  }
}

void Canvas::navigate(bool hovered) {
  const ImGuiIO& io = ImGui::GetIO();
  if (hovered && io.MouseWheel != 0) {
    camera_.zoom_by(std::pow(1.15F, io.MouseWheel), point(io.MousePos));
    fitting_ = false;
  }
  if (drag_ == Drag::pan && dragged_) {
    camera_.centre = camera_.centre + pressed_at_ - mouse();
    fitting_ = false;
  }
}

std::optional<Point> Canvas::knob_at(const PanelContext& context, Point at, StateIndex& owner) const {
  if (context.editor == nullptr) return {};
  for (std::size_t index = scene_.cards.size(); index-- > 0;) {
    const Card& card = scene_.cards[index];
    if (!card.box.grown(knob_reach / camera_.zoom).contains(at)) continue;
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
  if (context.editor == nullptr || !ImGui::IsMouseClicked(ImGuiMouseButton_Left)) return;

  StateIndex owner = 0;
  const auto knob = knob_at(context, pressed_at_, owner);
  const bool on_knob = knob && length(*knob - pressed_at_) * camera_.zoom <= knob_reach;
  if (on_knob) pressed_ = {.state = owner, .solid = true};
  if (!pressed_.solid) {
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) add_state(context, hit.state, pressed_at_);
    return;
  }
  const bool on_transition = selection_of(scene_, pressed_).kind == Selection::Kind::transition;
  if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) {
    context.editor->focus = on_transition ? DocumentEditor::Focus::condition : DocumentEditor::Focus::name;
    drag_ = Drag::none;
  } else if (on_knob || ImGui::GetIO().KeyShift) {
    drag_ = Drag::connect;
  } else if (on_transition) {
    drag_ = Drag::row;
  } else if (pressed_.state != scene_.layer()) {
    drag_ = Drag::state;
  }
}

void Canvas::show(PanelContext& context) {
  ImGui::BeginChild("canvas", {}, false, ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
  ImGui::InvisibleButton("surface", im(highest(point(ImGui::GetContentRegionAvail()), {1, 1})),
                         ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                             ImGuiButtonFlags_MouseButtonMiddle);
  camera_.screen = item_box();
  const bool hovered = ImGui::IsItemHovered();
  refresh(context);
  Painter painter{context, scene_, camera_};
  if (scene_.cards.empty()) {
    painter.paint();
    write_advice(camera_.screen, context.editor != nullptr
                                     ? "No states. The plus above adds a layer for them."
                                     : "No states.");
    ImGui::EndChild();
    return;
  }

  const Hit hit = hovered ? under_mouse() : Hit{.state = scene_.layer()};
  if (ImGui::IsItemActivated()) press(context, hit);
  const bool release = drag_ != Drag::none && !ImGui::IsItemActive();
  if (drag_ != Drag::none) dragged_ = dragged_ || length(mouse() - pressed_at_) * camera_.zoom > 5;
  navigate(hovered);

  if (drag_ == Drag::none && hit.solid) painter.hovered = hit;
  if (drag_ == Drag::state && dragged_) {
    painter.lifted = pressed_.state;
    painter.offset = snapped(mouse() - pressed_at_);
  }
  painter.paint();

  StateIndex owner = 0;
  if (dragged_ && drag_ == Drag::state) {
    drag_state(context, painter, release);
  } else if (dragged_ && drag_ == Drag::connect) {
    drag_connection(context, painter, release);
  } else if (dragged_ && drag_ == Drag::row) {
    drag_row(context, painter, release);
  } else if (const auto knob = hovered ? knob_at(context, mouse(), owner) : std::nullopt) {
    const bool near = length(*knob - mouse()) * camera_.zoom <= knob_reach;
    painter.knob(*knob, near);
    if (near) tooltip("Drag to a state for a transition");
  }
  if (release && !dragged_) {
    context.select(selection_of(scene_, pressed_));
    if (context.editor != nullptr && ImGui::IsMouseReleased(ImGuiMouseButton_Right)) ImGui::OpenPopup("menu");
  }
  if (release || pressed(ImGuiKey_Escape)) drag_ = Drag::none;

  if (context.editor != nullptr) {
    accept_action(context, painter);
    // The menu is for the selection, which the click changes only at the end of the frame.
    if (!release) show_menu(context);
    if (scene_.wires.empty() && scene_.cards.size() <= few_cards) {
      write_advice(camera_.screen,
                   "Double-click to add a state. Drag from its + to another for a transition.");
    }
  }
  ImGui::EndChild();
}

void show_layer_tabs(PanelContext& context) {
  const std::vector<StateIndex> layers = context.tree.layers();
  const auto name_of = [&](StateIndex layer) -> const std::string& {
    return context.tree[layer].state->name.text;
  };
  float needed = em(2);
  for (const StateIndex layer : layers) needed += width_of(name_of(layer)) + em(1.5F);

  const std::string count = "   (one of " + std::to_string(layers.size()) + " layers)";
  ImGui::BeginGroup();
  const bool tabs = needed <= ImGui::GetContentRegionAvail().x;
  if (!tabs) ImGui::SetNextItemWidth(std::min(em(22), ImGui::GetContentRegionAvail().x - em(2)));
  if (tabs || begin_choice("##layers", context.layer ? name_of(*context.layer) + count : "")) {
    for (const StateIndex layer : layers) {
      const IdScope scope{layer};
      const bool shown = layer == context.layer;
      const bool clicked = tabs ? tab(name_of(layer), shown) : list_item(name_of(layer), shown);
      if (tabs) ImGui::SameLine(0, em(0.25F));
      if (clicked) context.select({Selection::Kind::state, layer});
    }
    if (!tabs) ImGui::EndCombo();
  }
  if (!tabs) ImGui::SameLine(0, em(0.25F));
  if (context.editor != nullptr && icon_button(Icon::plus, "Add a layer")) {
    context.editor->queue(
        [](Model& model) {
          return Selection{Selection::Kind::state, add_layer(model)};
        },
        DocumentEditor::Focus::name);
  }
  ImGui::EndGroup();
}

}  // namespace flinch::ui
