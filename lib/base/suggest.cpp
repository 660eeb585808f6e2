#include "base/suggest.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <limits>

#include "base/concat.hpp"
#include "base/utf8.hpp"

namespace flinch::detail {
namespace {

constexpr std::size_t far = std::numeric_limits<std::size_t>::max();
constexpr std::size_t most_edits = 3;
/// Names that differ over a longer stretch are not compared, which bounds the cost of a candidate.
constexpr std::size_t longest_stretch = 40;

/// An accent that is a character of its own, as macOS writes them in file names.
bool is_combining(char32_t code) {
  return (code >= 0x300 && code <= 0x36F) || code == 0x3099 || code == 0x309A;
}

bool has_combining(std::string_view text) {
  for (; !text.empty(); text.remove_prefix(1)) {
    if (is_combining(utf8::first(text).code)) return true;
  }
  return false;
}

/// Characters in lower case, without combining accents.
struct Stretch {
  std::array<char32_t, longest_stretch> codes{};
  std::size_t size = 0;

  bool read(std::string_view text) {
    for (std::size_t count = 0; !text.empty() && count < codes.size(); ++count) {
      const utf8::Character character = utf8::first(text);
      const bool capital = character.code >= 'A' && character.code <= 'Z';
      if (!is_combining(character.code))
        codes[size++] = capital ? character.code + (U'a' - U'A') : character.code;
      text.remove_prefix(character.bytes);
    }
    return text.empty();
  }
};

void drop_common_ends(std::string_view& a, std::string_view& b) {
  auto head =
      static_cast<std::size_t>(std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin());
  while (head > 0 && head < a.size() && utf8::is_continuation(a[head])) --head;
  a.remove_prefix(head);
  b.remove_prefix(head);
  auto tail =
      static_cast<std::size_t>(std::mismatch(a.rbegin(), a.rend(), b.rbegin(), b.rend()).first - a.rbegin());
  while (tail > 0 && utf8::is_continuation(a[a.size() - tail])) --tail;
  a.remove_suffix(tail);
  b.remove_suffix(tail);
}

/// Insertions, deletions, changes and swaps of neighbours, or `far` if there are more than `allowed`.
std::size_t count_edits(const Stretch& a, const Stretch& b, std::size_t allowed) {
  if (std::max(a.size, b.size) - std::min(a.size, b.size) > allowed) return far;
  std::array<std::array<std::size_t, longest_stretch + 1>, 3> rows{};
  for (std::size_t j = 0; j <= b.size; ++j) rows[0][j] = j;
  for (std::size_t i = 1; i <= a.size; ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i - 1) % 3];
    std::size_t least = row[0] = i;
    for (std::size_t j = 1; j <= b.size; ++j) {
      const std::size_t change = a.codes[i - 1] == b.codes[j - 1] ? 0 : 1;
      row[j] = std::min(std::min(above[j], row[j - 1]) + 1, above[j - 1] + change);
      const bool swapped =
          i > 1 && j > 1 && a.codes[i - 1] == b.codes[j - 2] && a.codes[i - 2] == b.codes[j - 1];
      if (swapped) row[j] = std::min(row[j], rows[(i - 2) % 3][j - 2] + 1);
      least = std::min(least, row[j]);
    }
    if (least > allowed) return far;
  }
  const std::size_t edits = rows[a.size % 3][b.size];
  return edits > allowed ? far : edits;
}

/// None for one character, one up to four, two up to eight, and then three.
std::size_t edits_allowed(std::string_view name) {
  std::size_t characters = 0;
  for (const char byte : name.substr(0, longest_stretch)) characters += utf8::is_continuation(byte) ? 0U : 1U;
  return characters < 2 ? 0 : std::min((characters + 3) / 4, most_edits);
}

}  // namespace

Suggestion::Suggestion(std::string_view misspelt) : misspelt_(misspelt), distance_(far) {}

void Suggestion::consider(std::string_view candidate) {
  std::string_view misspelt = misspelt_;
  if (distance_ == 0 || candidate.empty() || candidate == misspelt) return;
  const std::size_t allowed =
      std::min(edits_allowed(candidate.size() > misspelt.size() ? candidate : misspelt), distance_ - 1);
  std::string_view differing = candidate;
  drop_common_ends(misspelt, differing);
  Stretch a;
  Stretch b;
  if (!a.read(misspelt) || !b.read(differing)) return;
  const std::size_t edits = count_edits(a, b, allowed);
  if (edits == far) return;
  distance_ = edits;
  best_ = candidate;
}

std::string Suggestion::hint() const {
  if (best_.empty()) return {};
  const bool may_look_alike = has_combining(best_) != has_combining(misspelt_);
  return concat(
      {"; did you mean ", cite(best_), may_look_alike ? ", whose accents are encoded another way?" : "?"});
}

std::string cite(std::string_view text) {
  constexpr std::size_t most_characters = 80;
  std::string cited = concat({"'"});
  for (std::size_t count = 0; !text.empty() && count < most_characters; ++count) {
    const utf8::Character character = utf8::first(text);
    const std::string_view bytes{text.data(), character.bytes};
    text.remove_prefix(character.bytes);
    if (character.code == '\n' || character.code == '\t') {
      append(cited, {character.code == '\n' ? "\\n" : "\\t"});
    } else if (utf8::is_control(character.code)) {
      std::array<char, 12> escape{};
      std::snprintf(escape.data(), escape.size(), "\\u%04x", static_cast<unsigned>(character.code));
      append(cited, {escape.data()});
    } else {
      append(cited, {character.valid ? bytes : "\xEF\xBF\xBD"});
    }
  }
  append(cited, {text.empty() ? "'" : "...'"});
  return cited;
}

}  // namespace flinch::detail
