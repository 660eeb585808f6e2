#pragma once

#include <cstdint>
#include <optional>

#include "editor/editing/document_editor.hpp"
#include "editor/editing/selection.hpp"
#include "editor/editing/state_tree.hpp"
#include "editor/live/live_view.hpp"

namespace flinch::ui {

class Player;

/// What the panels of one window share.
struct PanelContext {
  /// Call it whenever the model has changed or moved.
  void present(const Model& shown);

  /// Takes effect in `end_frame`, so that a field being left is still drawn, and can hand in its text.
  /// With `scroll`, the canvas brings it into view.
  void select(Selection element, bool scroll = false);
  void end_frame();

  /// The document, or in an inspector what the controller was compiled from.
  const Model* model = nullptr;
  StateTree tree;
  /// Counts the calls of `present`.
  std::uint64_t revision = 0;

  Selection selected;
  /// The layer on the canvas, if there is one.
  std::optional<StateIndex> layer;
  bool reveal = false;

  LiveView live;
  /// Null in an inspector.
  DocumentEditor* editor = nullptr;
  /// Null unless the editor plays the definition itself.
  Player* player = nullptr;

 private:
  std::optional<Selection> next_;
  std::size_t layer_rank_ = 0;
};

/// Such as `Body/Idle`, or `Idle to Run`.
[[nodiscard]] std::string describe(const PanelContext& context, Selection element);

}  // namespace flinch::ui
