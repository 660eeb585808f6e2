#include "offline/syntax/lexer.hpp"

#include <algorithm>
#include <array>

#include "base/utf8.hpp"

namespace flinch::syntax {
namespace {

constexpr std::size_t npos = std::string_view::npos;

bool is_digit(char32_t code) { return code >= '0' && code <= '9'; }
bool continues_number(char32_t code) {
  return code == '_' || code == '.' || is_digit(code) || utf8::is_letter(code);
}

std::size_t skip(std::string_view text, std::size_t at, bool (*accepts)(char32_t)) {
  while (at < text.size()) {
    const utf8::Character character = utf8::first(text.substr(at));
    if (!accepts(character.code)) break;
    at += character.bytes;
  }
  return at;
}

bool is_sign(std::string_view text) { return text.starts_with('-') || text.starts_with('+'); }

bool starts_number(std::string_view text) {
  if (is_sign(text)) text.remove_prefix(1);
  if (text.starts_with('.')) text.remove_prefix(1);
  return !text.empty() && is_digit(utf8::first(text).code);
}

std::size_t number_length(std::string_view text) {
  const std::size_t end = skip(text, 1, continues_number);
  const bool signed_exponent = (text[end - 1] == 'e' || text[end - 1] == 'E') && is_sign(text.substr(end));
  return signed_exponent ? skip(text, end + 1, continues_number) : end;
}

std::size_t quoted_length(std::string_view text) {
  std::size_t quote = text.find('\'', 1);
  while (quote != npos && text.substr(quote).starts_with("''")) quote = text.find('\'', quote + 2);
  return quote == npos ? npos : quote + 1;
}

/// Other languages' operators are read whole too, so that a message can name them.
std::size_t symbol_length(std::string_view text) {
  static constexpr std::array<std::string_view, 20> operators{
      "===", "!==", "&&", "||", "<=", ">=", "==", "!=", "+=", "-=",
      "=>",  "=<",  "<>", "~=", "++", "--", "*=", "/=", ":=", "->"};
  if (text.size() > 1 && std::string_view("=&|<>+-").find(text[1]) != npos) {
    for (const std::string_view spelling : operators) {
      if (text.starts_with(spelling)) return spelling.size();
    }
  }
  return utf8::first(text).bytes;
}

}  // namespace

Token next_token(std::string_view text, std::uint32_t from) {
  const std::size_t begin = skip(text, from, utf8::is_space);
  const std::string_view rest = text.substr(begin);
  const auto token = [&](Token::Kind kind, std::size_t length) {
    const Span span{static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(begin + length)};
    return Token{kind, rest.substr(0, length), span};
  };
  if (rest.empty()) return token(Token::Kind::end, 0);
  if (const std::size_t word = word_length(rest); word != 0) return token(Token::Kind::word, word);
  if (starts_number(rest)) return token(Token::Kind::number, number_length(rest));
  if (rest[0] != '\'') return token(Token::Kind::symbol, symbol_length(rest));
  const std::size_t length = quoted_length(rest);
  return length == npos ? token(Token::Kind::unclosed_quote, rest.size())
                        : token(Token::Kind::quoted, length);
}

std::string name_of(const Token& token) {
  if (token.kind != Token::Kind::quoted) return std::string(token.text);
  std::string name;
  for (std::size_t at = 1; at + 1 < token.text.size(); ++at) {
    name += token.text[at];
    if (token.text[at] == '\'') ++at;
  }
  return name;
}

}  // namespace flinch::syntax
