#include "base/spelling.hpp"
#include "editor/editing/names.hpp"
#include "editor/editing/summary.hpp"
#include "editor/forms/forms.hpp"
#include "editor/live/previews.hpp"
#include "editor/panels/clips.hpp"
#include "editor/widgets/values.hpp"
#include "flinch/limits.hpp"

namespace flinch::ui {
namespace {

using model::Blend;

std::size_t dimensions_of(Blend blend) { return blend == Blend::direct ? 0 : blend == Blend::linear ? 1 : 2; }

/// Gives a point what its kind of blend needs, at a place of its own.
void fit_point(model::BlendPoint& point, Blend blend, std::size_t rank) {
  if (point.at.size() != dimensions_of(blend)) {
    // Round a square, ring after ring.
    constexpr std::array<std::array<int, 2>, 8> ring{
        {{0, 1}, {1, 0}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, -1}, {-1, 1}}};
    const int radius = static_cast<int>((rank + ring.size() - 1) / ring.size());
    point.at.clear();
    for (std::size_t axis = 0; axis < dimensions_of(blend); ++axis) {
      point.at.emplace_back(std::to_string(
          blend == Blend::linear ? static_cast<int>(rank)
                                 : radius * ring[(rank + ring.size() - 1) % ring.size()][axis]));
    }
  }
  if (blend != Blend::direct) point.weight = {};
  if (blend == Blend::direct && point.weight.empty()) point.weight = rank == 0 ? "1" : "0";
}

void make_blend(model::Motion& motion, Blend blend) {
  if (!motion.blend && !motion.clip.empty())
    motion.points.push_back({.play = {.clip = std::exchange(motion.clip, {})}});
  motion.blend = blend;
  motion.by.resize(dimensions_of(blend), "0");
  motion.normalize = motion.normalize && blend == Blend::direct;
  for (std::size_t rank = 0; rank < motion.points.size(); ++rank) fit_point(motion.points[rank], blend, rank);
}

void choose_motion(Form& form, model::Motion& motion, bool may_be_empty) {
  const std::string current = motion.blend     ? std::string{blend_name(*motion.blend)} + " blend"
                              : motion.empty() ? "nothing"
                                               : motion.clip.text;
  if (!begin_choice("##motion", current)) return;
  Model& model = *form.context.model;
  std::size_t row = 0;
  const auto offer = [&](const std::string& name, const char* note) {
    const IdScope scope{row++};
    if (!list_item(name, name == current, note)) return false;
    form.editor().changed(&motion);
    return true;
  };
  if (may_be_empty && offer("nothing", "")) motion = {};
  for (const model::Clip& clip : model.clips) {
    if (offer(clip.name.text, "")) motion = {.clip = clip.name.text};
  }
  for (const Blend blend :
       {Blend::linear, Blend::cartesian, Blend::polar, Blend::directional, Blend::direct}) {
    if (offer(std::string{blend_name(blend)} + " blend", "")) make_blend(motion, blend);
  }
  for (const ClipSource& source : unused_clip_sources(form.context)) {
    if (offer(source.name, "new"))
      motion = {.clip = model.clips[add_clip(model, clip_for(source)).index].name.text};
  }
  ImGui::EndCombo();
}

/// The line has been begun, with room for the buttons that `finish_line` adds.
void show_motion(Form& form, model::Motion& motion, bool is_point, const std::function<void()>& finish_line) {
  const Box box{cursor(), cursor() + Point{room().x, ImGui::GetFrameHeight()}};
  choose_motion(form, motion, !is_point);
  finish_line();
  form.show_problem(&motion.clip, box);
  if (!motion.blend) return;

  for (std::size_t axis = 0; axis < motion.by.size(); ++axis)
    form.expression(motion.by.size() == 1 ? "By"
                    : axis == 0           ? "By x"
                                          : "By y",
                    "An expression", motion.by[axis]);
  for (std::size_t index = 0; index < motion.points.size(); ++index) {
    const IdScope scope{index};
    model::BlendPoint& point = motion.points[index];
    bool erase = false;
    form_line("Point " + std::to_string(index + 1), {}, 1);
    show_motion(form, point.play, true, [&] {
      erase = side_button(Icon::cross, "Remove this point");
      ImGui::Indent(em(0.6F));
    });
    for (std::size_t axis = 0; axis < point.at.size(); ++axis)
      form.expression(point.at.size() == 1 ? "At"
                      : axis == 0          ? "At x"
                                           : "At y",
                      "Or drag it in the Clips tab", point.at[axis]);
    if (motion.blend == Blend::direct) form.expression("Weight", "An expression", point.weight);
    form.expression("Speed", "Below 0, it shows backwards", point.speed, "1");
    ImGui::Unindent(em(0.6F));
    if (!erase) continue;
    erase_at(motion.points, index);
    form.editor().changed(&motion.points);
  }
  const std::vector<model::Clip>& clips = form.context.model->clips;
  if (button("Add a point", "", true)) {
    model::BlendPoint& point = motion.points.emplace_back();
    point.play.clip = clips.empty() ? "none" : clips[(motion.points.size() - 1) % clips.size()].name.text;
    fit_point(point, *motion.blend, motion.points.size() - 1);
    form.editor().changed(&motion.points);
  }
  ImGui::SameLine();
  motion.blend == Blend::direct
      ? form.flag("Normalize", "Scale the weights to sum to 1", motion.normalize)
      : form.flag("Nearest", "The heaviest point takes all the weight, which suits sprites", motion.nearest);
}

void show_layer_mixing(Form& form, model::State& layer) {
  heading("Playback");
  form.expression("Fade", "The default of its transitions", layer.fade, "0");
  form.expression("Weight", "An expression", layer.weight, "1");
  form.text("Mask", "A name for the engine", layer.mask, "none");
  form.flag("Outgoing events", "Its states go on raising their events as they fade out",
            layer.outgoing_events);
  form.flag("Additive", "The engine is told to add it to the layers before", layer.additive);
  if (layer.states.empty()) form.text("Sync", "The layer whose playheads it shares", layer.sync, "none");
  const StateTree& tree = form.context.tree;
  const auto source = layer.sync.empty() ? std::nullopt : tree.resolve(layer.sync.text);
  for (StateIndex state = source.value_or(0); source && state < tree[*source].end; ++state) {
    if (tree[state].state->play.empty()) continue;
    const IdScope scope{state};
    auto entry = std::ranges::find(layer.plays, state, [&](const model::SyncedPlay& it) {
      return tree.resolve(it.state.text, *source);
    });
    model::Motion none;
    form_line(tree[state].state->name.text, "What it shows while its source plays this state");
    show_motion(form, entry != layer.plays.end() ? entry->play : none, false, [] {});
    if (entry != layer.plays.end() && entry->play.empty()) layer.plays.erase(entry);
    if (!none.empty()) layer.plays.push_back({tree.reference_to(state, *source), std::move(none)});
  }
}

enum class Timing : std::uint8_t { rate, each, length, imported };

void set_timing(Form& form, model::Clip& clip, Timing timing) {
  const auto preview = preview_clip(*form.context.merged, form.context.selected.index);
  const double length = preview ? preview->clips().front().length : 1;
  const std::size_t count = std::max<std::size_t>(preview ? preview->clips().front().frames.size() : 1, 1);
  const auto short_form = [](double number) {
    return model::Text{syntax::spell(std::max(std::round(number * 1000), 1.) / 1000)};
  };
  clip.length = timing == Timing::length ? short_form(length) : model::Text{};
  clip.frames.assign(timing == Timing::each ? count : 0, short_form(length / static_cast<double>(count)));
  clip.frame_count = timing == Timing::rate ? std::optional{static_cast<std::uint32_t>(count)} : std::nullopt;
  clip.fps = timing == Timing::rate ? short_form(static_cast<double>(count) / length) : model::Text{};
  form.editor().changed(&clip.frames);
}

void show_frame_number(Form& form, const char* name, std::uint32_t& frame, std::uint32_t least) {
  const IdScope scope{name};
  form_line(name);
  double number = frame;
  if (!number_input("##frame", number, {.whole = true, .min = least})) return;
  frame = static_cast<std::uint32_t>(std::min<double>(number, limits::frames));
  form.editor().changed(&frame);
}

void show_frame_times(Form& form, std::vector<model::Text>& frames) {
  for (std::size_t index = 0; index < frames.size(); ++index)
    form.expression(("Frame " + std::to_string(index)).c_str(), "A time", frames[index]);
  form_line("");
  const bool add = icon_button(Icon::plus, "Add a frame");
  const bool erase = side_button(Icon::cross, "Remove the last frame", frames.size() > 1);
  if (add) frames.emplace_back(frames.back().text);
  if (erase) frames.pop_back();
  if (add || erase) form.editor().changed(&frames);
}

}  // namespace

