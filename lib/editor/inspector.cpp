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
      pane("sidebar", {sidebar_width, 0}, [&] { show_sidebar(context); });
      column_splitter("edge", sidebar_width, 1);
      pane("graph", {}, [&] {
        show_layer_tabs(context);
        ImGui::SameLine();
        if (button("Fit", "Show the whole layer")) canvas.fit();
        canvas.show(context);
      });
    });
    row_splitter("between", bottom_height, -1);
    pane("timeline", {-why_width, 0}, [&] {
      heading("Timeline");
      show_timeline_buttons(context);
      show_timeline(context);
    });
    column_splitter("edge", why_width, -1);
    pane("why", {}, [&] { show_why(context); });
  }

  std::string title;
  /// Keeps the model on show alive.
  std::optional<AnyDefinition> definition;
  PanelContext context;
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
  PanelContext& context = parts_->context;
  if (parts_->definition != controller.definition()) {
    parts_->definition = controller.definition();
    context.present(parts_->definition->model());
    parts_->canvas.fit();
  }
  context.live.update(&controller, *context.model, context.tree, context.revision);

  bool open = true;
  if (begin_panel(parts_->title, {em(56), em(38)}, &open)) parts_->show_panes();
  ImGui::End();
  context.end_frame();
  if (!open) detach();
  return open;
}

void Inspector::detach() { parts_->context.live.detach(); }

}  // namespace flinch::ui
