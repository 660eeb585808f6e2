#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "flinch/result.hpp"
#include "flinch/source.hpp"

namespace demo {

[[nodiscard]] flinch::Result<flinch::Source> read_source(const std::string& path);

[[nodiscard]] bool exists(const std::string& path);

/// The files in `folder` that end in `suffix`, without it, sorted. Hidden ones, such as editors make, are
/// left out.
[[nodiscard]] std::vector<std::string> names_in(const std::string& folder, std::string_view suffix);

/// A text that changes whenever a file in `folder` is added, removed or saved.
[[nodiscard]] std::string stamp_of(const std::string& folder);

}  // namespace demo
