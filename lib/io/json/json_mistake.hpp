#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "io/report.hpp"

namespace flinch::io {

enum class Expected : std::uint8_t {
  value,
  key,
  colon,
  comma,
  end,
  valid_string,
  smaller_number,
  less_nesting
};

/// How far a parser had come.
struct Progress {
  /// Just past the last token that it understood.
  std::uint32_t understood = 0;
  /// The innermost bracket that is not closed.
  Place open = Place::none;
};

/// Words a JSON syntax error, found at byte `offset`, in terms of what its author probably did.
void report_mistake(std::string_view text, Expected expected, std::size_t offset, Progress progress,
                    Report& report);

}  // namespace flinch::io
