#pragma once

#include <filesystem>
#include <string>
#include <string_view>

/// Paths are UTF-8 text throughout, which `std::filesystem` does not assume on Windows.
namespace flinch {

[[nodiscard]] inline std::filesystem::path to_path(std::string_view utf8) {
  return std::u8string{utf8.begin(), utf8.end()};
}

[[nodiscard]] inline std::string to_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

/// With `/` between its folders.
[[nodiscard]] inline std::string to_generic_utf8(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace flinch
