#pragma once

#include <filesystem>
#include <string>

/// Paths as UTF-8 text.
namespace flinch::ui {

inline constexpr const char* definition_suffix = ".flinch.json";

[[nodiscard]] bool file_exists(const std::string& path);
/// Absolute, and with links followed, so that it is the same for each way to name a file.
[[nodiscard]] std::string full_path(const std::string& path);
[[nodiscard]] std::string file_name(const std::string& path);
/// Its name without `definition_suffix`.
[[nodiscard]] std::string file_title(const std::string& path);

/// The path that `file` means when it writes `relative`.
[[nodiscard]] std::string path_beside(const std::string& file, const std::string& relative);
/// What `file` must write to mean `target`.
[[nodiscard]] std::string path_from(const std::string& file, const std::string& target);

/// Changes whenever the file is written, made or removed.
[[nodiscard]] std::string file_stamp(const std::string& path);

}  // namespace flinch::ui
