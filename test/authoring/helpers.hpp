#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "flinch/flinch.hpp"
#include "support/catch.hpp"

namespace flinch::test {

inline constexpr float dt = 0.25F;

/// A context that keeps the words that callbacks write, in order.
struct Log {
  std::string words;

  void add(std::string_view word) { words.append(words.empty() ? "" : " ").append(word); }
  /// What was written since the last call.
  std::string take() { return std::exchange(words, {}); }
};

/// A callback that writes a word.
struct Say {
  std::string word;

  void operator()(Log& log) const { log.add(word); }
};

/// A child that writes `+Name` as it enters and `-Name` as it exits.
inline StateBuilder<Log> logged(const StateBuilder<Log>& parent, const std::string& name) {
  return parent.state(name).enter(Say{"+" + name}).exit(Say{"-" + name});
}

template <class T>
T checked(Result<T> result) {
  if (!result) FAIL(to_string(result.diagnostics()));
  return *std::move(result);
}

/// Checks that something failed, and that its errors have this text.
inline void check_error(const Diagnostics& diagnostics, std::string_view text) {
  const std::string errors = to_string(diagnostics);
  CAPTURE(errors, text);
  CHECK(has_errors(diagnostics));
  CHECK(errors.find(text) != std::string::npos);
}

}  // namespace flinch::test
