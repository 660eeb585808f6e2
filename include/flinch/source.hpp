#pragma once

#include <cstddef>
#include <string>

#include "flinch/detail/shared.hpp"
#include "flinch/diagnostic.hpp"

namespace flinch {

/// A file's name and its text in UTF-8, for pointing into. Copies share the text.
class Source {
 public:
  Source(std::string name, std::string text);

  [[nodiscard]] const std::string& name() const;
  [[nodiscard]] const std::string& text() const;

  /// A diagnostic with the line, column and excerpt of `place`.
  [[nodiscard]] Diagnostic diagnose(Severity severity, std::string message, Place place) const;

  /// The place of byte `offset` in the value of the JSON string whose opening quote is at `string`.
  [[nodiscard]] Place inside_string(Place string, std::size_t offset) const;

 private:
  struct Contents;

  detail::Shared<const Contents> contents_;
};

}  // namespace flinch
