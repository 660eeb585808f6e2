#include "import/unity/project.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <memory>

#include "base/suggest.hpp"
#include "flinch/io.hpp"

namespace flinch::unity {
namespace {

namespace fs = std::filesystem;

fs::path to_path(const std::string& utf8) { return {std::u8string(utf8.begin(), utf8.end())}; }

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

bool is_there(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

bool has_meta(fs::path path) { return is_there(path += ".meta"); }

/// The GUID is on the second line.
std::string guid_in(const fs::path& meta) {
  std::array<char, 256> buffer{};
  std::ifstream file(meta, std::ios::binary);
  file.read(buffer.data(), buffer.size());
  std::string_view head(buffer.data(), static_cast<std::size_t>(file.gcount()));
  constexpr std::string_view key = "guid:";
  const std::size_t at = head.find(key);
  if (at == std::string_view::npos) return {};
  head.remove_prefix(at + key.size());
  return std::string(trim(head.substr(0, head.find_first_of("\r\n"))));
}

/// Unity imports nothing from these, and a project's caches are huge.
bool is_skipped(const fs::path& folder) {
  const std::string name = to_utf8(folder.filename());
  return name.starts_with('.') || ((name == "Library" || name == "Temp") && !has_meta(folder));
}

}  // namespace

Project::Project(const std::vector<std::string>& folders, const std::string& controller, Report& report)
    : report_(report) {
  for (const std::string& folder : folders) {
    std::error_code ignored;
    if (!fs::is_directory(to_path(folder), ignored)) {
      report.add(Severity::error,
                 "the assets folder " + detail::cite(folder) + " is not a folder that exists");
    }
    folders_.push_back({folder});
  }
  if (!controller.empty()) add_surroundings(controller);
}

void Project::add_surroundings(const std::string& controller) {
  std::error_code error;
  const fs::path file = fs::weakly_canonical(fs::absolute(to_path(controller), error), error);
  if (error) return;
  // With no .meta file beside it, the controller may be lying in a home folder that is not worth a search.
  folders_.push_back({to_utf8(file.parent_path()), has_meta(file)});

  fs::path package = file.parent_path();
  while (has_meta(package) && package.has_relative_path()) package = package.parent_path();
  if (package != file.parent_path() && package.filename() != "Assets") folders_.push_back({to_utf8(package)});

  for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
    const bool is_top = folder.filename() == "Assets" || folder.filename() == "Packages";
    if (!is_top && !is_there(folder / "ProjectSettings")) continue;
    const fs::path project = is_top ? folder.parent_path() : folder;
    for (const char* part : {"Assets", "Packages", "Library/PackageCache"})
      folders_.push_back({to_utf8(project / part)});
  }
}

void Project::search(const Folder& folder) {
  std::vector<fs::path> metas;
  std::vector<fs::path> pending{to_path(folder.path)};
  while (!pending.empty()) {
    std::error_code error;
    fs::directory_iterator entry(pending.back(), error);
    pending.pop_back();
    for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
      std::error_code ignored;
      if (entry->is_directory(ignored)) {
        if (!folder.recursive || is_skipped(entry->path())) continue;
        // Projects link to shared folders, and links may form a loop.
        if (visited_.insert(to_utf8(fs::canonical(entry->path(), ignored))).second)
          pending.push_back(entry->path());
      } else if (entry->path().extension() == ".meta" && entry->is_regular_file(ignored)) {
        metas.push_back(entry->path());
      }
    }
  }
  // Copies may share a GUID, and the choice must not depend on the order of a directory.
  std::sort(metas.begin(), metas.end());
  for (fs::path& meta : metas) {
    const std::string guid = guid_in(meta);
    if (!guid.empty()) paths_.try_emplace(guid, to_utf8(meta.replace_extension()));
  }
}

std::string Project::path_of(const std::string& guid) {
  if (guid.empty()) return {};
  while (!paths_.contains(guid) && searched_ < folders_.size()) search(folders_[searched_++]);
  const auto found = paths_.find(guid);
  return found == paths_.end() ? "" : found->second;
}

std::string Project::name_of(const std::string& guid) { return to_utf8(to_path(path_of(guid)).stem()); }

Asset* Project::open(const std::string& guid) {
  const auto slot = assets_.try_emplace(guid);
  const std::string path = slot.second ? path_of(guid) : "";
  if (!path.empty()) {
    const Result<std::string> text = io::read_text(path);
    if (text && trim(*text).starts_with("%YAML")) {
      report_.add_budget(text->size());
      slot.first->second = std::make_unique<Asset>(path, *text, guid);
    }
  }
  return slot.first->second.get();
}

const yaml::Node* Project::settings_of(const std::string& guid) {
  const auto slot = settings_.try_emplace(guid);
  const std::string path = slot.second ? path_of(guid) : "";
  if (!path.empty()) {
    if (const Result<std::string> text = io::read_text(path + ".meta"))
      slot.first->second = yaml::parse(*text, 0);
  }
  return slot.first->second.error ? nullptr : &slot.first->second.root;
}

}  // namespace flinch::unity
