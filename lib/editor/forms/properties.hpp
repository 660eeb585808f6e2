#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <string>
#include "editor/editing/search.hpp"
#include "editor/forms/form.hpp"

namespace flinch::ui {

/// The form for whatever is selected.
class Properties {
 public:
  explicit Properties(PanelContext& context) : form_(context) {}

  void show();
  [[nodiscard]] bool has_pending_text() const { return form_.has_pending_text(); }

 private:
  void show_head();
  void show_comments();
  void show_fields();
  void show_uses();

  Form form_;
  Selection shown_;
  std::string included_;
  /// A field that takes the keyboard scrolls the pane a frame or two later.
  int frames_at_top_ = 0;
  /// Which of the element's comments is being written, and for how many frames it has been.
  std::optional<std::size_t> comment_;
  int comment_frames_ = 0;
  std::vector<Match> uses_;
  std::uint64_t uses_revision_ = 0;
};

}  // namespace flinch::ui
