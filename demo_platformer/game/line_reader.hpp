#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "flinch/result.hpp"
#include "flinch/source.hpp"

namespace demo {

/// Reads the demo's line-based files: levels, replays and art. It keeps the first error and then reads
/// nothing more, so a parser checks once, at the end.
class LineReader {
 public:
  explicit LineReader(const flinch::Source& source);

  /// Reads the first line, `FORMAT VERSION`, and refuses another format or a later version.
  void header(std::string_view format, int version);

  /// Moves to the next line that is neither blank nor a `#` comment. Words left unread are an error.
  bool next_line();
  /// Moves to the very next line, whatever it holds.
  bool next_raw_line();

  /// Whether the line has another word before any comment.
  [[nodiscard]] bool has_word() const;
  [[nodiscard]] std::string_view peek() const;
  [[nodiscard]] std::string_view rest_of_line() const { return line_; }
  /// Reads the next word if it is `keyword`, in any letter case.
  bool accept(std::string_view keyword);
  /// `what` names the expected thing in the error.
  std::string_view word(std::string_view what);
  int integer(std::string_view what, int min, int max);
  /// The index of the next word among `options`, in any letter case.
  std::size_t choice(std::string_view what, std::span<const std::string_view> options);
  /// As `choice`, but gives the name as `names` spells it.
  std::string one_of(std::string_view what, const std::vector<std::string>& names);
  /// The remainder of the line, trimmed. A `#` in it is text.
  std::string_view rest(std::string_view what);
  /// The remainder of the line with its leading blanks.
  std::string_view raw();

  /// Points at the word last read.
  void fail(std::string message) { fail(std::move(message), last_); }
  /// `where` is a part of the source's text.
  void fail(std::string message, std::string_view where);
  /// Points at the word last read, and lets the reading go on.
  [[nodiscard]] flinch::Diagnostic warning(std::string message) const;
  [[nodiscard]] bool failed() const { return error_.has_value(); }

  template <class T>
  flinch::Result<T> finish(T value) {
    if (error_) return *error_;
    return value;
  }

 private:
  [[nodiscard]] flinch::Place place_of(std::string_view part) const;

  const flinch::Source* source_;
  std::string_view unread_;
  std::string_view line_;
  std::string_view last_;
  std::optional<flinch::Diagnostic> error_;
};

/// In single quotes, and shortened if long.
[[nodiscard]] std::string quote(std::string_view text);

}  // namespace demo
