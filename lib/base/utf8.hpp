#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace flinch::utf8 {

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
inline constexpr char32_t replacement = 0xFFFD;

struct Character {
  char32_t code = replacement;
  std::size_t bytes = 1;
  bool valid = false;
};

/// The first character of a text that is not empty. A malformed byte reads as one `replacement`.
[[nodiscard]] Character first(std::string_view text);
void append(std::string& text, char32_t code);

[[nodiscard]] bool is_continuation(char byte);
/// The offset of the first byte that is not part of a character, or `npos`.
[[nodiscard]] std::size_t find_malformed(std::string_view text);

/// Would move a terminal's cursor or reorder its text.
[[nodiscard]] bool is_control(char32_t code);
/// Includes the no-break and ideographic spaces that come with pasted text.
[[nodiscard]] bool is_space(char32_t code);
/// Beyond ASCII, whatever is outside the blocks of punctuation and symbols, so no table of scripts is needed.
[[nodiscard]] bool is_letter(char32_t code);
/// The cells that it takes in a terminal.
[[nodiscard]] std::size_t width(char32_t code);

}  // namespace flinch::utf8
