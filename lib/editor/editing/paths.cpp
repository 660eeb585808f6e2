#include "editor/editing/paths.hpp"

#include <string_view>

namespace flinch::ui {
namespace {

std::filesystem::path absolute_path(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::absolute(native_path(path), ignored).lexically_normal();
}

}  // namespace

std::filesystem::path native_path(const std::string& path) { return std::u8string{path.begin(), path.end()}; }

std::string path_text(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

bool file_exists(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::status(native_path(path), ignored).type() != std::filesystem::file_type::not_found;
}

std::string full_path(const std::string& path) {
  std::error_code error;
  const std::filesystem::path full = std::filesystem::weakly_canonical(absolute_path(path), error);
  return error ? path : path_text(full);
}

std::string file_name(const std::string& path) { return path_text(native_path(path).filename()); }

std::string file_title(const std::string& path) {
  const std::string name = file_name(path);
  const std::string_view suffix = definition_suffix;
  return name.substr(0, name.size() - (name.ends_with(suffix) && name != suffix ? suffix.size() : 0));
}

std::string path_beside(const std::string& file, const std::string& relative) {
  return path_text((native_path(file).parent_path() / native_path(relative)).lexically_normal());
}

std::string path_from(const std::string& file, const std::string& target) {
  const std::filesystem::path relative =
      absolute_path(target).lexically_relative(absolute_path(file).parent_path());
  return relative.empty() ? target : path_text(relative);
}

std::string file_stamp(const std::string& path) {
  std::error_code ignored;
  const auto time = std::filesystem::last_write_time(native_path(path), ignored).time_since_epoch().count();
  return std::to_string(static_cast<long long>(time)) + ' ' +
         std::to_string(std::filesystem::file_size(native_path(path), ignored));
}

}  // namespace flinch::ui
