#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "flinch/diagnostic.hpp"

namespace flinch {

/// A file's name and its text in UTF-8, for pointing into.
class Source {
 public:
  Source(std::string name, std::string text);

  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const std::string& text() const { return text_; }

  /// A diagnostic with the line, column and excerpt of `place`.
  [[nodiscard]] Diagnostic diagnose(Severity severity, std::string message, Place place) const;

  /// The place of byte `offset` in the value of the JSON string whose opening quote is at `string`.
  [[nodiscard]] Place inside_string(Place string, std::size_t offset) const;

 private:
  struct Position {
    std::uint32_t line = 1;
    std::uint32_t column = 1;
  };

  [[nodiscard]] Position advance(Position position, std::size_t from, std::size_t to) const;

  std::string name_;
  std::string text_;
  /// At even steps through the text, so that finding a position is cheap however long its line.
  std::vector<Position> milestones_;
};

}  // namespace flinch
