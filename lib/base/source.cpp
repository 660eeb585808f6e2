#include "flinch/source.hpp"

#include <algorithm>
#include <charconv>
#include <string_view>
#include <utility>
#include <vector>

#include "base/utf8.hpp"

namespace flinch {
namespace {

constexpr std::size_t milestone_bytes = 1024;
/// Characters shown on each side of the caret.
constexpr std::size_t excerpt_reach = 100;
constexpr std::string_view ellipsis = "...";

bool is_line_break(char byte) { return byte == '\n' || byte == '\r'; }

std::size_t start_of(std::string_view text) {
  return text.starts_with(utf8::byte_order_mark) ? utf8::byte_order_mark.size() : 0;
}

/// Appends up to `excerpt_reach` characters of a line, made safe to print. Returns how many, and drops them.
std::uint32_t show(std::string& excerpt, std::string_view& text) {
  std::uint32_t count = 0;
  for (; count < excerpt_reach && !text.empty() && !is_line_break(text[0]); ++count) {
    const utf8::Character character = utf8::first(text);
    utf8::append(excerpt, utf8::is_control(character.code) ? U' ' : character.code);
    text.remove_prefix(character.bytes);
  }
  return count;
}

void add_excerpt(Diagnostic& diagnostic, std::string_view before, std::string_view after) {
  std::size_t begin = before.size();
  for (std::size_t count = 0; count < excerpt_reach && begin > 0 && !is_line_break(before[begin - 1]);
       ++count) {
    const std::size_t end = begin--;
    while (begin > 0 && end - begin < 4 && utf8::is_continuation(before[begin])) --begin;
    if (utf8::first(before.substr(begin)).bytes != end - begin) begin = end - 1;
  }
  if (begin > 0 && !is_line_break(before[begin - 1])) diagnostic.excerpt = ellipsis;
  before.remove_prefix(begin);
  diagnostic.caret = static_cast<std::uint32_t>(diagnostic.excerpt.size());
  diagnostic.caret += show(diagnostic.excerpt, before);
  show(diagnostic.excerpt, after);
  if (!after.empty() && !is_line_break(after[0])) diagnostic.excerpt += ellipsis;
}

struct Escape {
  std::size_t written;
  std::size_t decoded;
};

/// The bytes of the JSON escape that starts `text`, and of what it stands for.
Escape measure_escape(std::string_view text) {
  if (text.size() < 6 || text[1] != 'u') return {2, 1};
  unsigned code = 0;
  std::from_chars(text.data() + 2, text.data() + 6, code, 16);
  if (code >= 0xD800 && code < 0xDC00) return {12, 4};
  if (code >= 0x800) return {6, 3};
  return {6, code < 0x80 ? 1U : 2U};
}

}  // namespace

struct Source::Contents {
  struct Position {
    std::uint32_t line = 1;
    std::uint32_t column = 1;
  };

  Contents(std::string file, std::string written)
      : name(std::move(file)), text(std::move(written)), milestones(1) {
    for (std::size_t at = milestone_bytes; at <= text.size(); at += milestone_bytes) {
      milestones.push_back(advance(milestones.back(), at - milestone_bytes, at));
    }
  }

  [[nodiscard]] Position advance(Position position, std::size_t from, std::size_t to) const {
    for (std::size_t at = std::max(from, start_of(text)); at < to; ++at) {
      if (text[at] == '\n' || (text[at] == '\r' && text[at + 1] != '\n')) {
        position = {position.line + 1, 1};
      } else if (!utf8::is_continuation(text[at])) {
        ++position.column;
      }
    }
    return position;
  }

  std::string name;
  std::string text;
  /// At even steps through the text, so that finding a position is cheap however long its line.
  std::vector<Position> milestones;
};

Source::Source(std::string name, std::string text)
    : contents_(detail::own(new Contents{std::move(name), std::move(text)})) {}

const std::string& Source::name() const { return contents_->name; }
const std::string& Source::text() const { return contents_->text; }

Diagnostic Source::diagnose(Severity severity, std::string message, Place place) const {
  Diagnostic diagnostic{.severity = severity, .message = std::move(message), .file = name(), .place = place};
  if (place == Place::none) return diagnostic;
  const std::size_t start = start_of(text());
  const std::size_t at = std::clamp(static_cast<std::size_t>(place), start, text().size());
  const auto position =
      contents_->advance(contents_->milestones[at / milestone_bytes], at - at % milestone_bytes, at);
  diagnostic.line = position.line;
  diagnostic.column = position.column;
  const std::string_view whole = text();
  add_excerpt(diagnostic, whole.substr(start, at - start), whole.substr(at));
  return diagnostic;
}

Place Source::inside_string(Place string, std::size_t offset) const {
  auto at = static_cast<std::size_t>(string);
  if (at >= text().size() || text()[at] != '"') return string;
  ++at;
  for (std::size_t decoded = 0; decoded < offset && at < text().size() && text()[at] != '"';) {
    const Escape step =
        text()[at] == '\\' ? measure_escape(std::string_view(text()).substr(at)) : Escape{1, 1};
    at += step.written;
    decoded += step.decoded;
  }
  return static_cast<Place>(std::min(at, text().size()));
}

}  // namespace flinch
