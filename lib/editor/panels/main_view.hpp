#pragma once

#include "editor/panels/canvas.hpp"
#include "editor/panels/clips.hpp"
#include "editor/panels/reactions.hpp"

namespace flinch::ui {

/// A tab for each layer, one for the reactions and one for the clips, above whichever is chosen.
struct MainView {
  /// Gives what was asked for in it.
  Command show(PanelContext& context);

  Canvas canvas{};
  ReactionList reactions{};
  ClipsView clips{};
};

}  // namespace flinch::ui
