#include "import/unity/project.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <memory>
#include <optional>
#include <utility>

#include "base/suggest.hpp"
#include "base/utf8_path.hpp"
#include "flinch/io.hpp"

namespace flinch::unity {
namespace {

namespace fs = std::filesystem;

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

/// Looks at the first bytes alone, since a model may be huge. They may be a mark, and be wide.
bool opens_as_yaml(const std::string& path) {
  std::string head(64, '\0');
  std::ifstream(to_path(path), std::ios::binary).read(head.data(), static_cast<std::streamsize>(head.size()));
  std::erase(head, '\0');
  return head.find("%YAML") != std::string::npos;
}

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  return lower;
}

/// Unity imports no file or folder with such a name.
bool is_ignored(std::string_view name) {
  return name.starts_with('.') || name.ends_with('~') || lower_case(name) == "cvs";
}

/// A project's caches are huge.
bool is_cache(const fs::path& folder, std::string_view name) {
  return (name == "Library" || name == "Temp") && !has_meta(folder);
}

/// The bulk of a project, which holds nothing that a controller refers to. Any other file may, by way of an
/// importer.
constexpr std::string_view bulk_extensions[]{"",
                                             ".png",
                                             ".jpg",
                                             ".jpeg",
                                             ".tga",
                                             ".tif",
                                             ".tiff",
                                             ".exr",
                                             ".hdr",
                                             ".bmp",
                                             ".dds",
                                             ".gif",
                                             ".wav",
                                             ".mp3",
                                             ".ogg",
                                             ".aif",
                                             ".mp4",
                                             ".mat",
                                             ".unity",
                                             ".shader",
                                             ".shadergraph",
                                             ".shadersubgraph",
                                             ".hlsl",
                                             ".cginc",
                                             ".compute",
                                             ".md",
                                             ".txt",
                                             ".json",
                                             ".xml",
                                             ".uss",
                                             ".uxml",
                                             ".asmdef",
                                             ".ttf",
                                             ".otf",
                                             ".pdf",
                                             ".tmp"};

std::optional<Project::Kind> kind_of(std::string_view name) {
  const std::string extension = extension_of(name);
  if (is_ignored(name) || std::ranges::find(bulk_extensions, extension) != std::end(bulk_extensions))
    return std::nullopt;
  return extension == ".cs" || extension == ".dll" || extension == ".js" ? Project::Kind::script
                                                                         : Project::Kind::animation;
}

constexpr std::string_view meta_extension = ".meta";

std::string_view without_meta(std::string_view path) {
  return path.substr(0, path.size() - meta_extension.size());
}

}  // namespace

std::string extension_of(std::string_view path) {
  const std::size_t dot = path.find_last_of("./\\");
  return dot != std::string_view::npos && path[dot] == '.' ? lower_case(path.substr(dot)) : "";
}

bool is_plain_file(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(to_path(path), ignored);
}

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
  std::array<std::vector<std::string>, 2> found;
  std::vector<fs::path> pending;
  std::error_code ignored;
  // Projects link to shared folders, and links may form a loop.
  const auto visit = [&](const fs::path& canonical) {
    if (!folder.recursive || visited_.insert(to_utf8(canonical)).second) pending.push_back(canonical);
  };
  visit(fs::canonical(to_path(folder.path), ignored));
  while (!pending.empty()) {
    std::error_code error;
    fs::directory_iterator entry(pending.back(), error);
    pending.pop_back();
    for (; !error && entry != fs::directory_iterator(); entry.increment(error)) {
      const std::string name = to_utf8(entry->path().filename());
      if (entry->is_directory(ignored)) {
        if (folder.recursive && !is_ignored(name) && !is_cache(entry->path(), name))
          visit(entry->is_symlink(ignored) ? fs::canonical(entry->path(), ignored) : entry->path());
      } else if (name.ends_with(meta_extension) && entry->is_regular_file(ignored)) {
        if (const auto kind = kind_of(without_meta(name)))
          found[static_cast<std::size_t>(*kind)].push_back(to_utf8(entry->path()));
      }
    }
  }
  for (std::size_t kind = 0; kind < found.size(); ++kind) {
    // Copies may share a GUID, and the choice must not depend on the order of a directory.
    std::ranges::sort(found[kind]);
    std::ranges::move(found[kind], std::back_inserter(indices_[kind].metas));
  }
}

std::string Project::path_of(const std::string& guid, Kind kind) {
  Index& index = indices_[static_cast<std::size_t>(kind)];
  while (!guid.empty() && !index.paths.contains(guid)) {
    if (index.opened < index.metas.size()) {
      const std::string& meta = index.metas[index.opened++];
      index.paths.try_emplace(guid_in(to_path(meta)), without_meta(meta));
    } else if (searched_ < folders_.size()) {
      search(folders_[searched_++]);
    } else {
      return {};
    }
  }
  return guid.empty() ? "" : index.paths[guid];
}

std::string Project::name_of(const std::string& guid, Kind kind) {
  return to_utf8(to_path(path_of(guid, kind)).stem());
}

Asset* Project::open(const std::string& guid) {
  const auto slot = assets_.try_emplace(guid);
  const std::string path = slot.second ? path_of(guid) : "";
  if (!path.empty() && is_plain_file(path) && opens_as_yaml(path)) {
    Result<std::string> text = io::read_text(path);
    if (!text)
      report_.add(Severity::warning, path + " cannot be read: " + text.diagnostics().front().message);
    if (text && trim(*text).starts_with("%YAML")) {
      report_.add_budget(text->size());
      slot.first->second = std::make_unique<Asset>(path, *std::move(text), guid);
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
