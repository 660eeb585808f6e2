#include "flinch/ui/inspector.hpp"

#include "editor/panels/canvas.hpp"
#include "editor/panels/sidebar.hpp"
#include "editor/panels/timeline.hpp"
#include "editor/panels/why.hpp"
#include "editor/panels/widgets.hpp"
#include "flinch/controller.hpp"

namespace flinch::ui {

struct Inspector::Parts {
  void show_panes() {
    const ImVec2 room = ImGui::GetContentRegionAvail();
    if (sidebar_width == 0) {
      sidebar_width = em(11.5F);
      why_width = em(14);
      bottom_height = room.y * 0.33F;
    }
    sidebar_width = std::min(sidebar_width, std::max(room.x * 0.5F, em(4)));
    why_width = std::min(why_width, std::max(room.x * 0.5F, em(4)));
    bottom_height = std::clamp(bottom_height, em(4), std::max(room.y * 0.7F, em(4)));

    pane("upper", {0, -bottom_height}, [&] {
      pane("sidebar", {sidebar_width, 0}, [&] { show_sidebar(desk); });
      column_splitter("edge", sidebar_width, 1);
      pane("graph", {}, [&] {
        show_layer_tabs(desk);
        ImGui::SameLine();
        if (button("Fit", "Show the whole layer")) canvas.fit();
        canvas.show(desk);
      });
    });
    row_splitter("between", bottom_height, -1);
    pane("timeline", {-why_width, 0}, [&] {
      heading("Timeline");
      show_timeline_buttons(desk);
      show_timeline(desk);
    });
    column_splitter("edge", why_width, -1);
    pane("why", {}, [&] { show_why(desk); });
  }

  std::string title;
  /// Keeps the desk's model alive.
  std::optional<AnyDefinition> definition;
  Desk desk;
  Canvas canvas;
  float sidebar_width = 0;
  float why_width = 0;
  float bottom_height = 0;
};

Inspector::Inspector(std::string title) : parts_(std::make_unique<Parts>()) {
  parts_->title = std::move(title);
}
Inspector::Inspector(Inspector&&) noexcept = default;
Inspector& Inspector::operator=(Inspector&&) noexcept = default;
Inspector::~Inspector() = default;

bool Inspector::show(AnyController& controller) {
  Desk& desk = parts_->desk;
  if (parts_->definition != controller.definition()) {
    parts_->definition = controller.definition();
    desk.present(parts_->definition->model());
    parts_->canvas.fit();
  }
  desk.probe.update(&controller, *desk.model, desk.outline, desk.revision);

  bool open = true;
  if (begin_panel(parts_->title, {em(56), em(38)}, &open)) parts_->show_panes();
  ImGui::End();
  desk.end_frame();
  if (!open) detach();
  return open;
}

void Inspector::detach() { parts_->desk.probe.detach(); }

}  // namespace flinch::ui
