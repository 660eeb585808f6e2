#pragma once

#include <optional>

#include "editor/graph/geometry.hpp"
#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

/// The game's actions and decisions, to drag or double-click.
void show_palette(PanelContext& context);

struct TypeDrop {
  const TypeInfo* type = nullptr;
  bool released = false;
};

/// The type being dragged from the palette, if the mouse is over this part of the current window.
[[nodiscard]] std::optional<TypeDrop> type_over(const Box& area, const DocumentEditor& editor);

/// Adds an action to a state or a reaction. Adds a decision to the file, and to the condition of a transition
/// or reaction.
void use_type(DocumentEditor& editor, const TypeInfo& type, Selection element);

}  // namespace flinch::ui
