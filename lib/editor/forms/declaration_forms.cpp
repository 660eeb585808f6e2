#include "editor/editing/names.hpp"
#include "editor/forms/forms.hpp"
#include "editor/widgets/values.hpp"
#include "flinch/limits.hpp"

namespace flinch::ui {
namespace {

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

/// A button that lists the constants. Gives the name of the one that is chosen, or an empty one for none.
std::optional<std::string> choose_constant(const Model& model, const std::string& current) {
  if (side_button(Icon::link, "Take it from a constant", !model.constants.empty() || !current.empty()))
    ImGui::OpenPopup("constants");
  std::optional<std::string> chosen;
  if (!begin_popup("constants")) return chosen;
  if (ImGui::Selectable("A fixed value", current.empty())) chosen = "";
  for (std::size_t index = 0; index < model.constants.size(); ++index) {
    const IdScope scope{index};
    const std::string& name = model.constants[index].name.text;
    if (list_item(name, name == current, {}, em(11))) chosen = name;
  }
  ImGui::EndPopup();
  return chosen;
}

/// A line with `fixed()`, or with the text that stands in its place. True once that text has been chosen.
template <class Fixed>
bool show_fixed_or_named(Form& form, const char* name, model::Text& text, const Fixed& fixed) {
  const IdScope scope{name};
  form_line(name, {}, 1);
  if (text.empty()) {
    fixed();
  } else if (text_input("##text", text.text)) {
    form.editor().changed(&text);
  }
  const Box field = item_box();
  const std::optional<std::string> chosen = choose_constant(*form.context.model, text.text);
  form.show_problem(&text, field);
  if (!chosen) return false;
  text.text = *chosen;
  form.editor().changed(&text);
  return !text.empty();
}

void show_trigger(Form& form, model::Parameter& trigger) {
  constexpr double usual_buffer = 0.1;
  form_line("Unused", "What becomes of it when a tick has seen it and nothing has used it");
  std::size_t keeping = trigger.latch ? 2 : trigger.buffer || !trigger.buffer_text.empty() ? 1 : 0;
  if (choose("##keeping", keeping, {"is cleared", "is buffered", "is latched"})) {
    trigger.latch = keeping == 2;
    trigger.buffer = keeping == 1 ? std::optional{usual_buffer} : std::nullopt;
    trigger.buffer_text = {};
    form.editor().changed(&trigger.latch);
  }
  if (keeping != 1) return;
  show_fixed_or_named(form, "Seconds", trigger.buffer_text, [&] {
    if (trigger.buffer && number_input("##buffer", *trigger.buffer, {.min = 0}))
      form.editor().changed(&trigger.buffer);
  });
  trigger.buffer =
      trigger.buffer_text.empty() ? std::optional{trigger.buffer.value_or(usual_buffer)} : std::nullopt;
}

void show_enum(Form& form, model::Parameter& parameter) {
  DocumentEditor& editor = form.editor();
  std::vector<model::Text>& values = parameter.values;
  for (std::size_t index = 0; index <= values.size(); ++index) {
    const IdScope scope{index};
    const bool blank = index == values.size();
    form_line(index == 0 ? "Values" : "", "What it can hold. Renaming one updates every reference.",
              blank ? 0 : 1);
    form.finished_text("##value", blank ? "" : values[index].text, "add one", [&](const std::string& name) {
      return editor.queue_rename([=, owner = form.context.selected.index](Model& model) {
        if (blank) model.parameters[owner].values.emplace_back();
        return rename_enum_value(model, owner, index, name);
      });
    });
    if (!blank && side_button(Icon::cross, "Remove it", values.size() > 1)) {
      if (parameter.value_text.text == values[index].text) parameter.value_text = {};
      erase_at(values, index);
      editor.changed(&values);
    }
    form.show_refusal();
  }
  form_line("Starts as");
  const bool is_first = parameter.value_text.empty() && !values.empty();
  if (const auto value = value_input(parameter.type,
                                     EnumValue{(is_first ? values[0] : parameter.value_text).text}, values)) {
    parameter.value_text.text = to_string(*value);
    editor.changed(&parameter.value_text);
  }
}

}  // namespace

void show_form(Form& form, Model& file) {
  show_used_files(form, file);
  heading("More");
  form_line("Frame rate", "How many frames make a second, in times such as 6 frames");
  double rate = file.frame_rate.value_or(60);
  if (number_input("##rate", rate, {.min = 1})) {
    file.frame_rate = rate;
    form.editor().changed(&file.frame_rate);
  }
  form.optional_count("Queue", "How many requests and messages can wait at once", file.queue, limits::queue);
  show_meta(form, file.meta);
}

void show_form(Form& form, model::Constant& constant) {
  form_line("Value", "Drag it, and what is running follows");
  if (constant_input(constant.value)) form.editor().changed(&constant.value);
  form_line("Written as", "true, false, a number, a time such as 6 frames, or an earlier constant");
  show_json_value(form, constant.value, "");
  form.show_refusal();
}

void show_form(Form& form, model::Parameter& parameter) {
  form_line("Type");
  if (const auto type = choose_type(parameter.type, true)) {
    set_type(parameter, *type);
    form.editor().changed(&parameter.type);
  }
  if (parameter.type == ParameterType::trigger) {
    show_trigger(form, parameter);
  } else if (parameter.type == ParameterType::enumeration) {
    show_enum(form, parameter);
  } else if (parameter.type != ParameterType::id) {
    const bool is_named = show_fixed_or_named(form, "Starts as", parameter.value_text, [&] {
      if (const auto value = value_input(parameter.type, parameter.value.value_or(false))) {
        parameter.value = value;
        form.editor().changed(&parameter.value);
      }
    });
    if (is_named) parameter.value.reset();
  }
  show_meta(form, parameter.meta);
}

void show_form(Form& form, model::Decision& decision) {
  form_line("Type");
  if (begin_choice("##type", decision.type.text)) {
    const auto type = choose_from_catalog(form, TypeKind::decision);
    if (type && *type != decision.type.text) {
      decision.type.text = *type;
      decision.fields = {};
      form.editor().changed(&decision.type);
    }
    ImGui::EndCombo();
  }
  const TypeInfo* type = find_type(form.editor().catalog, TypeKind::decision, decision.type.text);
  if (type != nullptr && !type->help.empty()) hint(type->help);
  show_type_fields(form, TypeKind::decision, decision.type.text, decision.fields);
  show_meta(form, decision.meta);
}

void show_form(Form& form, model::Message& message) {
  DocumentEditor& editor = form.editor();
  if (heading("Fields", "Add a field")) {
    message.fields.push_back(
        {unused_name("field", [&](std::string_view name) { return has_name(message.fields, name); }),
         ParameterType::integer});
    editor.changed(&message.fields);
  }
  for (std::size_t index = 0; index < message.fields.size(); ++index) {
    const IdScope scope{index};
    model::MessageField& field = message.fields[index];
    ImGui::SetNextItemWidth(room().x / 2);
    form.finished_text("##field", field.name.text, "", [&](const std::string& name) {
      return editor.queue_rename([=, owner = form.context.selected.index](Model& model) {
        return rename_field(model, owner, index, name);
      });
    });
    ImGui::SameLine();
    fill_line(1);
    if (const auto type = choose_type(field.type, false)) {
      field.type = *type;
      field.values.clear();
      editor.changed(&field.type);
    }
    const bool erase = side_button(Icon::cross, "Remove it");
    form.show_refusal();
    if (erase) {
      erase_at(message.fields, index);
      editor.changed(&message.fields);
    } else if (field.type == ParameterType::enumeration) {
      form.names("Values", "What it can hold", field.values);
    }
  }
  show_meta(form, message.meta);
}

void show_form(Form& form, model::Reaction& reaction) {
  if (reaction.remove) return hint("This file removes it. Delete this to bring it back.");
  form.guard(reaction.when);
  form_line("Group", "Of the reactions in one group, only the first whose condition holds runs");
  std::string group = reaction.group.value_or("");
  if (text_input("##group", group, "none")) {
    reaction.group = group.empty() ? std::nullopt : std::optional{group};
    form.editor().changed(&reaction.group);
  }
  const std::size_t index = form.context.selected.index;
  if (const auto rank = show_order("Reactions run in order", index, form.context.model->reactions.size()))
    form.editor().queue([index, to = *rank](Model& model) { return move_reaction(model, index, to); });
  show_actions(form, reaction.actions);
  heading("Effects");
  form.effects("Enter", "When it becomes true", reaction.enter);
  form.effects("Do", "Each tick that it is true", reaction.run);
  form.effects("Exit", "When it becomes false", reaction.exit);
  show_meta(form, reaction.meta);
}

}  // namespace flinch::ui
