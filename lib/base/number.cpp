#include "base/number.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <string>

namespace flinch::syntax {
namespace {

bool take(std::string_view& text, std::string_view choices) {
  if (text.empty() || choices.find(text[0]) == std::string_view::npos) return false;
  text.remove_prefix(1);
  return true;
}

/// True for a minus.
bool take_sign(std::string_view& text) { return !take(text, "+") && take(text, "-"); }

std::string_view take_digits(std::string_view& text) {
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789"));
  text.remove_prefix(digits.size());
  return digits;
}

std::optional<std::int64_t> take_exponent(std::string_view& text) {
  if (!take(text, "eE")) return 0;
  const bool negative = take_sign(text);
  const std::string_view digits = take_digits(text);
  if (digits.empty()) return std::nullopt;
  constexpr std::int64_t beyond_any_number = 1'000'000'000;
  std::int64_t exponent = 0;
  for (const char digit : digits) exponent = std::min(exponent * 10 + (digit - '0'), beyond_any_number);
  return negative ? -exponent : exponent;
}

}  // namespace

std::optional<Number> read_number(std::string_view text) {
  const bool negative = take_sign(text);
  const std::string_view whole = take_digits(text);
  const std::string_view fraction = take(text, ".") ? take_digits(text) : std::string_view{};
  const std::optional<std::int64_t> exponent = take_exponent(text);
  take(text, "fF");
  const bool looks_octal = whole.size() > 1 && whole[0] == '0';
  if (!exponent || !text.empty() || (whole.empty() && fraction.empty()) || looks_octal) return std::nullopt;

  // Not every standard library has from_chars for floats. Without its point, a number reads the same to
  // strtod in every locale.
  std::string plain = negative ? "-" : "";
  plain.append(whole).append(fraction).append("e");
  plain += std::to_string(*exponent - static_cast<std::int64_t>(fraction.size()));
  return Number{std::strtod(plain.c_str(), nullptr), std::strtof(plain.c_str(), nullptr)};
}

}  // namespace flinch::syntax
