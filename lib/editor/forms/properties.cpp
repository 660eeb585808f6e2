#include "editor/panels/properties.hpp"

#include "editor/editing/names.hpp"
#include "editor/panels/palette.hpp"
#include "editor/panels/sidebar.hpp"
#include "flinch/limits.hpp"

namespace flinch::ui {
namespace {

using Kind = Selection::Kind;

std::optional<ParameterType> choose_type(ParameterType current, bool triggers) {
  std::optional<ParameterType> chosen;
  if (!begin_choice("##type", to_string(current))) return chosen;
  for (const ParameterType type : parameter_types) {
    const IdScope scope{static_cast<std::size_t>(type)};
    if ((triggers || type != ParameterType::trigger) && list_item(to_string(type), type == current))
      chosen = type;
  }
  ImGui::EndCombo();
  return chosen;
}

/// The catalog's types of one kind, and without the game's catalog, a field for any other.
std::optional<std::string> choose_from_catalog(const DocumentEditor& editor, TypeKind kind,
                                               std::string& buffer) {
  std::optional<std::string> chosen;
  for (std::size_t index = 0; index < editor.catalog.types.size(); ++index) {
    const TypeInfo& type = editor.catalog.types[index];
    const IdScope scope{index};
    if (type.kind != kind) continue;
    if (list_item(type.name, false, {}, em(12))) chosen = type.name;
    tooltip(type.help);
  }
  if (editor.knows_types()) return chosen;
  ImGui::SetNextItemWidth(em(12));
  if (auto typed = finished_text("##other", {}, buffer, "another type")) {
    ImGui::CloseCurrentPopup();
    return typed;
  }
  return chosen;
}

void show_trigger(DocumentEditor& editor, model::Parameter& trigger) {
  if (!trigger.buffer_text.empty())
    return show_text(editor, "Buffer", "A time, or a constant", trigger.buffer_text);
  form_line("Unused", "What becomes of it when a tick has seen it and nothing has used it");
  int keeping = trigger.latch ? 2 : trigger.buffer ? 1 : 0;
  if (ImGui::Combo("##keeping", &keeping, "is cleared\0is buffered\0is latched\0")) {
    constexpr double usual_buffer = 0.1;
    trigger.latch = keeping == 2;
    trigger.buffer = keeping == 1 ? std::optional{trigger.buffer.value_or(usual_buffer)} : std::nullopt;
    editor.changed(&trigger.latch);
  }
  if (!trigger.buffer) return;
  form_line("Seconds");
  if (number_input("##buffer", *trigger.buffer, {.min = 0})) editor.changed(&trigger.buffer);
}

}  // namespace

void show_flag(DocumentEditor& editor, const char* name, const char* help, bool& flag) {
  if (ImGui::Checkbox(name, &flag)) editor.changed(&flag);
  tooltip(help);
}

void show_text(DocumentEditor& editor, const char* name, const char* help, model::Text& text) {
  const IdScope scope{name};
  form_line(name, help);
  if (text_input("##text", text.text)) editor.changed(&text);
}

void show_names(DocumentEditor& editor, const char* name, const char* help, std::vector<model::Text>& names) {
  const IdScope scope{name};
  for (std::size_t index = 0; index <= names.size(); ++index) {
    const IdScope line{index};
    const bool blank = index == names.size();
    std::string added;
    form_line(index == 0 ? name : "", help, blank ? 0 : 1);
    const bool changed = text_input("##name", blank ? added : names[index].text, "add one");
    const bool erase = !blank && side_button(Icon::cross, "Remove it");
    if (changed && blank) names.emplace_back(std::move(added));
    if (erase) erase_at(names, index);
    if (changed || erase) editor.changed(&names);
    if (blank || erase) break;
  }
}

void show_constants(DocumentEditor& editor, std::vector<model::Constant>& constants, std::string& buffer) {
  const IdScope scope{"constants"};
  for (std::size_t index = 0; index < constants.size(); ++index) {
    const IdScope line{index};
    form_line(constants[index].name.text, R"(true, false, a number, or text in quotes such as "6 frames")");
    show_json(editor, "##value", constants[index].value, buffer);
  }
}

std::optional<std::size_t> show_order(const char* help, std::size_t rank, std::size_t count) {
  form_line("Order", help);
  const bool earlier = icon_button(Icon::up, "Earlier", rank > 0);
  const bool later = side_button(Icon::down, "Later", rank + 1 < count);
  ImGui::SameLine();
  label(std::to_string(rank + 1) + " of " + std::to_string(count));
  if (!earlier && !later) return {};
  return earlier ? rank - 1 : rank + 1;
}

void show_optional_count(DocumentEditor& editor, const char* name, const char* help,
                         std::optional<std::uint32_t>& count, std::size_t most) {
  const IdScope scope{name};
  form_line(name, help);
  bool automatic = !count;
  if (ImGui::Checkbox("Automatic", &automatic)) {
    count = automatic ? std::nullopt : std::optional<std::uint32_t>{8};
    editor.changed(&count);
  }
  if (!count) return;
  double number = *count;
  ImGui::SameLine();
  fill_line();
  if (!number_input("##count", number, {true, 0, static_cast<double>(most)})) return;
  count = static_cast<std::uint32_t>(number);
  editor.changed(&count);
}

void Properties::show_head(PanelContext& context, const char* kind) {
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  heading(kind);
  if (context.selected.kind != Kind::none) {
    ImGui::SameLine(right - width_of("Delete") - 2 * ImGui::GetStyle().FramePadding.x);
    if (button("Delete", "Del")) context.editor->queue_removal(context.selected);
  }
}

void Properties::show_name(PanelContext& context, const model::Text& name) {
  form_line("Name", "Renaming updates every reference");
  if (context.editor->focus == DocumentEditor::Focus::name && !ImGui::IsAnyMouseDown()) {
    ImGui::SetKeyboardFocusHere();
    context.editor->focus = DocumentEditor::Focus::none;
  }
  if (const auto typed = finished_text("##name", name.text, text_buffer_))
    context.editor->queue_rename(context.selected, *typed);
}

void Properties::show_meta(DocumentEditor& editor, Json& meta) {
  form_line("Meta", "Free JSON for the game to read, such as {\"sprite\": \"skull\"}");
  show_json(editor, "##meta", meta, text_buffer_);
}

void Properties::show_actions(PanelContext& context, std::vector<model::Action>& actions) {
  DocumentEditor& editor = *context.editor;
  const IdScope scope{"actions"};
  if (heading("Actions", "Add an action, or drag one from the palette")) ImGui::OpenPopup("add");
  if (begin_popup("add")) {
    if (const auto type = choose_from_catalog(editor, TypeKind::action, text_buffer_)) {
      use_type(editor, {.kind = TypeKind::action, .name = *type}, context.selected);
    }
    ImGui::EndPopup();
  }
  for (std::size_t index = 0; index < actions.size(); ++index) {
    const IdScope item{index};
    model::Action& action = actions[index];
    const float buttons = 2 * (ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::Dummy({ImGui::GetContentRegionAvail().x - buttons, ImGui::GetFrameHeight()});
    const Box title = item_box();
    ImGui::GetWindowDrawList()->AddRectFilled(
        im(title.min), im(title.max), ImGui::GetColorU32(ImGuiCol_Header), ImGui::GetStyle().FrameRounding);
    draw_text(title.min + point(ImGui::GetStyle().FramePadding), ImGui::GetColorU32(ImGuiCol_Text),
              action.type.text);
    if (const TypeInfo* type = find_type(editor.catalog, TypeKind::action, action.type.text))
      tooltip(type->help);
    const bool raise = side_button(Icon::up, "Run it earlier", index > 0);
    const bool erase = side_button(Icon::cross, "Remove it");
    show_problem(editor, &action, title);
    show_type_fields(editor, TypeKind::action, action.type.text, action.fields, text_buffer_);
    if (raise) reorder(actions, index, index - 1);
    if (erase) erase_at(actions, index);
    if (raise || erase) editor.changed(&actions);
  }
}

void Properties::show_file(PanelContext& context) {
  Model& model = context.editor->document.model();
  show_head(context, "File");
  hint("Select a state, a transition or anything in the list to edit it.");
  if (!model.extends.empty()) hint("It extends " + model.extends.text + ", and shows only what it changes.");
  show_constants(*context.editor, model.constants, text_buffer_);
  show_optional_count(*context.editor, "Queue", "How many requests and messages can wait at once",
                      model.queue, limits::queue);
  show_meta(*context.editor, model.meta);
}

void Properties::show_parameter(PanelContext& context, model::Parameter& parameter) {
  DocumentEditor& editor = *context.editor;
  show_head(context, "Parameter");
  show_name(context, parameter.name);
  if (parameter.inherits_type) {
    hint("It keeps the type that it inherits.");
    form_line("Starts as");
    return label(parameter.value ? to_string(*parameter.value) : parameter.value_text.text);
  }
  form_line("Type");
  if (const auto type = choose_type(parameter.type, true)) {
    set_type(parameter, *type);
    editor.changed(&parameter.type);
  }
  if (parameter.type == ParameterType::trigger) {
    show_trigger(editor, parameter);
  } else if (parameter.type == ParameterType::enumeration) {
    show_names(editor, "Values", "What it can hold", parameter.values);
    form_line("Starts as");
    const bool is_first = parameter.value_text.empty() && !parameter.values.empty();
    if (const auto value = value_input(
            parameter.type, EnumValue{(is_first ? parameter.values[0] : parameter.value_text).text},
            parameter.values)) {
      parameter.value_text.text = to_string(*value);
      editor.changed(&parameter.value_text);
    }
  } else if (!parameter.value_text.empty()) {
    show_text(editor, "Starts as", "A constant", parameter.value_text);
  } else if (parameter.type != ParameterType::id) {
    form_line("Starts as");
    if (const auto value = value_input(parameter.type, parameter.value.value_or(false))) {
      parameter.value = value;
      editor.changed(&parameter.value);
    }
  }
  show_meta(editor, parameter.meta);
}

void Properties::show_decision(PanelContext& context, model::Decision& decision) {
  DocumentEditor& editor = *context.editor;
  show_head(context, "Decision");
  show_name(context, decision.name);
  form_line("Type");
  if (begin_choice("##type", decision.type.text)) {
    const auto type = choose_from_catalog(editor, TypeKind::decision, text_buffer_);
    if (type && *type != decision.type.text) {
      decision.type.text = *type;
      decision.fields = {};
      editor.changed(&decision.type);
    }
    ImGui::EndCombo();
  }
  if (const TypeInfo* type = find_type(editor.catalog, TypeKind::decision, decision.type.text)) {
    if (!type->help.empty()) hint(type->help);
  }
  show_type_fields(editor, TypeKind::decision, decision.type.text, decision.fields, text_buffer_);
  show_meta(editor, decision.meta);
}

void Properties::show_message(PanelContext& context, model::Message& message) {
  DocumentEditor& editor = *context.editor;
  show_head(context, "Message");
  show_name(context, message.name);
  show_meta(editor, message.meta);
  if (heading("Fields", "Add a field")) {
    message.fields.push_back(
        {unused_name("field", [&](std::string_view name) { return has_name(message.fields, name); }),
         ParameterType::integer});
    editor.changed(&message.fields);
  }
  for (std::size_t index = 0; index < message.fields.size(); ++index) {
    const IdScope scope{index};
    model::MessageField& field = message.fields[index];
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x / 2);
    const auto name = finished_text("##name", field.name.text, text_buffer_);
    if (name && editor.report(rename_field(editor.document.model(), context.selected.index, index, *name)))
      editor.changed(&field.name);
    ImGui::SameLine();
    fill_line(1);
    if (const auto type = choose_type(field.type, false)) {
      field.type = *type;
      field.values.clear();
      editor.changed(&field.type);
    }
    if (side_button(Icon::cross, "Remove it")) {
      erase_at(message.fields, index);
      editor.changed(&message.fields);
    } else if (field.type == ParameterType::enumeration) {
      show_names(editor, "Values", "What it can hold", field.values);
    }
  }
}

void Properties::show_reaction(PanelContext& context, model::Reaction& reaction) {
  DocumentEditor& editor = *context.editor;
  show_head(context, "Reaction");
  show_name(context, reaction.name);
  heading("When");
  scripts_.condition(editor, reaction.when);
  form_line("Group", "Of the reactions in one group, only the first whose condition holds runs");
  std::string group = reaction.group.value_or("");
  if (text_input("##group", group, "none")) {
    reaction.group = group.empty() ? std::nullopt : std::optional{group};
    editor.changed(&reaction.group);
  }
  if (const auto rank =
          show_order("Reactions run in order", context.selected.index, context.model->reactions.size())) {
    editor.queue([from = context.selected.index, to = *rank](Model& model) {
      reorder(model.reactions, from, to);
      return Selection{Kind::reaction, to};
    });
  }
  show_actions(context, reaction.actions);
  heading("Effects");
  scripts_.effects(editor, "Enter", "When it becomes true", reaction.enter);
  scripts_.effects(editor, "Do", "Each tick that it is true", reaction.run);
  scripts_.effects(editor, "Exit", "When it becomes false", reaction.exit);
  heading("More");
  show_meta(editor, reaction.meta);
}

void Properties::show(PanelContext& context) {
  const Selection selected = context.selected;
  Model& model = context.editor->document.model();
  const IdScope kind{static_cast<std::size_t>(selected.kind)};
  const IdScope index{selected.index};
  const IdScope transition{selected.transition};
  switch (selected.kind) {
    case Kind::none: show_file(context); break;
    case Kind::state: show_state(context, context.tree.in(model, selected.index)); break;
    case Kind::transition:
      show_transition(context, context.tree.in(model, selected.index).transitions[selected.transition]);
      break;
    case Kind::parameter: show_parameter(context, model.parameters[selected.index]); break;
    case Kind::decision: show_decision(context, model.decisions[selected.index]); break;
    case Kind::message: show_message(context, model.messages[selected.index]); break;
    case Kind::reaction: show_reaction(context, model.reactions[selected.index]); break;
  }
  // Last, because they come and go as the user types, and would move the fields.
  for (const Problem& problem : context.editor->problems) {
    if (problem.element != selected || problem.field != nullptr) continue;
    ImGui::Spacing();
    paragraph(problem.message, colour::of(problem.severity));
  }
  if (!ImGui::IsAnyMouseDown() && !ImGui::IsMouseReleased(ImGuiMouseButton_Left))
    context.editor->focus = DocumentEditor::Focus::none;

  const Point corner = point(ImGui::GetWindowPos());
  const Box pane{corner, corner + point(ImGui::GetWindowSize())};
  if (const auto drop = type_over(pane, *context.editor)) {
    ImGui::GetWindowDrawList()->AddRect(im(pane.grown(-1).min), im(pane.grown(-1).max), colour::holds, 4, 0,
                                        2);
    if (drop->released) use_type(*context.editor, *drop->type, selected);
  }
}

}  // namespace flinch::ui
