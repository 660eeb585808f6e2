#pragma once

#include <string>
#include <vector>

#include "editor/panels/fields.hpp"
#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

/// The form for whatever is selected.
class Properties {
 public:
  void show(PanelContext& context);

 private:
  void show_file(PanelContext& context);
  void show_parameter(PanelContext& context, model::Parameter& parameter);
  void show_decision(PanelContext& context, model::Decision& decision);
  void show_message(PanelContext& context, model::Message& message);
  void show_reaction(PanelContext& context, model::Reaction& reaction);
  // In state_forms.cpp.
  void show_state(PanelContext& context, model::State& state);
  void show_stack_effects(DocumentEditor& editor, model::State& state);
  void show_transition(PanelContext& context, model::Transition& transition);

  /// The title and the delete button.
  static void show_head(PanelContext& context, const char* kind);
  void show_name(PanelContext& context, const model::Text& name);
  void show_actions(PanelContext& context, std::vector<model::Action>& actions);
  void show_meta(DocumentEditor& editor, Json& meta);

  ScriptFields scripts_;
  std::string text_buffer_;
};

/// A checkbox for a field of the model.
void show_text(DocumentEditor& editor, const char* name, const char* help, model::Text& text);
/// A line for each, and a blank one for the next.
void show_names(DocumentEditor& editor, const char* name, const char* help, std::vector<model::Text>& names);
void show_constants(DocumentEditor& editor, std::vector<model::Constant>& constants, std::string& buffer);
void show_flag(DocumentEditor& editor, const char* name, const char* help, bool& flag);

/// Buttons that move an element up and down its list of `count`. They give its new rank.
[[nodiscard]] std::optional<std::size_t> show_order(const char* help, std::size_t rank, std::size_t count);

/// A whole number that the file may leave out.
void show_optional_count(DocumentEditor& editor, const char* name, const char* help,
                         std::optional<std::uint32_t>& count, std::size_t most);

}  // namespace flinch::ui
