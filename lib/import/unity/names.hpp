#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace flinch::unity {

enum class Slashes : std::uint8_t { allowed, replaced };

/// Names that a definition accepts side by side. One that is fine as it stands is kept, the first of equals.
[[nodiscard]] std::vector<std::string> distinct_names(const std::vector<std::string>& wanted,
                                                      Slashes slashes);

}  // namespace flinch::unity
