#include "flinch/diagnostic.hpp"

#include <algorithm>
#include <array>
#include <cinttypes>
#include <cstdio>
#include <string_view>

#include "base/concat.hpp"
#include "base/utf8.hpp"
#include "flinch/failure.hpp"
#include "flinch/result.hpp"

namespace flinch {
namespace {

void spell_excerpt(std::string& text, const Diagnostic& diagnostic) {
  std::string_view rest = diagnostic.excerpt;
  detail::append(text, {"  ", rest, "\n  "});
  for (std::uint32_t count = 0; count < diagnostic.caret && !rest.empty(); ++count) {
    const utf8::Character character = utf8::first(rest);
    detail::append(text, {{"  ", utf8::width(character.code)}});
    rest.remove_prefix(character.bytes);
  }
  detail::append(text, {"^\n"});
}

void spell(std::string& text, const Diagnostic& diagnostic) {
  std::array<char, 24> position{};
  if (diagnostic.line != 0)
    std::snprintf(position.data(), position.size(), "%" PRIu32 ":%" PRIu32, diagnostic.line,
                  diagnostic.column);
  const bool has_file = !diagnostic.file.empty();
  const bool has_line = diagnostic.line != 0;
  detail::append(
      text,
      {diagnostic.file, has_file && has_line ? ":" : "", position.data(), has_file || has_line ? ": " : "",
       diagnostic.severity == Severity::error ? "error: " : "warning: ", diagnostic.message, "\n"});
  if (!diagnostic.excerpt.empty()) spell_excerpt(text, diagnostic);
  for (const std::string& note : diagnostic.notes) detail::append(text, {"  ", note, "\n"});
}

}  // namespace

void detail::fail_to_read(const Diagnostics& errors) {
  fail(concat({"the value of a failed Result was read; test it first. Its errors:\n", to_string(errors)}));
}

Result<void>::Result(Diagnostics diagnostics) : diagnostics_(std::move(diagnostics)) {}
Result<void>::Result(Diagnostic diagnostic) : diagnostics_(detail::list_of(std::move(diagnostic))) {}
Diagnostics Result<void>::diagnostics() && { return std::move(diagnostics_); }

Diagnostics detail::list_of(Diagnostic&& diagnostic) {
  Diagnostics list;
  list.push_back(std::move(diagnostic));
  return list;
}

bool has_errors(const Diagnostics& diagnostics) {
  return std::ranges::any_of(
      diagnostics, [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; });
}

std::string to_string(const Diagnostic& diagnostic) {
  std::string text;
  spell(text, diagnostic);
  return text;
}

std::string to_string(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) spell(text, diagnostic);
  return text;
}

}  // namespace flinch
