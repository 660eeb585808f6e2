#include "editor/panels/path_picker.hpp"

#include <utility>

#include "base/utf8_path.hpp"
#include "editor/editing/paths.hpp"
#include "editor/widgets/widgets.hpp"

namespace flinch::ui {
namespace {

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::is_directory(to_path(path), ignored);
}

}  // namespace

PathPicker::PathPicker(PathRequest asked) : request(std::move(asked)) {
  const bool has_name = !is_folder(request.start);
  enter(has_name ? path_beside(request.start, ".") : request.start);
  if (has_name) name_ = file_name(request.start);
}

void PathPicker::enter(const std::string& folder) {
  folder_ = full_path(folder);
  if (!folder_.ends_with('/')) folder_ += '/';
  entries_ = {{false, ".."}};
  std::error_code error;
  for (std::filesystem::directory_iterator entry(to_path(folder_), error), end; !error && entry != end;
       entry.increment(error)) {
    const std::string name = to_generic_utf8(entry->path().filename());
    const bool is_file = !is_folder(folder_ + name);
    const auto is_listed = [&](const std::string& suffix) { return name.ends_with(suffix); };
    if (!name.starts_with('.') && (!is_file || std::ranges::any_of(request.suffixes, is_listed)))
      entries_.push_back({is_file, name});
  }
  std::sort(entries_.begin() + 1, entries_.end());
}

std::optional<std::string> PathPicker::answer() {
  wants_focus_ = true;
  if (name_.empty()) return {};
  const std::string path = path_beside(folder_, name_);
  if (!is_folder(path))
    return file_name(path).find('.') == std::string::npos ? path + request.suffixes.front() : path;
  name_.clear();
  enter(path);
  return {};
}

std::optional<std::string> PathPicker::show() {
  paragraph(request.title);
  paragraph(folder_, colour::faint_text);
  bool chosen = false;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetColorU32(ImGuiCol_FrameBg));
  pane("entries", {0, std::min(em(15), ImGui::GetIO().DisplaySize.y * 0.45F)}, [&] {
    for (std::size_t index = 0; index < entries_.size(); ++index) {
      const IdScope scope{index};
      const Entry entry = entries_[index];
      const bool clicked = list_item(entry.name + (entry.is_file ? "" : "/"), entry.name == name_, {}, 0,
                                     entry.is_file ? colour::text : colour::selected);
      if (clicked && !entry.is_file) return enter(folder_ + entry.name);
      if (clicked) name_ = entry.name;
      chosen |= entry.is_file && entry.name == name_ && ImGui::IsItemHovered() &&
                ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    }
  });
  ImGui::PopStyleColor();
  form_line("Name");
  if (std::exchange(wants_focus_, false)) ImGui::SetKeyboardFocusHere();
  text_input("##name", name_, "", ImGuiInputTextFlags_AutoSelectAll);
  if (!refusal.empty()) paragraph(refusal, colour::fails);
  ImGui::Spacing();
  chosen |= ImGui::Button(request.verb) || pressed(ImGuiKey_Enter);
  ImGui::SameLine();
  return chosen ? answer() : std::nullopt;
}

}  // namespace flinch::ui
