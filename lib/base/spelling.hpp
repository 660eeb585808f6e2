#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// How names, numbers and comparisons are written in conditions, effects and scripts.
namespace flinch::syntax {

/// Bytes of a condition's or an effect's text.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

enum class Comparison : std::uint8_t { less, less_equal, greater, greater_equal, equal, not_equal };

/// The comparison that says the same with its sides swapped.
constexpr Comparison mirror(Comparison comparison) {
  return comparison >= Comparison::equal
             ? comparison
             : Comparison{static_cast<std::uint8_t>(static_cast<unsigned>(comparison) ^ 2U)};
}

/// The length in bytes of the plain identifier that `text` starts with, or 0.
[[nodiscard]] std::size_t word_length(std::string_view text);

/// A name as conditions, effects and scripts spell it: in single quotes unless it is a plain identifier.
[[nodiscard]] std::string quote_name(std::string_view name);
/// The same for a state's path, whose slashes need no quotes.
[[nodiscard]] std::string quote_path(std::string_view path);

/// The shortest text that reads back as the same number, in any locale.
[[nodiscard]] std::string spell(double number);
[[nodiscard]] std::string spell(float number);
[[nodiscard]] std::string_view spell(Comparison comparison);

}  // namespace flinch::syntax
