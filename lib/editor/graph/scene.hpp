#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "editor/editing/state_tree.hpp"
#include "editor/graph/geometry.hpp"

/// One layer as boxes and wires, with no drawing. A state is a card that lists what it does and its
/// transitions in order; wires carry no labels, so no text can land on other text.
namespace flinch::ui {

inline constexpr float title_height = 30;
inline constexpr float row_height = 20;
inline constexpr float text_margin = 12;
/// Of the dot before an initial state's title.
inline constexpr float marker_width = 14;
/// Between a frame and its children.
inline constexpr float frame_margin = 30;

/// The width of a row's text on the canvas. Titles are `title_scale` times as wide.
using Measure = std::function<float(std::string_view)>;
inline constexpr float title_scale = 1.13F;

struct Row {
  enum class Kind : std::uint8_t { action, effects, transition, otherwise };

  Kind kind = Kind::action;
  /// Among the state's actions or transitions.
  std::size_t index = 0;
  /// Both are cut to fit.
  std::string left{};
  std::string right{};
  std::optional<StateIndex> target{};

  [[nodiscard]] bool is_transition() const { return kind == Kind::transition || kind == Kind::otherwise; }
};

struct Card {
  StateIndex state = 0;
  StateIndex parent = 0;
  std::string title{};
  /// "parallel", "instant" or "any state".
  std::string tag{};
  bool initial = false;
  std::vector<Row> rows{};
  /// The title and rows.
  Box box{};
  /// The card and its children. A layer's is its card alone.
  Box frame{};
  /// Where a child at position (0, 0) stands.
  Point inside{};
  /// Where the automatic layout put it, if it did.
  std::optional<Point> automatic{};

  [[nodiscard]] Box title_box() const { return {box.min, {box.max.x, box.min.y + title_height}}; }
  [[nodiscard]] Box row_box(std::size_t row) const {
    const float top = box.min.y + title_height + row_height * static_cast<float>(row);
    return {{box.min.x, top}, {box.max.x, top + row_height}};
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

  /// The innermost state there, else the layer, looking through `ignored` and its descendants.
  [[nodiscard]] Hit state_at(Point point, std::optional<StateIndex> ignored = {}) const;
  /// The same, but a wire within `reach` counts as its row.
  [[nodiscard]] Hit hit(Point point, float reach) const;
};

/// No two cards overlap, whatever positions the model gives. States without one are placed automatically, and
/// stay where they were in `previous` while the tree keeps its shape.
[[nodiscard]] Scene build_scene(const StateTree& tree, StateIndex layer, const Measure& measure,
                                const Scene& previous = {});

}  // namespace flinch::ui
