#pragma once

#include <optional>

#include "editor/editing/document.hpp"

namespace flinch::ui {

/// A file that does not read as a definition: its errors, and its text to put them right in.
class RawTextView {
 public:
  void show(Document& document);

 private:
  /// Where the cursor is to go, once the text has the keyboard.
  std::optional<std::size_t> cursor_;
};

}  // namespace flinch::ui
