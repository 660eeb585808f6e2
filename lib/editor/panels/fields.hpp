#pragma once

#include <optional>
#include <string>
#include <vector>

#include "editor/editing/completion.hpp"
#include "editor/panels/panel_context.hpp"
#include "editor/panels/widgets.hpp"

namespace flinch::ui {

/// Text fields for conditions and effects, with completion, and errors shown where they are.
class ScriptFields {
 public:
  /// `message` is the one whose fields the text may read.
  void condition(DocumentEditor& editor, model::Text& when, std::string_view message = {},
                 const char* absent = "always");
  /// A line for each effect, and a blank one for the next.
  void effects(DocumentEditor& editor, const char* name, const char* help, model::Effects& list,
               std::string_view message = {});

 private:
  bool input(const CompletionSource& source, std::string& text, const char* placeholder);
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

/// Marks the item just drawn if there is a problem with `field`, and says what it is beneath.
void show_problem(const DocumentEditor& editor, const void* field, const Box& item);

/// A widget for each field of an action or a decision.
void show_type_fields(DocumentEditor& editor, TypeKind kind, const std::string& type, Json& fields,
                      std::string& buffer);

/// Edits free JSON as text. What does not parse is refused.
void show_json(DocumentEditor& editor, const char* id, Json& value, std::string& buffer);

}  // namespace flinch::ui
