#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "editor/editing/document.hpp"

namespace flinch::ui {

/// Keeps a copy of a document's unsaved work in a hidden file beside it, `.NAME.unsaved`, so that the work
/// outlasts a crash.
class Backup {
 public:
  /// Looks for what an earlier run left.
  explicit Backup(const Document& document);

  /// That text, until the user has taken or refused it. No copy is written meanwhile.
  [[nodiscard]] const std::optional<std::string>& found() const { return found_; }
  void restore(Document& document);
  void discard();

  [[nodiscard]] bool is_behind(const Document& document) const;
  /// Writes the copy, or removes it if all is saved.
  Result<void> update(const Document& document);

 private:
  void remove();

  std::optional<std::string> found_;
  /// Empty if there is no copy.
  std::string path_;
  /// Of the unsaved work that it has.
  std::optional<std::uint64_t> version_;
};

}  // namespace flinch::ui
