#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "flinch/result.hpp"

namespace flinch::io {

/// The path in the script's `use` line, as written. Nothing if it has none.
Result<std::optional<std::string>> find_use(std::string_view script, std::string name = {});

}  // namespace flinch::io
