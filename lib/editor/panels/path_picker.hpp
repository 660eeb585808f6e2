#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

/// Browses folders for the answer to a `PathRequest`.
class PathPicker {
 public:
  explicit PathPicker(PathRequest asked);

  /// Draws into the current window. Gives the path when the user has chosen one.
  [[nodiscard]] std::optional<std::string> show();

  PathRequest request;
  /// Why the last answer was refused.
  std::string refusal;

 private:
  struct Entry {
    bool is_file = false;
    std::string name;

    auto operator<=>(const Entry&) const = default;  // NOLINT(modernize-use-nullptr)
  };

  void enter(const std::string& folder);
  [[nodiscard]] std::optional<std::string> answer();

  std::string folder_;
  std::string name_;
  std::vector<Entry> entries_;
  bool wants_focus_ = true;
};

}  // namespace flinch::ui
