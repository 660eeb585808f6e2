#pragma once

#include <cstdint>

#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

/// The declarations: the parameters with their live values, the decisions and the messages; and the
/// constants, each with a slider.
class Sidebar {
 public:
  /// With `has_palette`, that is one more tab.
  void show(PanelContext& context, bool has_palette = false);

 private:
  enum class Tab : std::uint8_t { parameters, constants, palette };

  Tab tab_ = Tab::parameters;
};

}  // namespace flinch::ui
