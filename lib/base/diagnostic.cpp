#include "flinch/diagnostic.hpp"

#include <algorithm>
#include <string_view>

#include "base/concat.hpp"
#include "base/utf8.hpp"
#include "flinch/failure.hpp"
#include "flinch/result.hpp"

namespace flinch {
namespace {

std::size_t cells_before_caret(const Diagnostic& diagnostic) {
  std::string_view rest = diagnostic.excerpt;
  std::size_t cells = 0;
  for (std::uint32_t count = 0; count < diagnostic.caret && !rest.empty(); ++count) {
    const utf8::Character character = utf8::first(rest);
    cells += utf8::width(character.code);
    rest.remove_prefix(character.bytes);
  }
  return cells;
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
  return std::any_of(diagnostics.begin(), diagnostics.end(),
                     [](const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; });
}

std::string to_string(const Diagnostic& diagnostic) {
  using detail::concat;
  std::string text = diagnostic.file;
  if (diagnostic.line != 0)
    text += concat(
        {text.empty() ? "" : ":", std::to_string(diagnostic.line), ":", std::to_string(diagnostic.column)});
  text +=
      concat({text.empty() ? "" : ": ",
              diagnostic.severity == Severity::error ? "error: " : "warning: ", diagnostic.message, "\n"});
  if (!diagnostic.excerpt.empty())
    text +=
        concat({"  ", diagnostic.excerpt, "\n  ", std::string(cells_before_caret(diagnostic), ' '), "^\n"});
  for (const std::string& note : diagnostic.notes) text += concat({"  ", note, "\n"});
  return text;
}

std::string to_string(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += to_string(diagnostic);
  return text;
}

}  // namespace flinch
