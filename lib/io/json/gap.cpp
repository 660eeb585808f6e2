#include "io/json/gap.hpp"

#include <algorithm>

namespace flinch::io {
namespace {

constexpr std::string_view blanks = " \t\r\n";

/// Past one blank or one comment. A `//` comment stops short of its line break.
std::size_t step(std::string_view text, std::size_t at) {
  const std::string_view rest = text.substr(at);
  if (rest.starts_with("//")) return std::min(text.find_first_of("\r\n", at), text.size());
  if (rest.starts_with("/*")) {
    const std::size_t close = text.find("*/", at + 2);
    return close == std::string_view::npos ? at : close + 2;
  }
  return !rest.empty() && blanks.find(rest[0]) != std::string_view::npos ? at + 1 : at;
}

std::string_view between(std::string_view text, std::size_t from, std::size_t to) {
  return text.substr(from, to - from);
}

/// Where the comma at or after `at` ends, or `at` if the next token is another.
std::size_t past_comma(std::string_view text, std::size_t at) {
  const std::size_t next = skip_gap(text, at);
  return text[next] == ',' ? next + 1 : at;
}

}  // namespace

std::size_t skip_gap(std::string_view text, std::size_t at) {
  for (std::size_t next = step(text, at); next != at; next = step(text, at)) at = next;
  return at;
}

std::string_view remark_at(std::string_view text, std::size_t at) {
  std::size_t end = at;
  while (text[end] != '\r' && text[end] != '\n') {
    const std::size_t next = step(text, end);
    if (next == end) {
      const std::string_view gap = between(text, at, text[end] == '}' || text[end] == ']' ? end : at);
      return gap.substr(0, gap.find_last_not_of(blanks) + 1);
    }
    end = next;
  }
  return between(text, at, end);
}

Surroundings surroundings(std::string_view text, std::size_t previous, std::size_t from, std::size_t to) {
  Surroundings around;
  std::size_t lead = past_comma(text, previous);
  lead += remark_at(text, lead).size();
  const std::size_t comments = text.find_first_not_of(blanks, lead);
  around.space = between(text, lead, comments);
  around.comments = between(text, comments, from);

  const std::size_t after = past_comma(text, to);
  around.comma = after != to;
  if (around.comma) around.before_comma = between(text, to, after - 1);
  around.remark = remark_at(text, after);
  around.closing = between(text, after + around.remark.size(), skip_gap(text, after));
  return around;
}

bool ends_in_line_comment(std::string_view gap) {
  std::size_t last = 0;
  for (std::size_t at = 0; at < gap.size(); at = std::max(step(gap, at), at + 1)) last = at;
  return gap.substr(last).starts_with("//");
}

}  // namespace flinch::io
