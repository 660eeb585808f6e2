#pragma once

#include <string>

#include "flinch/json.hpp"
#include "io/json/original.hpp"

namespace flinch::io {

/// The text of a file that holds `value`. What the original had keeps its spelling, layout and comments. What
/// is new goes on one line if it fits in 120 columns, and else has a line for each child.
[[nodiscard]] std::string print_file(const Json& value, const Original& original = {});

/// A value laid out in the same way, with no final line break.
[[nodiscard]] std::string print_value(const Json& value);

}  // namespace flinch::io
