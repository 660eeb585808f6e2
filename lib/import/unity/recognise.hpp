#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "import/unity/asset.hpp"
#include "import/unity/report.hpp"

/// Tells a complete Animator controller from other files, and says what those are.
namespace flinch::unity {

/// Why these bytes are not worth decoding as text, with the remedy.
[[nodiscard]] std::optional<std::string> refuse_bytes(std::string_view bytes);

/// The asset's controller or override controller; or null, with an error that names the cause and the remedy.
[[nodiscard]] Object* find_controller(Asset& asset, Report& report);

/// `the file is truncated: DETAIL; ...`
[[nodiscard]] std::string truncation(const std::string& detail);

}  // namespace flinch::unity