void show_playback(Form& form, model::State& state) {
  const IdScope scope{"playback"};
  if (form.context.tree.is_layer(form.context.selected.index)) return show_layer_mixing(form, state);
  if (!state.states.empty() && state.play.empty()) return;
  form_line("Plays", "A clip, or a blend of clips", 1);
  show_motion(form, state.play, false, [&] {
    const model::Clip* clip = find_named(form.context.model->clips, state.play.clip.text);
    if (!side_button(Icon::open, "Show it in the Clips tab", clip != nullptr || state.play.blend)) return;
    form.context.view = PanelContext::View::clips;
    if (clip != nullptr)
      form.context.select(
          {Selection::Kind::clip, static_cast<std::size_t>(clip - form.context.model->clips.data())});
  });
  const bool has_more = !state.progress.empty() || !state.cycle_offset.empty() || !state.mirror.empty();
  if (state.play.empty() && state.speed.empty() && !has_more) return;
  form.expression("Speed", "An expression", state.speed, "1");
  if (!ImGui::TreeNodeEx("Progress, offset, mirror", ImGuiTreeNodeFlags_NoTreePushOnOpen |
                                                         (has_more ? ImGuiTreeNodeFlags_DefaultOpen : 0)))
    return;
  form.expression("Progress", "An expression to show in place of the playhead's", state.progress,
                  "the playhead's");
  form.expression("Offset", "Shifts what a loop shows", state.cycle_offset, "0");
  form.expression("Mirror", "true, or the name of a bool", state.mirror, "false");
}

