#include "editor/editing/paths.hpp"

#include <string_view>

#include "base/utf8_path.hpp"

namespace flinch::ui {
namespace {

std::filesystem::path absolute_path(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::absolute(to_path(path), ignored).lexically_normal();
}

}  // namespace

bool file_exists(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::status(to_path(path), ignored).type() != std::filesystem::file_type::not_found;
}

std::string full_path(const std::string& path) {
  std::error_code error;
  const std::filesystem::path full = std::filesystem::weakly_canonical(absolute_path(path), error);
  return error ? path : to_generic_utf8(full);
}

std::string file_name(const std::string& path) { return to_generic_utf8(to_path(path).filename()); }

std::string file_title(const std::string& path) {
  const std::string name = file_name(path);
  const std::string_view suffix = definition_suffix;
  return name.substr(0, name.size() - (name.ends_with(suffix) && name != suffix ? suffix.size() : 0));
}

std::string path_beside(const std::string& file, const std::string& relative) {
  return to_generic_utf8((to_path(file).parent_path() / to_path(relative)).lexically_normal());
}

std::string path_from(const std::string& file, const std::string& target) {
  const std::filesystem::path relative =
      absolute_path(target).lexically_relative(absolute_path(file).parent_path());
  return relative.empty() ? target : to_generic_utf8(relative);
}

std::string file_stamp(const std::string& path) {
  std::error_code ignored;
  const auto time = std::filesystem::last_write_time(to_path(path), ignored).time_since_epoch().count();
  return std::to_string(static_cast<long long>(time)) + ' ' +
         std::to_string(std::filesystem::file_size(to_path(path), ignored));
}

}  // namespace flinch::ui
