#include "editor/panels/editor_window.hpp"
#include "editor/panels/palette.hpp"
#include "editor/panels/timeline.hpp"
#include "editor/panels/why.hpp"

namespace flinch::ui {
namespace {

/// One pane above another of `height`.
template <class Upper, class Lower>
void stacked(float& height, const Upper& upper, const Lower& lower) {
  height = std::min(height, std::max(room().y * 0.8F, em(4)));
  pane("upper", {0, -height}, upper);
  row_splitter("between", height, -1);
  pane("lower", {}, lower);
}

/// Two panes side by side. `width` is that of the left one if `direction` is 1, and of the right one if it is
/// -1.
template <class Left, class Right>
void beside(float& width, float direction, const Left& left, const Right& right) {
  width = std::min(width, std::max(room().x * 0.75F, em(4)));
  pane("left", {width * direction, 0}, left);
  column_splitter("edge", width, direction);
  pane("right", {}, right);
}

}  // namespace

void EditorWindow::show_lower_pane(FilePanels& panels) {
  const Problems& problems = panels.context.editor->problems;
  const std::string count =
      problems.empty() ? "No problems"
                       : std::to_string(problems.size()) + (problems.size() == 1 ? " problem" : " problems");
  const auto show_tab = [&](LowerTab which, std::string_view name, ImU32 ink) {
    const IdScope scope{static_cast<std::size_t>(which)};
    if (which != LowerTab::timeline) ImGui::SameLine(0, 2);
    if (!tab(name, lower_tab_ == which, ink)) return;
    lower_tab_ = which;
    if (which == LowerTab::find) panels.find.focus();
  };
  const ImU32 plain = ImGui::GetColorU32(ImGuiCol_Text);
  show_tab(LowerTab::timeline, "Timeline", plain);
  show_tab(LowerTab::problems, count, problems.empty() ? plain : colour::of(problems.front().severity));
  show_tab(LowerTab::find, "Find", plain);
  if (lower_tab_ == LowerTab::problems) return show_problems(panels.context);
  if (lower_tab_ == LowerTab::find) return panels.find.show(panels.context);
  show_timeline_buttons(panels.context);
  show_timeline(panels.context);
}

void EditorWindow::size_panes(Shape shape) {
  const Point size = room();
  if (shape == shape_ && (shape != Shape::with_game || size == sized_for_)) return;
  shape_ = shape;
  sized_for_ = size;
  const bool wide = shape == Shape::wide;
  left_width_ = em(wide ? 13.5F : 15.2F);
  right_width_ = em(wide ? 19 : 18.5F);
  palette_height_ = std::min(em(12), size.y * 0.27F);
  game_width_ = std::round(ImGui::GetWindowWidth() / 2);
  // The game gets a wide screen's shape, and a line beneath it.
  const float game_height = game_width_ * 9 / 16 + ImGui::GetFrameHeightWithSpacing();
  lower_height_ = wide                     ? em(13)
                  : shape == Shape::narrow ? size.y / 2
                                           : std::max(size.y - game_height, size.y * 0.35F);
  why_size_ = wide ? size.y * 0.28F : shape == Shape::narrow ? size.y * 0.2F : em(16);
}

void EditorWindow::show_panes(FilePanels& panels) {
  PanelContext& context = panels.context;
  Document& document = context.editor->document;
  size_panes(options_.show_game ? Shape::with_game : room().x < em(68) ? Shape::narrow : Shape::wide);
  const auto raw_text = [&] { panels.raw_text.show(document); };
  if (document.raw())
    return shape_ == Shape::with_game ? beside(game_width_, 1, options_.show_game, raw_text) : raw_text();

  const auto main = [&] { ask_for(panels.main.show(context)); };
  const auto lower = [&] { show_lower_pane(panels); };
  const auto why = [&] { show_why(context); };
  const auto form = [&] { panels.properties.show(); };
  const auto sidebar = [&] { sidebar_.show(context, shape_ != Shape::wide); };
  const auto palette = [&] {
    heading("Palette");
    pane("types", {}, [&] { show_palette(context); });
  };
  if (shape_ == Shape::wide) {
    const auto middle = [&] { stacked(lower_height_, main, lower); };
    const auto right = [&] { stacked(why_size_, form, why); };
    beside(
        left_width_, 1, [&] { stacked(palette_height_, sidebar, palette); },
        [&] { beside(right_width_, -1, middle, right); });
    return;
  }
  const auto top = [&] {
    shape_ == Shape::with_game ? beside(game_width_, 1, options_.show_game, main) : main();
  };
  const auto ticks = [&] {
    shape_ == Shape::with_game ? beside(why_size_, -1, lower, why) : stacked(why_size_, lower, why);
  };
  stacked(lower_height_, top,
          [&] { beside(left_width_, 1, sidebar, [&] { beside(right_width_, -1, ticks, form); }); });
}

}  // namespace flinch::ui
