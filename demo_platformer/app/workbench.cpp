#include "app/workbench.hpp"

#include <imgui.h>

#include <cstdlib>
#include <map>
#include <utility>

#include "flinch/registry.hpp"
#include "shell/backend.hpp"
#include "shell/editing.hpp"
#include "view/art_check.hpp"

namespace demo {
namespace {

/// Any other character is recorded from when it is first picked.
constexpr std::size_t most_recorded = 48;

constexpr ImU32 game_ink = IM_COL32(255, 194, 75, 255);
constexpr ImU32 editor_ink = IM_COL32(108, 168, 255, 255);

ImVec2 to_imgui(Point point) { return {to_vec(point).x, to_vec(point).y}; }
Point from_imgui(ImVec2 point) { return to_point({point.x, point.y}); }

flinch::ui::Picture picture_of(const Art& art, const flinch::Clip& clip, std::size_t frame) {
  const Image& image = art.sprite(clip.source).frame(frame);
  flinch::ui::Picture picture{image.width, image.height};
  for (const Colour c : image.pixels) {
    for (const unsigned shift : {16U, 8U, 0U})
      picture.rgba.push_back(static_cast<std::uint8_t>(art.palette[c].rgb >> shift));
    picture.rgba.push_back(c == colour::none ? 0 : 255);
  }
  return picture;
}

/// A name from a file is shown as it is, `##` and all.
bool pick(const std::string& name, bool selected) {
  ImGui::PushID(name.data(), name.data() + name.size());
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const bool picked = ImGui::Selectable("##pick", selected, 0, {ImGui::GetFontSize() * 9, 0});
  ImGui::GetWindowDrawList()->AddText(corner, ImGui::GetColorU32(ImGuiCol_Text), name.c_str());
  ImGui::PopID();
  return picked;
}

}  // namespace

Workbench::~Workbench() { session_->content().read_with({}); }

void Workbench::toggle() {
  is_open_ = !is_open_;
  held_ = is_open_;
  give_keyboard(is_open_);
  if (!is_open_ && editor_) editor_->detach();
}

void Workbench::give_keyboard(bool to_editor) {
  if (!to_editor) held_ = false;
  passes_focus_ = std::exchange(has_keyboard_, to_editor) != to_editor;
}

void Workbench::request_quit() {
  has_quit_ = !editor_ || !editor_->has_unsaved_changes();
  if (has_quit_) return;
  is_open_ = held_ = true;
  give_keyboard(true);
  editor_->request_close();
}

std::optional<std::size_t> Workbench::selected_character() const {
  const bool present = is_open_ && subject_.role == Subject::Role::character &&
                       subject_.index < session_->game().world().characters().size();
  return present ? std::optional{subject_.index} : std::nullopt;
}

void Workbench::record() {
  Game& game = session_->game();
  std::vector<Character>& characters = game.world().characters();
  histories_.resize(characters.size());
  std::size_t recorded = 0;
  for (std::size_t i = 0; i < characters.size() && recorded < most_recorded; ++i) {
    if (i != 0 && characters[i].kind->ports().team == Team::none) continue;
    histories_[i].attach(characters[i].controller);
    ++recorded;
  }
  flow_history_.attach(game.flow());
  difficulty_history_.attach(game.world().difficulty());
}

bool Workbench::lets_tick() { return !held_ || std::exchange(step_, false); }

Workbench::Target Workbench::target() {
  Game& game = session_->game();
  if (subject_.role == Subject::Role::flow) return {game.flow(), session_->content().flow(), flow_history_};
  if (subject_.role == Subject::Role::difficulty)
    return {game.world().difficulty(), session_->content().difficulty(), difficulty_history_};
  std::vector<Character>& characters = game.world().characters();
  // In another level, the character may have gone, or be of another kind.
  if (subject_.index >= characters.size()) subject_.index = 0;
  return {characters[subject_.index].controller, *characters[subject_.index].kind,
          histories_[subject_.index]};
}

flinch::ui::EditorOptions Workbench::editor_options() {
  const Art& art = session_->art();
  return {
      .catalog = session_->content().registry().catalog(),
      .fill_viewport = true,
      .recent_list = flinch::shell::recent_list_path(),
      .check = [&art](const flinch::AnyDefinition& definition) { return check_art(art, definition); },
      .clip_sources =
          [&art] {
            std::vector<flinch::ui::ClipSource> sources;
            for (const auto& [name, sprite] : art.sprites) sources.push_back({name, sprite.frames.size()});
            return sources;
          },
      .picture = [&art](const flinch::Clip& clip, std::size_t frame) { return picture_of(art, clip, frame); },
      .show_game =
          [this] {
            show_picture();
            show_cast();
            show_spawner();
            show_status();
          },
      .on_edit = [this] { has_edits_ = true; }};
}

void Workbench::follow_subject(const DefinitionFile& file) {
  if (&file == file_) return;
  flinch::Diagnostics errors;
  if (editor_) {
    errors = editor_->switch_to(file.path()).diagnostics();
  } else if (auto editor = flinch::ui::Editor::open(file.path(), editor_options())) {
    editor_ = std::move(*editor);
    session_->content().read_with([this](const std::string& path) { return editor_->read(path); });
  } else {
    errors = editor.diagnostics();
  }
  error_ = to_string(errors);
  file_ = errors.empty() ? &file : nullptr;
}

void Workbench::show() {
  record();
  const Target shown = target();
  follow_subject(shown.file);
  if (std::exchange(passes_focus_, false))
    has_keyboard_ ? ImGui::SetNextWindowFocus() : ImGui::SetWindowFocus(nullptr);
  if (file_ == nullptr) {
    screen_->fill();
    ImGui::Begin("It cannot be edited", nullptr, ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::TextUnformatted(error_.c_str());
    if (ImGui::Button("Back to the hero")) subject_ = {};
    ImGui::End();
    return;
  }

  if (!editor_->show(shown.controller, shown.history)) has_quit_ = true;
  if (std::exchange(glyphs_of_, editor_->path()) != editor_->path()) window_->include_glyphs_of(glyphs_of_);
  // All of a kind follow an edit, and so do its variants and whatever includes it.
  if (std::exchange(has_edits_, false)) session_->refresh();
  if (to_spawn_.empty()) return;
  subject_ = {.index = session_->game().world().spawn(std::exchange(to_spawn_, {}))};
}

void Workbench::show_picture() {
  const Point corner = from_imgui(ImGui::GetCursorScreenPos());
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 size{std::max(room.x, 1.F), std::max(room.y - ImGui::GetFrameHeightWithSpacing(), 1.F)};
  picture_ = Screen::fit({corner.x, corner.y, from_imgui(size).x, from_imgui(size).y});
  ImGui::InvisibleButton("game", size);
  if (ImGui::IsItemActivated()) {
    const Point mouse = from_imgui(ImGui::GetIO().MousePos);
    const Point on_canvas{(mouse.x - picture_.x) * Canvas::width / picture_.width,
                          (mouse.y - picture_.y) * Canvas::height / picture_.height};
    // A click on a character is for the editor, and any other for the game.
    const std::optional<std::size_t> clicked = session_->scene().character_at(on_canvas);
    if (clicked) subject_ = {.index = *clicked};
    give_keyboard(clicked.has_value());
  } else if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right) ||
             ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) {
    // The click has given the editor the focus itself.
    has_keyboard_ = true;
  }

  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddCallback(
      [](const ImDrawList*, const ImDrawCmd* command) {
        const Workbench& self = *static_cast<Workbench*>(command->UserCallbackData);
        self.screen_->draw(self.picture_);
      },
      this);
  const ImU32 ink = has_keyboard_ ? editor_ink : game_ink;
  const char* note = has_keyboard_ ? "Keys go to the editor. Click the game or press F2 to play."
                                   : "Keys go to the game. Click the editor or press F2 to edit.";
  const Point text = from_imgui(ImGui::CalcTextSize(note));
  const auto fill = [&](const Box& box, ImU32 with) {
    list.AddRectFilled(to_imgui({box.x, box.y}), to_imgui({box.right(), box.bottom()}), with);
  };
  const Box tag{picture_.centre().x - text.x / 2 - 6, picture_.y, text.x + 12, text.y + 4};
  fill(tag, ink);
  list.AddText(to_imgui({tag.x + 6, tag.y + 2}), IM_COL32_BLACK, note);
  if (has_keyboard_) return;
  for (const int side : {0, 1}) {
    fill({picture_.x + side * (picture_.width - 2), picture_.y, 2, picture_.height}, ink);
    fill({picture_.x, picture_.y + side * (picture_.height - 2), picture_.width, 2}, ink);
  }
}

