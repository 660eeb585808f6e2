#include "io/json/json_mistake.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/number.hpp"
#include "base/suggest.hpp"
#include "base/utf8.hpp"
#include "io/json/gap.hpp"

namespace flinch::io {
namespace {

using detail::cite;

constexpr std::string_view delimiters = " \t\r\n,:{}[]\"/";

struct Mistake {
  std::size_t offset;
  std::string message;
};

/// The whole word around `offset`, since a parser stops in the middle of `nothing` or `0.5f`.
std::string_view word_at(std::string_view text, std::size_t offset, std::size_t floor) {
  while (offset > floor && delimiters.find(text[offset - 1]) == std::string_view::npos) --offset;
  const std::string_view rest = text.substr(offset);
  return rest.substr(0, std::max<std::size_t>(rest.find_first_of(delimiters), 1));
}

Mistake string_mistake(std::string_view text, std::size_t quote) {
  for (std::size_t at = quote + 1;
       at < text.size() && text[at] != '\n' && text[at] != '\r' && text[at] != '"'; ++at) {
    if (static_cast<unsigned char>(text[at]) < ' ')
      return {at, "a string cannot hold " + cite(text.substr(at, 1)) + "; write it as an escape"};
    if (text[at] != '\\') continue;
    if (text.substr(++at, 1).find_first_of("\"\\/bfnrtu") != 0)
      return {at - 1, "unknown escape; write \\\\ for a backslash"};
  }
  const std::string_view line = text.substr(quote + 1, text.find('\n', quote) - quote - 1);
  if (line.find("\\u") < line.find('"'))
    return {quote, "a \\u escape needs four hexadecimal digits, and a surrogate needs its pair"};
  return {quote, "this string is not closed on its line"};
}

std::string advice_on(std::string_view word, Expected expected) {
  if (word.empty() || delimiters.find(word[0]) != std::string_view::npos) return "";
  const char32_t first = utf8::first(word).code;
  if (word.starts_with("<<<<<<<") || word.starts_with("======="))
    return "; the file has an unresolved merge conflict";
  if (first == '#') return "; a comment starts with //";
  if (utf8::is_space(first)) return "; this is a special space, so type a plain one";
  if (first == '\'' || (first >= 0x2018 && first <= 0x201E)) return "; strings go in plain double quotes";
  if (expected == Expected::key) return "";
  if (syntax::read_number(word) || (first >= '0' && first <= '9'))
    return "; a JSON number is written like 0.5, -2 or 1e3";
  if (word == "NaN" || word == "nan" || word == "inf" || word.ends_with("Infinity"))
    return "; JSON has only finite numbers";
  if (expected != Expected::value || !utf8::is_letter(first)) return "";
  detail::Suggestion suggestion(word);
  for (const std::string_view literal : {"true", "false", "null"}) suggestion.consider(literal);
  return suggestion.nearest().empty() ? "; text goes in double quotes" : suggestion.hint();
}

Mistake token_mistake(std::string_view text, Expected expected, std::size_t offset, Progress progress) {
  const auto open = static_cast<std::size_t>(progress.open);
  if (text.substr(offset).starts_with('"') && expected == Expected::comma) {
    return {offset, "a ',' is missing before this"};
  }
  const bool cut_number = expected == Expected::comma && offset == progress.understood &&
                          delimiters.find(text[offset]) == std::string_view::npos;
  const std::string_view word = word_at(text, offset, expected == Expected::value || cut_number ? 0 : offset);
  constexpr std::array<std::string_view, 5> wanted{"a value", "a key in double quotes", "':'", "',' or ",
                                                   "the end of the file"};
  if (cut_number) expected = Expected::value;
  std::string message = "expected " + std::string(wanted[static_cast<std::size_t>(expected)]);
  if (expected == Expected::comma) message += text[open] == '{' ? "'}'" : "']'";
  return {static_cast<std::size_t>(word.data() - text.data()),
          message + ", but found " + cite(word) + advice_on(word, expected)};
}

Mistake find_mistake(std::string_view text, Expected expected, std::size_t offset, Progress progress) {
  if (expected == Expected::less_nesting) {
    return {static_cast<std::size_t>(progress.open),
            "nested too deeply: states, and values in them, nest at most " + std::to_string(limits::nesting) +
                " deep"};
  }
  if (expected == Expected::smaller_number) return {offset, "this number is too large"};

  const bool has_mark = progress.understood == 0 && text.starts_with(utf8::byte_order_mark);
  std::size_t next = skip_gap(text, has_mark ? utf8::byte_order_mark.size() : progress.understood);
  if (next < text.size() && (text[next] == ',' || text[next] == ':') && next < offset)
    next = skip_gap(text, next + 1);
  if (expected == Expected::valid_string) return string_mistake(text, next);
  if (text.substr(next).starts_with("/*")) return {next, "this comment is never closed"};
  if (text.substr(next).starts_with('/')) return {next, "a comment starts with // or /*"};
  if (next < text.size()) return token_mistake(text, expected, next, progress);
  if (progress.open == Place::none) return {0, "the file is empty"};
  const auto open = static_cast<std::size_t>(progress.open);
  return {open, "the file ends before this " + cite(text.substr(open, 1)) + " is closed"};
}

}  // namespace

void report_mistake(std::string_view text, Expected expected, std::size_t offset, Progress progress,
                    Report& report) {
  Mistake mistake = find_mistake(text, expected, offset, progress);
  report.error(static_cast<Place>(mistake.offset), std::move(mistake.message));
}

}  // namespace flinch::io
