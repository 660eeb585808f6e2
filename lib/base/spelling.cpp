#include "base/spelling.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "base/utf8.hpp"

namespace flinch::syntax {
namespace {

template <class Real>
std::string shortest(Real number) {
  if (std::isnan(number)) return "nan";
  const auto size = static_cast<double>(std::abs(number));
  const bool everyday = size == 0 || (size >= 1e-5 && size < 1e15);
  std::array<char, 48> text{};
  const auto written = std::to_chars(text.data(), text.data() + text.size(), number,
                                     everyday ? std::chars_format::fixed : std::chars_format::scientific);
  return {text.data(), written.ptr};
}

bool is_plain(std::string_view name) {
  return !name.empty() && word_length(name) == name.size() && name != "true" && name != "false";
}

std::string in_quotes(std::string_view name) {
  std::string text = "'";
  for (const char byte : name) text.append(byte == '\'' ? 2 : 1, byte);
  return text + '\'';
}

}  // namespace

std::size_t word_length(std::string_view text) {
  std::size_t length = 0;
  while (length < text.size()) {
    const utf8::Character next = utf8::first(text.substr(length));
    const bool digit = next.code >= '0' && next.code <= '9';
    if (next.code != '_' && !utf8::is_letter(next.code) && !(digit && length != 0)) break;
    length += next.bytes;
  }
  return length;
}

std::string quote_name(std::string_view name) { return is_plain(name) ? std::string(name) : in_quotes(name); }

std::string quote_path(std::string_view path) {
  for (std::size_t begin = 0; begin <= path.size();) {
    const std::size_t end = std::min(path.find('/', begin), path.size());
    if (!is_plain(path.substr(begin, end - begin))) return in_quotes(path);
    begin = end + 1;
  }
  return std::string(path);
}

std::string spell(double number) { return shortest(number); }
std::string spell(float number) { return shortest(number); }

std::string_view spell(Comparison comparison) {
  static constexpr std::array<std::string_view, 6> signs{"<", "<=", ">", ">=", "==", "!="};
  return signs[static_cast<std::size_t>(comparison)];
}

}  // namespace flinch::syntax