void Workbench::show_cast() {
  const World& world = session_->game().world();
  const std::optional<std::size_t> selected = selected_character();
  const std::string current = selected                               ? world.characters()[*selected].name
                              : subject_.role == Subject::Role::flow ? "flow"
                                                                     : "difficulty";
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  ImGui::SetNextItemWidth(ImGui::GetFontSize() * 9);
  const bool is_open = ImGui::BeginCombo("##cast", nullptr, ImGuiComboFlags_HeightLarge);
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  list.AddText({corner.x + padding.x, corner.y + padding.y}, ImGui::GetColorU32(ImGuiCol_Text),
               current.substr(0, 16).c_str());
  if (!is_open) return;
  flinch::shell::close_popup_on_escape();

  // One line for each kind, which picks the one nearest to the hero.
  const auto distance = [&](std::size_t index) {
    return std::abs(world.stage().actors[index].body.box.x - world.stage().hero().body.box.x) +
           std::abs(world.stage().actors[index].body.box.y - world.stage().hero().body.box.y);
  };
  for (const Team team : {Team::hero, Team::enemy, Team::none}) {
    std::map<std::string, std::size_t> nearest;
    for (std::size_t i = 0; i < world.characters().size(); ++i) {
      if (world.stage().actors[i].team != team) continue;
      std::size_t& best = nearest.emplace(world.characters()[i].name, i).first->second;
      if (distance(i) < distance(best)) best = i;
    }
    for (const auto& [name, index] : nearest) {
      if (pick(name, selected && name == current)) subject_ = {.index = index};
    }
  }
  ImGui::Separator();
  if (ImGui::Selectable("flow", subject_.role == Subject::Role::flow)) subject_ = {Subject::Role::flow};
  if (ImGui::Selectable("difficulty", subject_.role == Subject::Role::difficulty))
    subject_ = {Subject::Role::difficulty};
  ImGui::EndCombo();
}

