#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace flinch::io {

/// Writes a draft beside `target`, which is a regular file or absent, and renames it over the target. Removes
/// the drafts that killed programs left in that folder. Returns the cause of a failure.
[[nodiscard]] std::optional<std::string> replace_file(const std::filesystem::path& target,
                                                      std::string_view bytes);

}  // namespace flinch::io
