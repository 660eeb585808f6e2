#pragma once

#include <optional>
#include <string_view>

namespace flinch::syntax {

/// A literal rounded once to each precision. Infinite where it is too large.
struct Number {
  double value = 0;
  float single = 0;
};

/// All of `text` as a number, in any locale: JSON's, and also `.5`, `5.`, `+5` and `0.5f`.
[[nodiscard]] std::optional<Number> read_number(std::string_view text);

}  // namespace flinch::syntax
