#pragma once

#include <optional>
#include <vector>

#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

/// The reactions in the order that they run: each with its group, its condition and what it does, lit while
/// it runs. Drag one to reorder it.
class ReactionList {
 public:
  void show(PanelContext& context);

 private:
  void show_row(PanelContext& context, std::size_t index);
  void handle_row(PanelContext& context, std::size_t index, const Box& row);

  /// As last drawn, so that a row out of sight can be skipped.
  std::vector<float> heights_;
  std::optional<std::size_t> dragged_;
};

}  // namespace flinch::ui
