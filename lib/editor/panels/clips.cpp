#include "editor/panels/clips.hpp"

#include "editor/editing/names.hpp"
#include "editor/widgets/widgets.hpp"

namespace flinch::ui {
namespace {

/// None unless it is a clip, or a state that plays a blend.
Selection motion_of(const PanelContext& context, Selection element) {
  if (!exists(*context.model, context.tree, element)) return {};
  if (element.kind == Selection::Kind::clip || element.kind == Selection::Kind::event)
    return {Selection::Kind::clip, element.index};
  if (element.kind != Selection::Kind::state) return {};
  const model::Motion& play = context.tree[element.index].state->play;
  if (play.blend) return element;
  const model::Clip* clip = find_named(context.model->clips, play.clip.text);
  return clip != nullptr
             ? Selection{Selection::Kind::clip, static_cast<std::size_t>(clip - context.model->clips.data())}
             : Selection{};
}

void show_clip_adder(PanelContext& context) {
  if (heading("Clips", context.editor != nullptr ? "Add a clip" : nullptr)) ImGui::OpenPopup("add");
  ImGui::SetNextWindowSizeConstraints({}, {em(20), em(22)});
  if (!begin_popup("add")) return;
  const auto add = [&](const model::Clip& clip, DocumentEditor::Focus focus) {
    context.editor->queue([clip](Model& model) { return add_clip(model, clip); }, focus);
  };
  if (ImGui::Selectable("A new clip")) add({.name = "new_clip", .length = "1"}, DocumentEditor::Focus::name);
  std::size_t row = 0;
  for (const ClipSource& source : unused_clip_sources(context)) {
    const IdScope scope{row++};
    if (list_item(source.name, false, std::to_string(source.frames), em(12)))
      add(clip_for(source), DocumentEditor::Focus::none);
  }
  ImGui::EndPopup();
}

void show_motion_list(PanelContext& context) {
  show_clip_adder(context);
  for (std::size_t index = 0; index < context.model->clips.size(); ++index) {
    const IdScope scope{index};
    element_item(context, {Selection::Kind::clip, index});
  }
  const IdScope blends{"blends"};
  bool is_first = true;
  for (StateIndex state = 0; state < context.tree.size(); ++state) {
    if (!context.tree[state].state->play.blend) continue;
    if (std::exchange(is_first, false)) heading("Blends");
    const IdScope scope{state};
    element_item(context, {Selection::Kind::state, state},
                 context.tree[context.tree[state].parent].state->name.text);
  }
}

}  // namespace

std::vector<ClipSource> unused_clip_sources(const PanelContext& context) {
  if (!context.options->clip_sources) return {};
  std::vector<ClipSource> sources = context.options->clip_sources();
  std::erase_if(sources,
                [&](const ClipSource& source) { return has_name(context.model->clips, source.name); });
  return sources;
}

model::Clip clip_for(const ClipSource& source) {
  if (source.frames <= 1) return {.name = source.name, .length = "1"};
  return {.name = source.name,
          .frame_count = static_cast<std::uint32_t>(source.frames),
          .fps = "8",
          .loop = true};
}

void ClipsView::show(PanelContext& context) {
  Selection motion = motion_of(context, context.selected);
  if (motion == Selection{}) motion = motion_of(context, shown_);
  shown_ = motion != Selection{} ? motion : motion_of(context, {Selection::Kind::clip});
  pane("list", {std::min(room().x * 0.27F, em(12)), 0}, [&] { show_motion_list(context); });
  ImGui::SameLine();
  pane("motion", {}, [&] {
    if (shown_.kind == Selection::Kind::clip) return timeline_.show(context, shown_.index);
    if (shown_.kind == Selection::Kind::state)
      return blend_.show(context, context.tree.in(*context.model, shown_.index).play);
    hint("A clip is a sprite's frames or an animation, with its events. Add one, and let a state play it.");
  });
}

}  // namespace flinch::ui
