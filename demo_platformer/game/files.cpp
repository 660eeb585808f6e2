#include "game/files.hpp"

#include <algorithm>
#include <filesystem>

#include "flinch/io.hpp"

namespace demo {
namespace {

/// Calls `visit(name, entry)` for each file that is not hidden. A folder that cannot be read has none.
template <class Visit>
void for_each_file(const std::string& folder, Visit visit) {
  std::error_code error;
  std::filesystem::directory_iterator entry(std::u8string(folder.begin(), folder.end()), error);
  for (; !error && entry != std::filesystem::directory_iterator(); entry.increment(error)) {
    const std::u8string name = entry->path().filename().u8string();
    if (!name.starts_with(u8'.')) visit(std::string(name.begin(), name.end()), *entry);
  }
}

}  // namespace

flinch::Result<flinch::Source> read_source(const std::string& path) {
  flinch::Result<std::string> text = flinch::io::read_text(path);
  if (!text) return text.diagnostics();
  return flinch::Source(path, *std::move(text));
}

bool exists(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(std::u8string(path.begin(), path.end()), ignored);
}

std::vector<std::string> names_in(const std::string& folder, std::string_view suffix) {
  std::vector<std::string> names;
  for_each_file(folder, [&](const std::string& name, const std::filesystem::directory_entry&) {
    if (name.ends_with(suffix)) names.push_back(name.substr(0, name.size() - suffix.size()));
  });
  std::sort(names.begin(), names.end());
  return names;
}

std::string stamp_of(const std::string& folder) {
  std::string stamp;
  for_each_file(folder, [&](const std::string& name, const std::filesystem::directory_entry& entry) {
    std::error_code ignored;
    const auto saved = static_cast<long long>(entry.last_write_time(ignored).time_since_epoch().count());
    stamp.append(name).append(std::to_string(saved)).append(std::to_string(entry.file_size(ignored)));
  });
  return stamp;
}

}  // namespace demo
