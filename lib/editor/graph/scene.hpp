#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/editing/states.hpp"
#include "editor/graph/geometry.hpp"

/// One layer as boxes and wires, with no drawing. A state is a card that lists what it does and its
/// transitions in order; wires carry no labels, so no text can land on other text.
namespace flinch::ui {

/// All cards are this wide, so that one which is edited grows only downwards.
inline constexpr float card_width = 220;
inline constexpr float title_height = 30;
inline constexpr float line_height = 20;
inline constexpr float text_margin = 12;
/// Of the dot before an initial state's title.
inline constexpr float marker_width = 14;
/// Between a frame and its children.
inline constexpr float frame_margin = 30;

/// The width of a row's text on the canvas. Titles are `title_scale` times as wide.
using Measure = std::function<float(std::string_view)>;
inline constexpr float title_scale = 1.13F;

struct Row {
  enum class Kind : std::uint8_t {
    comment,
    play,
    action,
    /// Effects, a lock and the like.
    note,
    transition,
    /// Beneath a transition: its flags, its fade and its effects.
    detail,
  };

  Kind kind = Kind::action;
  std::string text{};
  /// Beside its first line, and cut to fit.
  std::string right{};
  /// Among the state's transitions.
  std::size_t index = 0;
  Branch branch{};
  std::optional<StateIndex> target{};
  bool is_inherited = false;
  /// The text, wrapped. If it is very long, the last ends in dots.
  std::vector<std::string> lines{};
  /// From the top of its card.
  float top = 0;

  [[nodiscard]] bool is_transition() const { return kind >= Kind::transition; }
};

struct Card {
  StateIndex state = 0;
  StateIndex parent = 0;
  std::string title{};
  /// Such as "parallel", "any state" or "inherited".
  std::string tag{};
  bool initial = false;
  /// Which of the colours it has. That depends on its name alone.
  std::size_t hue = 0;
  std::vector<Row> rows{};
  /// The title and rows.
  Box box{};
  /// The card and its children. A layer's is its card alone.
  Box frame{};
  /// Where a child at position (0, 0) stands.
  Point inside{};

  [[nodiscard]] Box title_box() const { return {box.min, {box.max.x, box.min.y + title_height}}; }
  [[nodiscard]] Box row_box(std::size_t row) const {
    const float top = box.min.y + rows[row].top;
    return {{box.min.x, top}, {box.max.x, top + line_height * static_cast<float>(rows[row].lines.size())}};
  }
};

struct Wire {
  StateIndex source = 0;
  std::size_t row = 0;
  StateIndex target = 0;
  /// From the row's edge to the target's frame.
  std::vector<Point> points{};
};

/// What lies under a point.
struct Hit {
  StateIndex state = 0;
  std::optional<std::size_t> row{};
  /// On the card or on a wire, not just within the frame.
  bool solid = false;
};

struct Scene {
  /// The layer, then its states in tree order. Empty if there is no layer.
  std::vector<Card> cards{};
  std::vector<Wire> wires{};
  Box bounds{};

  [[nodiscard]] StateIndex layer() const { return cards.front().state; }
  [[nodiscard]] bool has(StateIndex state) const {
    return !cards.empty() && state >= layer() && state - layer() < cards.size();
  }
  [[nodiscard]] const Card& card(StateIndex state) const { return cards[state - layer()]; }
  [[nodiscard]] bool contains(StateIndex outer, StateIndex inner) const;

  /// The innermost state there, else the layer, looking through `ignored` and their descendants.
  [[nodiscard]] Hit state_at(Point point, const std::vector<StateIndex>& ignored = {}) const;
  /// The same, but a wire within `reach` counts as its row.
  [[nodiscard]] Hit hit(Point point, float reach) const;
};

/// What a card says of its state beyond the state's own keys.
struct CardNotes {
  std::string comment{};
  bool has_overrides = false;
};

/// How a layer's states become cards.
struct CardWriter {
  Measure measure;
  std::function<CardNotes(StateIndex)> notes{};
};

class Placements;

/// `placements` keeps the cards where they were last time. Wires that `previous` has are kept where they
/// still fit.
[[nodiscard]] Scene build_scene(const StateTree& tree, StateIndex layer, const CardWriter& writer,
                                Placements& placements, const Scene& previous = {});

}  // namespace flinch::ui