void Workbench::show_spawner() {
  ImGui::SameLine();
  if (ImGui::Button("Add...")) ImGui::OpenPopup("kinds");
  if (ImGui::IsItemHovered())
    ImGui::SetTooltip("Put a character in front of the hero, until the level starts again");
  if (!ImGui::BeginPopup("kinds")) return;
  flinch::shell::close_popup_on_escape();
  for (const std::string& kind : session_->content().level_names().kinds) {
    if (kind != "hero" && pick(kind, false)) to_spawn_ = kind;
  }
  ImGui::EndPopup();
}

void Workbench::show_status() {
  ImGui::SameLine();
  ImGui::Checkbox("Hold", &held_);
  ImGui::SameLine();
  if (ImGui::Button("Step")) held_ = step_ = true;
  const Swarm& swarm = session_->game().world().swarm();
  if (const flinch::Diagnostics problems = session_->diagnostics(); !problems.empty()) {
    ImGui::SameLine();
    ImGui::TextColored({1, 0.5F, 0.45F, 1}, "Problems: %d", static_cast<int>(problems.size()));
    if (ImGui::IsItemHovered()) ImGui::SetTooltip("%s", to_string(problems).c_str());
  }
  if (swarm.gnats().empty()) return;
  ImGui::SameLine();
  ImGui::TextDisabled("%d gnats: %.3f ms a tick", static_cast<int>(swarm.gnats().size()),
                      swarm.tick_microseconds() / 1000);
}

}  // namespace demo
