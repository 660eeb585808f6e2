#pragma once

#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

/// The recorded ticks, with a lane for each layer, parallel region, event, parameter and reaction. Click or
/// drag to pick a tick.
void show_timeline(PanelContext& context);

/// Buttons that move the picked tick, on the current line.
void show_timeline_buttons(PanelContext& context);

}  // namespace flinch::ui
