#include "editor/panels/painter.hpp"

#include <cfloat>

namespace flinch::ui {
namespace {

constexpr float text_size = 16;
constexpr float rounding = 7;

}  // namespace

float canvas_text_width(std::string_view text) {
  if (text.empty()) return 0;
  return ImGui::GetFont()->CalcTextSizeA(text_size, FLT_MAX, 0, text.data(), text.data() + text.size()).x;
}

Painter::Painter(const PanelContext& context, const Scene& scene, const Camera& camera)
    : context_(context), scene_(scene), camera_(camera), list_(*ImGui::GetWindowDrawList()) {}

bool Painter::is_lifted(StateIndex state) const {
  return std::ranges::any_of(lifted, [&](StateIndex top) {
    return top == state || (top != scene_.layer() && scene_.contains(top, state));
  });
}

Point Painter::shift(StateIndex state) const { return is_lifted(state) ? offset : Point{}; }

bool Painter::is_visible(const Box& box) const {
  return camera_.to_screen(box.grown(grid)).overlaps(camera_.screen);
}

bool Painter::is_picked(StateIndex state, const Row& row) const {
  return row.is_transition() && context_.is_selected({Selection::Kind::transition, state, row.index});
}

bool Painter::is_lit(StateIndex state, const Row& row) const {
  return row.kind == Row::Kind::transition && context_.live.fired_last(state, row.index, row.branch);
}

ImU32 Painter::accent(StateIndex state) const {
  return colour::hue(state == scene_.layer() ? 0 : scene_.card(state).hue);
}

void Painter::fill(const Box& box, ImU32 ink, ImDrawFlags corners) const {
  const Box on_screen = camera_.to_screen(box);
  list_.AddRectFilled(im(on_screen.min), im(on_screen.max), ink, rounding * camera_.zoom, corners);
}

void Painter::stroke(const Box& box, ImU32 ink) const {
  stroke_box(camera_.to_screen(box).grown(3), ink, rounding * camera_.zoom + 3, 2);
}

void Painter::write(Point at, ImU32 ink, std::string_view text, float scale) const {
  const float size = text_size * scale * camera_.zoom;
  if (text.empty() || size < 4) return;
  const Point corner = camera_.to_screen(at - Point{0, text_size * scale / 2});
  list_.AddText(ImGui::GetFont(), size, im(corner), ink, text.data(), text.data() + text.size());
}

void Painter::arrow(const std::vector<Point>& points, ImU32 ink, float thickness) const {
  const auto towards = [](Point from, Point to, float distance) {
    return from + (to - from) * (distance / std::max(length(to - from), 0.01F));
  };
  const float head = std::max(9 * camera_.zoom, 4.F) + thickness / 2;
  const Point tip = camera_.to_screen(points.back());
  const Point base = towards(tip, camera_.to_screen(points[points.size() - 2]), head);
  list_.PathLineTo(im(camera_.to_screen(points.front())));
  for (std::size_t index = 1; index + 1 < points.size(); ++index) {
    const Point before = camera_.to_screen(points[index - 1]);
    const Point corner = camera_.to_screen(points[index]);
    const Point after = camera_.to_screen(points[index + 1]);
    const float radius =
        std::min({9 * camera_.zoom, length(corner - before) * 0.45F, length(after - corner) * 0.45F});
    list_.PathLineTo(im(towards(corner, before, radius)));
    if (radius >= 1) list_.PathBezierQuadraticCurveTo(im(corner), im(towards(corner, after, radius)), 5);
  }
  list_.PathLineTo(im(base));
  stroke_path(ink, std::max(thickness * std::sqrt(camera_.zoom), 1.F));
  const Point wing = Point{base.y - tip.y, tip.x - base.x} * 0.5F;
  list_.AddTriangleFilled(im(tip), im(base + wing), im(base - wing), ink);
}

void Painter::knob(Point centre, bool lit) const {
  const Point at = camera_.to_screen(centre);
  list_.AddCircleFilled(im(at), 8, lit ? colour::text : colour::selected);
  list_.AddRectFilled(im(at - Point{4, 1}), im(at + Point{4, 1}), colour::canvas);
  list_.AddRectFilled(im(at - Point{1, 4}), im(at + Point{1, 4}), colour::canvas);
}

void Painter::paint_grid() const {
  const Box& screen = camera_.screen;
  list_.AddRectFilled(im(screen.min), im(screen.max), colour::canvas);
  float pitch = 4 * grid * camera_.zoom;
  while (pitch < 24) pitch *= 2;
  const Point origin = camera_.to_screen(Point{}) - screen.min;
  const Point first = screen.min + Point{std::fmod(origin.x, pitch), std::fmod(origin.y, pitch)};
  for (float line = 0; line * pitch < std::max(screen.size().x, screen.size().y) + pitch; ++line) {
    const Point at{std::round(first.x + line * pitch), std::round(first.y + line * pitch)};
    list_.AddRectFilled({at.x, screen.min.y}, {at.x + 1, screen.max.y}, colour::grid_line);
    list_.AddRectFilled({screen.min.x, at.y}, {screen.max.x, at.y + 1}, colour::grid_line);
  }
}

void Painter::paint_frame(const Card& card) const {
  const Box frame = card.frame.moved(shift(card.state));
  if (card.frame == card.box || !is_visible(frame)) return;
  const bool active = context_.live.is_active(card.state);
  const ImU32 edge =
      colour::mix(colour::canvas, active ? colour::active : accent(card.state), active ? 0.55F : 0.32F);
  const bool top = card.parent == scene_.layer();
  fill(frame.grown(1 / camera_.zoom), edge);
  fill(frame, colour::mix(colour::canvas, accent(card.state), top ? 0.045F : 0.09F));
}

void Painter::paint_wires() const {
  // Wires share runs, so the ones that matter go on top.
  enum Emphasis : std::uint8_t { plain, related, lit, picked };
  const bool state_selected =
      context_.selected.kind == Selection::Kind::state && context_.selected.index != scene_.layer();
  std::vector<std::pair<Emphasis, const Wire*>> order;
  for (const Wire& wire : scene_.wires) {
    Box span{wire.points.front(), wire.points.front()};
    for (const Point corner : wire.points) span = span.joined({corner, corner});
    if (lifted.empty() && !is_visible(span)) continue;
    const Row& row = scene_.card(wire.source).rows[wire.row];
    const auto touches = [&](StateIndex state) { return wire.source == state || wire.target == state; };
    Emphasis emphasis = state_selected && touches(context_.selected.index) ? related : plain;
    if (is_lit(wire.source, row)) emphasis = lit;
    if (is_picked(wire.source, row) || (hovered && hovered->state == wire.source && hovered->row == wire.row))
      emphasis = picked;
    order.emplace_back(emphasis, &wire);
  }
  std::sort(order.begin(), order.end());
  for (const auto& [emphasis, wire] : order) {
    const ImU32 hue = accent(wire->target);
    const std::array inks{colour::mix(colour::canvas, hue, state_selected ? 0.42F : 0.7F), hue,
                          colour::active, colour::text};
    const Point from = shift(wire->source);
    const Point to = shift(wire->target);
    std::vector<Point> points = wire->points;
    for (Point& point : points) point = point + from;
    if (from != to) points = {points.front(), wire->points.back() + to};
    arrow(points, inks[emphasis], emphasis == plain ? 1.6F : 2.4F);
    list_.AddCircleFilled(im(camera_.to_screen(points.front())), 4 * camera_.zoom, inks[emphasis]);
  }
}

void Painter::paint_title(const Card& card, const Box& box, bool active) const {
  const ImU32 ground = active ? colour::active : colour::mix(colour::card, accent(card.state), 0.36F);
  const ImU32 ink = active ? colour::canvas : colour::text;
  if (!camera_.shows_rows()) {
    fill(box, ground);
    const float width = canvas_text_width(card.title);
    const float scale =
        std::min({1 / camera_.zoom, (box.size().x - grid) / std::max(width, 1.F), box.size().y / text_size});
    write(box.centre() - Point{width * scale / 2, 0}, ink, card.title, scale);
    return;
  }
  const Box title{box.min, {box.max.x, box.min.y + title_height}};
  fill(title, ground, card.rows.empty() ? 0 : ImDrawFlags_RoundCornersTop);
  Point at{title.min.x + text_margin, title.centre().y};
  if (card.initial) {
    list_.AddCircleFilled(im(camera_.to_screen(at + Point{3, 0})), 3.6F * camera_.zoom, ink);
    at.x += marker_width;
  }
  write(at, ink, card.title, title_scale);
  write({title.max.x - text_margin - canvas_text_width(card.tag), at.y}, colour::mix(ground, ink, 0.65F),
        card.tag);
}

void Painter::paint_row(const Card& card, std::size_t index, bool active) const {
  const Row& row = card.rows[index];
  const Box box = card.row_box(index).moved(shift(card.state));
  const bool lit = is_lit(card.state, row);
  if (is_picked(card.state, row)) {
    fill(box, colour::mix(colour::card, colour::selected, 0.35F), ImDrawFlags_RoundCornersNone);
  } else if (lit || (hovered && hovered->state == card.state && hovered->row == index)) {
    fill(box, colour::mix(colour::card, lit ? colour::active : colour::text, 0.14F),
         ImDrawFlags_RoundCornersNone);
  }

  const Point left{box.min.x + text_margin, box.min.y + line_height / 2};
  const Point right{box.max.x - text_margin - canvas_text_width(row.right), left.y};
  const bool is_guard = row.kind == Row::Kind::transition;
  const Problem* problem =
      is_guard ? context_.problem_in({Selection::Kind::transition, card.state, row.index}) : nullptr;
  constexpr std::array inks{colour::comment,    colour::clip,      colour::text,
                            colour::faint_text, colour::soft_text, colour::faint_text};
  ImU32 ink = is_guard && active ? colour::text : inks[static_cast<std::size_t>(row.kind)];
  if (row.is_inherited && !active) ink = colour::faint_text;
  if (lit) ink = colour::active;
  if (problem != nullptr) {
    ink = colour::of(problem->severity);
    fill({box.min + Point{2, 2}, {box.min.x + 5, box.max.y - 2}}, ink);
  }
  Point at = left;
  for (const std::string& line : row.lines) {
    write(at, ink, line);
    at.y += line_height;
  }
  if (is_guard && index > 0 && row.branch == Branch{}) {
    fill({box.min + Point{6, 0}, {box.max.x - 6, box.min.y + 1 / camera_.zoom}},
         colour::mix(colour::card, colour::edge, 0.6F), ImDrawFlags_RoundCornersNone);
  }
  const ImU32 hue = row.target ? accent(*row.target) : colour::soft_text;
  write(right, hue, row.right);
  if (row.right.empty()) return;
  const auto near = [&](float x, float y) {
    return im(camera_.to_screen(right) + Point{x, y} * camera_.zoom);
  };
  list_.AddTriangleFilled(near(-11, -3), near(-5, 0.5F), near(-11, 4), hue);
}

void Painter::paint_card(const Card& card) const {
  const Box box = card.box.moved(shift(card.state));
  const Box frame = card.frame.moved(shift(card.state));
  if (!is_visible(frame)) return;
  const bool active = context_.live.is_active(card.state) && card.state != scene_.layer();
  fill(box.grown(1 / camera_.zoom),
       active ? colour::active : colour::mix(colour::card, accent(card.state), 0.36F));
  fill(box, colour::card);
  paint_title(card, box, active);
  for (std::size_t row = 0; row < card.rows.size() && camera_.shows_rows(); ++row)
    paint_row(card, row, active);

  const Selection state{Selection::Kind::state, card.state};
  if (context_.is_selected(state)) stroke(frame, colour::selected);
  if (const Problem* problem = context_.problem_in(state)) {
    const Point at = camera_.to_screen(Point{box.max.x - 2, box.min.y + 1});
    list_.AddCircleFilled(im(at), camera_.shows_rows() ? 7 : 3, colour::of(problem->severity));
    if (!camera_.shows_rows()) return;
    list_.AddRectFilled(im(at + Point{-1, -4}), im(at + Point{1, 1}), colour::canvas);
    list_.AddRectFilled(im(at + Point{-1, 2}), im(at + Point{1, 4}), colour::canvas);
  }
}

void Painter::paint() const {
  paint_grid();
  const auto paint_all = [&](void (Painter::*part)(const Card&) const, bool in_the_air) {
    for (const Card& card : scene_.cards) {
      if (is_lifted(card.state) == in_the_air) (this->*part)(card);
    }
  };
  paint_all(&Painter::paint_frame, false);
  paint_all(&Painter::paint_frame, true);
  paint_wires();
  paint_all(&Painter::paint_card, false);
  paint_all(&Painter::paint_card, true);
}

}  // namespace flinch::ui
