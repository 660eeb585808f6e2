#pragma once

#include <string>
#include <vector>

#include "editor/panels/desk.hpp"
#include "editor/panels/fields.hpp"

namespace flinch::ui {

/// The form for whatever is selected.
class Properties {
 public:
  void show(Desk& desk);

 private:
  void show_file(Desk& desk);
  void show_parameter(Desk& desk, model::Parameter& parameter);
  void show_decision(Desk& desk, model::Decision& decision);
  void show_message(Desk& desk, model::Message& message);
  void show_reaction(Desk& desk, model::Reaction& reaction);
  // In state_forms.cpp.
  void show_state(Desk& desk, model::State& state);
  void show_stack_effects(Workbench& bench, model::State& state);
  void show_transition(Desk& desk, model::Transition& transition);

  /// The title and the delete button.
  static void show_head(Desk& desk, const char* kind);
  void show_name(Desk& desk, const model::Text& name);
  void show_actions(Desk& desk, std::vector<model::Action>& actions);
  void show_meta(Workbench& bench, Json& meta);

  ScriptFields scripts_;
  std::string draft_;
};

/// A checkbox for a field of the model.
void show_flag(Workbench& bench, const char* name, const char* help, bool& flag);

/// Buttons that move an element up and down its list of `count`. They give its new rank.
[[nodiscard]] std::optional<std::size_t> show_order(const char* help, std::size_t rank, std::size_t count);

/// A whole number that the file may leave out.
void show_optional_count(Workbench& bench, const char* name, const char* help,
                         std::optional<std::uint32_t>& count, std::size_t most);

}  // namespace flinch::ui
