#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "flinch/model.hpp"
#include "io/json/document.hpp"
#include "io/report.hpp"

namespace flinch::io {

/// Each in the order of its enum.
inline constexpr std::array<std::string_view, 6> parameter_type_names{"bool",    "int",  "float",
                                                                      "trigger", "enum", "id"};
inline constexpr std::array<std::string_view, 5> field_types{"bool", "int", "float", "enum", "id"};
inline constexpr std::array<std::string_view, 1> replaceable_keys{"transitions"};
inline constexpr std::array<std::string_view, 3> history_names{"none", "shallow", "deep"};
inline constexpr std::array<std::string_view, 5> blend_names{"linear", "cartesian", "polar", "directional",
                                                             "direct"};
inline constexpr std::array<std::string_view, 3> move_names{"to", "push", "pop"};

/// As much as can be read, without its `source`. Nothing if the document is no definition of a known version.
[[nodiscard]] std::optional<Model> read_model(const Document& document, Report& report);

}  // namespace flinch::io
