#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace flinch {

/// Where something was written: a byte offset into a `Source`.
enum class Place : std::uint32_t { none = 0xFFFFFFFF };

enum class Severity : std::uint8_t { error, warning };

struct Diagnostic {
  Severity severity = Severity::error;
  std::string message{};
  /// Empty for what did not come from a file; the message then names the place.
  std::string file{};
  /// From 1, in characters. 0 when unknown.
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  /// The offending line, shortened if long, and the character in it (from 0) to point at.
  std::string excerpt{};
  std::uint32_t caret = 0;
  /// The model element concerned, and the byte within its text.
  Place place = Place::none;
  std::uint32_t offset = 0;
  /// How the file came to be used, innermost first, as in `included from boss.flinch.json:12:30`.
  std::vector<std::string> notes{};
};

using Diagnostics = std::vector<Diagnostic>;

[[nodiscard]] bool has_errors(const Diagnostics& diagnostics);

/// `file:line:column: error: message`, then the offending line, a caret and the notes. Ends with a newline.
[[nodiscard]] std::string to_string(const Diagnostic& diagnostic);
[[nodiscard]] std::string to_string(const Diagnostics& diagnostics);

}  // namespace flinch
