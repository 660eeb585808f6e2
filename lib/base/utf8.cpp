#include "base/utf8.hpp"

// Nowide's codec is all in its headers, but MSVC would be told to link the rest.
#ifndef BOOST_NOWIDE_NO_LIB
#define BOOST_NOWIDE_NO_LIB
#endif

#include <algorithm>
#include <array>
#include <boost/nowide/utf/utf.hpp>
#include <initializer_list>

namespace flinch::utf8 {
namespace {

using Codec = boost::nowide::utf::utf_traits<char>;

struct Range {
  char32_t first;
  char32_t last;
};

bool is_in(char32_t code, std::initializer_list<Range> ranges) {
  return std::ranges::any_of(ranges,
                             [code](Range range) { return code >= range.first && code <= range.last; });
}

}  // namespace

Character first(std::string_view text) {
  const char* next = text.data();
  const char32_t code = Codec::decode(next, text.data() + text.size());
  if (!boost::nowide::utf::is_valid_codepoint(code)) return {};
  return {code, static_cast<std::size_t>(next - text.data()), true};
}

void append(std::string& text, char32_t code) {
  std::array<char, Codec::max_width> bytes{};
  text.append(bytes.data(), static_cast<std::size_t>(Codec::encode(code, bytes.data()) - bytes.data()));
}

bool is_continuation(char byte) { return Codec::is_trail(byte); }

std::size_t find_malformed(std::string_view text) {
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); next != end;) {
    const char* const start = next;
    if (!boost::nowide::utf::is_valid_codepoint(Codec::decode(next, end)))
      return static_cast<std::size_t>(start - text.data());
  }
  return std::string_view::npos;
}

// The ranges below are not taken from a Unicode library. Which characters make a name or a space is part of
// the file format, and must not change with a version of Unicode. And the tables of utf8proc 2.8, a small
// such library, are 336 KiB: more than all of flinch::runtime adds to a game, for the place of a caret.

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
