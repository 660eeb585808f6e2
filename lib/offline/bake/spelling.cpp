#include "offline/bake/spelling.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <map>

#include "base/utf8.hpp"
#include "flinch/detail/type_id.hpp"

namespace flinch::detail::cpp {
namespace {

/// Keywords, and the macros of compilers and of the standard library that a name is at all likely to be.
constexpr std::string_view reserved =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t "
    "class"
    " co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue"
    " contract_assert decltype default delete do double dynamic_cast else enum explicit export extern false "
    "float"
    " for friend goto if inline int long mutable namespace new noexcept not not_eq nullptr operator or or_eq"
    " private protected public register reinterpret_cast requires return short signed sizeof static"
    " static_assert static_cast struct switch template this thread_local throw true try typedef typeid "
    "typename"
    " typeof union unsigned using virtual void volatile wchar_t while xor xor_eq"
    " defined errno linux unix stdin stdout stderr EOF INFINITY NAN NULL ";

struct Letters {
  char32_t first;
  char32_t last;
};

/// Letters that every compiler takes anywhere in an identifier: Latin, Greek, Cyrillic, Hebrew, Arabic, kana,
/// Han and Hangul.
constexpr std::array<Letters, 16> portable{{{0xC0, 0xD6},
                                            {0xD8, 0xF6},
                                            {0xF8, 0x24F},
                                            {0x391, 0x3A1},
                                            {0x3A3, 0x3CE},
                                            {0x400, 0x481},
                                            {0x490, 0x4F9},
                                            {0x5D0, 0x5EA},
                                            {0x621, 0x63A},
                                            {0x641, 0x64A},
                                            {0x1EA0, 0x1EF9},
                                            {0x3041, 0x3096},
                                            {0x30A1, 0x30FA},
                                            {0x30FC, 0x30FC},
                                            {0x4E00, 0x9FA5},
                                            {0xAC00, 0xD7A3}}};

bool is_portable(char32_t code) {
  return std::ranges::any_of(portable,
                             [&](Letters range) { return code >= range.first && code <= range.last; });
}

bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }

/// The lowest `count` digits, each of `bits`.
std::string digits(std::uint64_t number, unsigned count, unsigned bits = 4) {
  std::string text;
  while (count-- != 0) text += "0123456789ABCDEF"[number >> (bits * count) & ((1U << bits) - 1)];
  return text;
}

std::string with_suffix(std::string word, std::string_view suffix) {
  if (!word.ends_with('_')) word += '_';
  return word.append(suffix);
}

struct Spelt {
  std::string word;
  /// Whether it reads as the name does.
  bool is_exact = true;
};

Spelt spell_name(std::string_view name) {
  Spelt spelt;
  std::string& word = spelt.word;
  for (std::string_view rest = name; !rest.empty(); rest.remove_prefix(utf8::first(rest).bytes)) {
    const char32_t code = utf8::first(rest).code;
    if (code < 0x80 && (is_digit(code) || utf8::is_letter(code))) {
      word += static_cast<char>(code);
    } else if (is_portable(code)) {
      word += "\\u" + digits(code, 4);
    } else if (code >= 0x80) {
      word += 'u' + digits(code, code > 0xFFFF ? 6 : 4);
      spelt.is_exact = false;
    } else {
      // C++ keeps for itself a name that has two underscores together, or may if it begins with one.
      const bool fits = !word.empty() && !word.ends_with('_');
      if (fits) word += '_';
      spelt.is_exact &= fits && code == '_';
    }
  }
  if (word.empty()) return {"unnamed", false};
  if (is_digit(static_cast<char32_t>(word.front()))) return {'_' + word, false};
  if (reserved.find(' ' + word + ' ') != std::string_view::npos) return {word + '_', false};
  return spelt;
}

}  // namespace

std::string identifier(std::string_view name) { return spell_name(name).word; }

std::vector<std::string> identifiers(const std::vector<std::string>& names,
                                     const std::vector<std::string_view>& taken) {
  std::vector<Spelt> all;
  std::map<std::string, std::size_t> uses;
  for (const std::string& name : names) {
    Spelt& spelt = all.emplace_back(spell_name(name));
    if (std::ranges::find(taken, spelt.word) != taken.end()) spelt = {spelt.word + '_', false};
    ++uses[spelt.word];
  }
  std::vector<std::string> words;
  for (std::size_t index = 0; index < names.size(); ++index) {
    std::string word = all[index].word;
    if (!all[index].is_exact && uses[word] > 1) {
      do {
        word = with_suffix(word, digits(hash_word(hash_text(names[index])), 4));
      } while (!uses.emplace(word, 1).second);
    }
    words.push_back(std::move(word));
  }
  return words;
}

std::string literal(std::string_view text) {
  std::string quoted = "\"";
  for (const char byte : text) {
    // A question mark could begin a trigraph. An octal escape ends after three digits, and a hexadecimal one
    // would run on.
    const bool is_plain = byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\' && byte != '?';
    quoted += is_plain ? std::string{byte} : '\\' + digits(static_cast<unsigned char>(byte), 3, 3);
  }
  return quoted + '"';
}

}  // namespace flinch::detail::cpp
