#pragma once

#include <optional>
#include <string_view>

#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

/// Why the selected reaction or transition, or those into and out of the selected state, fired or did not in
/// the tick on show. With none of these selected, it explains all that the tick tried.
void show_why(PanelContext& context);

/// A condition, wrapped at `width`, with each term green or red if there is an explanation.
void show_terms(std::string_view when, const Explanation* explanation, float width,
                ImU32 plain = colour::faint_text);

}  // namespace flinch::ui
