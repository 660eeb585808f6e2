#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <utility>

#include "flinch/io.hpp"
#include "support/catch.hpp"

namespace flinch::test {

/// A row of a table-driven test.
struct Case {
  std::string text;
  std::string expected;
};

/// `line:column: message` for each, a line apiece.
inline std::string brief(const Diagnostics& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (!text.empty()) text += '\n';
    text +=
        std::to_string(diagnostic.line) + ':' + std::to_string(diagnostic.column) + ": " + diagnostic.message;
  }
  return text;
}

template <class T>
T must(Result<T> result) {
  INFO(to_string(result.diagnostics()));
  REQUIRE(result);
  return *std::move(result);
}

inline std::string repeat(std::string_view text, std::size_t times) {
  std::string result;
  result.reserve(text.size() * times);
  while (times-- > 0) result += text;
  return result;
}

inline std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

}  // namespace flinch::test