void show_form(Form& form, model::Clip& clip) {
  form.text("Source", "The name by which the game and the clip files know it", clip.source, "its own name");
  if (form.context.model->clip_files.size() > 1 || !clip.file.empty())
    form.text("File", "One of the clip files, where several have its source", clip.file, "any");
  form_line("Timing");
  // The field of a length stays while its text is being replaced.
  const bool was_typing = ImGui::GetStateStorage()->GetBool(ImGui::GetID("typing"));
  auto timing = static_cast<std::size_t>(clip.frame_count                     ? Timing::rate
                                         : !clip.frames.empty()               ? Timing::each
                                         : !clip.length.empty() || was_typing ? Timing::length
                                                                              : Timing::imported);
  if (choose("##timing", timing,
             {"frames at a rate", "a time for each frame", "one length", "from a clip file"}))
    set_timing(form, clip, static_cast<Timing>(timing));
  if (clip.frame_count) show_frame_number(form, "Frames", *clip.frame_count, 1);
  if (clip.frame_count) form.expression("Per second", "A number or a constant", clip.fps);
  if (!clip.frames.empty()) show_frame_times(form, clip.frames);
  const bool has_length = static_cast<Timing>(timing) == Timing::length;
  if (has_length) form.expression("Length", "A time", clip.length);
  ImGui::GetStateStorage()->SetBool(ImGui::GetID("typing"), has_length && ImGui::IsAnyItemActive());

  form_line("");
  bool loop = clip.loop.value_or(false);
  if (!clip.loop && static_cast<Timing>(timing) == Timing::imported) {
    const auto preview = preview_clip(*form.context.merged, form.context.selected.index);
    loop = preview && preview->clips().front().loop;
  }
  if (ImGui::Checkbox("Loop", &loop)) {
    clip.loop = loop;
    form.editor().changed(&clip.loop);
  }
  const std::size_t index = form.context.selected.index;
  if (heading("Events", "Add an event, or double-click the clip's timeline")) {
    const bool has_frames = clip.frame_count || !clip.frames.empty();
    const model::ClipEvent event =
        has_frames ? model::ClipEvent{.name = "event", .frame = 0} : model::ClipEvent{"event", "0"};
    form.editor().queue([index, event](Model& model) { return add_event(model, index, event); },
                        DocumentEditor::Focus::name);
  }
  for (std::size_t item = 0; item < clip.events.size(); ++item) {
    const IdScope scope{item};
    if (list_item(summary(clip.events[item]), false))
      form.context.select({Selection::Kind::event, index, item}, true);
  }
  show_meta(form, clip.meta);
}

void show_form(Form& form, model::ClipEvent& event) {
  form_line("Timed by");
  std::size_t by_frame = event.frame ? 1 : 0;
  if (choose("##by", by_frame, {"seconds", "frames"})) {
    if (const auto preview = preview_clip(*form.context.merged, form.context.selected.index)) {
      const Clip& clip = preview->clips().front();
      move_event(event, clip, span_of(event, clip), by_frame == 1);
    } else {
      event = {.name = event.name, .at = "0", .meta = event.meta, .place = event.place};
    }
    form.editor().changed(&event);
  }
  event.frame ? show_frame_number(form, "Frame", *event.frame, 0) : form.expression("At", "A time", event.at);
  if (event.frame && event.until.empty()) {
    form_line("");
    bool lasts = event.until_frame.has_value();
    if (ImGui::Checkbox("Lasts", &lasts)) {
      event.until_frame = lasts ? std::optional{*event.frame + 1} : std::nullopt;
      form.editor().changed(&event.until_frame);
    }
    tooltip("event(name) holds for all that time, as for a hit box");
  }
  if (event.until_frame) {
    show_frame_number(form, "Until frame", *event.until_frame, 1);
  } else if (!event.frame || !event.until.empty()) {
    form.expression("Until", "A time. With one, the event lasts.", event.until, "an instant");
  }
  show_meta(form, event.meta);
}

}  // namespace flinch::ui
