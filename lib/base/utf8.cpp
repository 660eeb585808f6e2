#include "base/utf8.hpp"

#include <algorithm>
#include <array>
#include <initializer_list>

namespace flinch::utf8 {
namespace {

struct Range {
  char32_t first;
  char32_t last;
};

bool is_in(char32_t code, std::initializer_list<Range> ranges) {
  return std::any_of(ranges.begin(), ranges.end(),
                     [code](Range range) { return code >= range.first && code <= range.last; });
}

/// By the number of continuation bytes.
constexpr std::array<char32_t, 4> smallest_code{0, 0x80, 0x800, 0x10000};
constexpr std::array<char32_t, 4> lead_bits{0, 0xC0, 0xE0, 0xF0};

}  // namespace

Character first(std::string_view text) {
  const char32_t lead = static_cast<unsigned char>(text[0]);
  if (lead < 0x80) return {lead, 1, true};
  std::size_t tail = 3;
  while (lead < lead_bits[tail]) --tail;
  if (tail == 0 || tail >= text.size()) return {};
  char32_t code = lead - lead_bits[tail];
  for (const char byte : text.substr(1, tail)) {
    if (!is_continuation(byte)) return {};
    code = code << 6U | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  if (code < smallest_code[tail] || code > 0x10FFFF || is_in(code, {{0xD800, 0xDFFF}})) return {};
  return {code, tail + 1, true};
}

void append(std::string& text, char32_t code) {
  std::size_t tail = 3;
  while (code < smallest_code[tail]) --tail;
  text += static_cast<char>(lead_bits[tail] | code >> (6 * tail));
  while (tail-- > 0) text += static_cast<char>(0x80U | (code >> (6 * tail) & 0x3FU));
}

bool is_control(char32_t code) {
  if (code < 0x7F) return code < 0x20;
  return is_in(code, {{0x7F, 0x9F}, {0x2028, 0x202E}, {0x2066, 0x2069}});
}

bool is_space(char32_t code) {
  if (code < 0x80) return code == ' ' || (code >= '\t' && code <= '\r');
  return is_in(code, {{0xA0, 0xA0}, {0x2000, 0x200B}, {0x202F, 0x202F}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}});
}

bool is_letter(char32_t code) {
  if (code < 0x80) return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z');
  if (is_in(code, {{0xAA, 0xAA}, {0xB5, 0xB5}, {0xBA, 0xBA}, {0x200C, 0x200D}, {0x3005, 0x3007}}))
    return true;
  return !is_in(code, {{0x80, 0xBF},
                       {0xD7, 0xD7},
                       {0xF7, 0xF7},
                       {0x2000, 0x206F},
                       {0x20A0, 0x20CF},
                       {0x2190, 0x2BFF},
                       {0x2E00, 0x2E7F},
                       {0x3000, 0x3020},
                       {0xE000, 0xF8FF},
                       {0xFE10, 0xFE6F},
                       {0xFEFF, 0xFF20},
                       {0xFF3B, 0xFF40},
                       {0xFF5B, 0xFF65},
                       {0xFFE0, 0xFFFF},
                       {0x1F000, 0x1FAFF}});
}

std::size_t width(char32_t code) {
  if (is_in(code, {{0x300, 0x36F}, {0x200B, 0x200F}, {0xFE00, 0xFE0F}})) return 0;
  const bool wide = is_in(code, {{0x1100, 0x115F},
                                 {0x2E80, 0xA4CF},
                                 {0xAC00, 0xD7A3},
                                 {0xF900, 0xFAFF},
                                 {0xFF00, 0xFF60},
                                 {0x1F300, 0x1FAFF},
                                 {0x20000, 0x3FFFD}});
  return wide ? 2 : 1;
}

}  // namespace flinch::utf8
