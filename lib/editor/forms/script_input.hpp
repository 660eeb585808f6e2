#pragma once

#include <optional>
#include <string>

#include "editor/editing/completion.hpp"
#include "editor/widgets/widgets.hpp"

namespace flinch::ui {

/// Text fields for conditions, effects and expressions, with completion.
class ScriptInput {
 public:
  /// True on each change.
  bool show(const CompletionSource& source, std::string& text, const char* placeholder);

 private:
  static void on_event(ImGuiInputTextCallbackData& data, void* fields);
  void show_candidates(const Box& field);

  const CompletionSource* source_ = nullptr;
  Completion completion_;
  std::size_t highlighted_ = 0;
  /// The field whose candidates are on show.
  ImGuiID owner_ = 0;
  std::optional<std::size_t> hovered_;
  /// After a click on a candidate, the field takes the keyboard back with its cursor here.
  std::optional<std::size_t> resume_at_;
  bool refocus_ = false;
};

}  // namespace flinch::ui
