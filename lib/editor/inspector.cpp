#include "flinch/ui/inspector.hpp"

#include "editor/panels/main_view.hpp"
#include "editor/panels/sidebar.hpp"
#include "editor/panels/timeline.hpp"
#include "editor/panels/why.hpp"
#include "editor/widgets/widgets.hpp"
#include "flinch/controller.hpp"

namespace flinch::ui {

struct Inspector::Parts {
  void show_panes() {
    const Point size = room();
    if (sidebar_width == 0) {
      sidebar_width = em(12.5F);
      why_width = em(14);
      bottom_height = size.y * 0.33F;
    }
    sidebar_width = std::min(sidebar_width, std::max(size.x * 0.5F, em(4)));
    why_width = std::min(why_width, std::max(size.x * 0.5F, em(4)));
    bottom_height = std::clamp(bottom_height, em(4), std::max(size.y * 0.7F, em(4)));

    pane("upper", {0, -bottom_height}, [&] {
      pane("sidebar", {sidebar_width, 0}, [&] { sidebar.show(context); });
      column_splitter("edge", sidebar_width, 1);
      pane("main", {}, [&] { main.show(context); });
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

  bool show(AnyController& controller, const RunRecorder& run) {
    if (std::exchange(definition, controller.definition()) != controller.definition()) {
      merged = merge_files(as_written(definition->model()));
      context.present(merged);
    }
    context.live.update(controller, run, *context.model, context.tree, context.revision);

    bool open = true;
    if (begin_panel(title, {em(56), em(38)}, &open)) show_panes();
    ImGui::End();
    context.end_frame();
    if (!open) detach();
    return open;
  }

  void detach() {
    context.live.detach();
    own_history.detach();
  }

  std::string title;
  std::optional<AnyDefinition> definition;
  MergedModel merged;
  RunRecorder own_history;
  PanelContext context;
  Sidebar sidebar;
  MainView main;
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
  parts_->own_history.attach(controller);
  return parts_->show(controller, parts_->own_history);
}

bool Inspector::show(AnyController& controller, History& history) {
  parts_->own_history.detach();
  history.attach(controller);
  return parts_->show(controller, *history.recorder_);
}

void Inspector::detach() { parts_->detach(); }

}  // namespace flinch::ui
