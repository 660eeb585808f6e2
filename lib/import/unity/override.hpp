#pragma once

#include <optional>
#include <string>

#include "import/unity/clip_table.hpp"
#include "import/unity/field.hpp"

namespace flinch::unity {

/// An Animator Override Controller.
struct Override {
  std::string name;
  /// The fields of the controller that has the states, and the name of its file without the extension.
  Field base;
  std::string base_name;
  ClipTable::Swaps swaps;
};

/// Follows one override of another to their controller. Absent after an error.
[[nodiscard]] std::optional<Override> read_override(const Field& fields, Project& project, Report& report);

}  // namespace flinch::unity
