#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "editor/forms/script_input.hpp"
#include "editor/panels/panel_context.hpp"

namespace flinch::ui {

/// The fields that the forms are made of. Each edits a part of the model in place, and shows its problem.
/// Those that take a `name` fill a line, with that as its label.
class Form {
 public:
  /// Refuses the text, or takes it.
  using Accept = std::function<Result<void>(const std::string& text)>;

  explicit Form(PanelContext& shared) : context(shared) {}

  [[nodiscard]] DocumentEditor& editor() const { return *context.editor; }

  /// Call it before the fields of a frame.
  void begin();
  /// The selected element's problems that no field has shown.
  void show_other_problems();
  /// Whether a field of the last frame has text that the model lacks.
  [[nodiscard]] bool has_pending_text() const;

  void flag(const char* name, const char* help, bool& value);
  void text(const char* name, const char* help, model::Text& value, const char* placeholder = "");
  void expression(const char* name, const char* help, model::Text& value, const char* placeholder = "");
  /// A whole number that the file may leave out.
  void optional_count(const char* name, const char* help, std::optional<std::uint32_t>& count,
                      std::size_t most);

  /// `message` is the one whose fields the text may read.
  void condition(model::Text& when, std::string_view message, const char* placeholder);
  /// Of a transition or a reaction, under a heading. Emptied, it becomes the `draft_condition`: only its
  /// check box makes it always hold.
  void guard(model::Text& when, std::string_view message = {});
  /// A line for each, and a blank one for the next.
  void effects(const char* name, const char* help, model::Effects& list, std::string_view message = {});
  void names(const char* name, const char* help, std::vector<model::Text>& list);

  /// Hands the text over once the user has finished with it. What is refused stays in the field, with the
  /// cause, until it is corrected or Escape is pressed. `lines` above 1 makes a text area.
  void finished_text(const char* id, const std::string& current, const char* placeholder,
                     const Accept& accept, int lines = 1);
  /// Why the last of those was refused. Call it once its line is complete.
  void show_refusal();

  /// Marks `item` if there is a problem with `field`, and says what it is beneath.
  void show_problem(const void* field, const Box& item);

  PanelContext& context;

 private:
  struct Pending {
    /// It is dropped if the model's text changes meanwhile.
    std::string original;
    std::string text;
    std::string refusal{};
    bool is_shown = true;
  };

  bool script(Grammar grammar, std::string_view message, std::string& text, const char* placeholder);
  void show_script_problem(const model::Text& text, const Box& field);

  ScriptInput scripts_;
  std::map<ImGuiID, Pending> pending_;
  std::string refusal_;
  std::set<const Problem*> shown_problems_;
};

/// Buttons that move an element up and down its list of `count`. They give its new rank.
[[nodiscard]] std::optional<std::size_t> show_order(const char* help, std::size_t rank, std::size_t count);

/// A list of the states of a layer. True if it has changed `reference`.
bool choose_state(const PanelContext& context, StateIndex layer, std::string& reference, const char* nothing);

}  // namespace flinch::ui
