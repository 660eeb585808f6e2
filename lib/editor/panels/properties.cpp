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
    const Scope scope{static_cast<std::size_t>(type)};
    if ((triggers || type != ParameterType::trigger) && list_item(to_string(type), type == current))
      chosen = type;
  }
  ImGui::EndCombo();
  return chosen;
}

/// The catalog's types of one kind, and without the game's catalog, a field for any other.
std::optional<std::string> choose_from_catalog(const Workbench& bench, TypeKind kind, std::string& draft) {
  std::optional<std::string> chosen;
  for (std::size_t index = 0; index < bench.catalog.types.size(); ++index) {
    const TypeInfo& type = bench.catalog.types[index];
    const Scope scope{index};
    if (type.kind != kind) continue;
    if (list_item(type.name, false, {}, em(12))) chosen = type.name;
    tooltip(type.help);
  }
  if (bench.knows_types()) return chosen;
  ImGui::SetNextItemWidth(em(12));
  if (auto typed = finished_text("##other", {}, draft, "another type")) {
    ImGui::CloseCurrentPopup();
    return typed;
  }
  return chosen;
}

void show_trigger(Workbench& bench, model::Parameter& trigger) {
  form_line("Unused", "What becomes of it when a tick has seen it and nothing has used it");
  int keeping = trigger.latch ? 2 : trigger.buffer ? 1 : 0;
  if (ImGui::Combo("##keeping", &keeping, "is cleared\0is buffered\0is latched\0")) {
    constexpr double usual_buffer = 0.1;
    trigger.latch = keeping == 2;
    trigger.buffer = keeping == 1 ? std::optional{trigger.buffer.value_or(usual_buffer)} : std::nullopt;
    bench.changed(&trigger.latch);
  }
  if (!trigger.buffer) return;
  form_line("Seconds");
  if (number_input("##buffer", *trigger.buffer, {.min = 0})) bench.changed(&trigger.buffer);
}

}  // namespace

void show_flag(Workbench& bench, const char* name, const char* help, bool& flag) {
  if (ImGui::Checkbox(name, &flag)) bench.changed(&flag);
  tooltip(help);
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

void show_optional_count(Workbench& bench, const char* name, const char* help,
                         std::optional<std::uint32_t>& count, std::size_t most) {
  const Scope scope{name};
  form_line(name, help);
  bool automatic = !count;
  if (ImGui::Checkbox("Automatic", &automatic)) {
    count = automatic ? std::nullopt : std::optional<std::uint32_t>{8};
    bench.changed(&count);
  }
  if (!count) return;
  double number = *count;
  ImGui::SameLine();
  fill_line();
  if (!number_input("##count", number, {true, 0, static_cast<double>(most)})) return;
  count = static_cast<std::uint32_t>(number);
  bench.changed(&count);
}

void Properties::show_head(Desk& desk, const char* kind) {
  const float right = ImGui::GetCursorPosX() + ImGui::GetContentRegionAvail().x;
  heading(kind);
  if (desk.selected.kind != Kind::none) {
    ImGui::SameLine(right - width_of("Delete") - 2 * ImGui::GetStyle().FramePadding.x);
    if (button("Delete", "Del")) desk.bench->queue_removal(desk.selected);
  }
}

void Properties::show_name(Desk& desk, const model::Text& name) {
  form_line("Name", "Renaming updates every reference");
  if (desk.bench->focus == Workbench::Focus::name && !ImGui::IsAnyMouseDown()) {
    ImGui::SetKeyboardFocusHere();
    desk.bench->focus = Workbench::Focus::none;
  }
  if (const auto typed = finished_text("##name", name.text, draft_))
    desk.bench->queue_rename(desk.selected, *typed);
}

void Properties::show_meta(Workbench& bench, Json& meta) {
  form_line("Meta", "Free JSON for the game to read, such as {\"sprite\": \"skull\"}");
  show_json(bench, "##meta", meta, draft_);
}

void Properties::show_actions(Desk& desk, std::vector<model::Action>& actions) {
  Workbench& bench = *desk.bench;
  const Scope scope{"actions"};
  if (heading("Actions", "Add an action, or drag one from the palette")) ImGui::OpenPopup("add");
  if (begin_popup("add")) {
    if (const auto type = choose_from_catalog(bench, TypeKind::action, draft_)) {
      use_type(bench, {.kind = TypeKind::action, .name = *type}, desk.selected);
    }
    ImGui::EndPopup();
  }
  for (std::size_t index = 0; index < actions.size(); ++index) {
    const Scope item{index};
    model::Action& action = actions[index];
    const float buttons = 2 * (ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::Dummy({ImGui::GetContentRegionAvail().x - buttons, ImGui::GetFrameHeight()});
    const Box title = item_box();
    ImGui::GetWindowDrawList()->AddRectFilled(
        im(title.min), im(title.max), ImGui::GetColorU32(ImGuiCol_Header), ImGui::GetStyle().FrameRounding);
    draw_text(title.min + point(ImGui::GetStyle().FramePadding), ImGui::GetColorU32(ImGuiCol_Text),
              action.type.text);
    if (const TypeInfo* type = find_type(bench.catalog, TypeKind::action, action.type.text))
      tooltip(type->help);
    const bool raise = side_button(Icon::up, "Run it earlier", index > 0);
    const bool erase = side_button(Icon::cross, "Remove it");
    show_problem(bench, &action, title);
    show_type_fields(bench, TypeKind::action, action.type.text, action.fields, draft_);
    if (raise) reorder(actions, index, index - 1);
    if (erase) erase_at(actions, index);
    if (raise || erase) bench.changed(&actions);
  }
}

void Properties::show_file(Desk& desk) {
  Model& model = desk.bench->document.model();
  show_head(desk, "File");
  hint("Select a state, a transition or anything in the list to edit it.");
  show_optional_count(*desk.bench, "Queue", "How many requests and messages can wait at once", model.queue,
                      limits::queue);
  show_meta(*desk.bench, model.meta);
}

void Properties::show_parameter(Desk& desk, model::Parameter& parameter) {
  Workbench& bench = *desk.bench;
  show_head(desk, "Parameter");
  show_name(desk, parameter.name);
  form_line("Type");
  if (const auto type = choose_type(parameter.type, true)) {
    set_type(parameter, *type);
    bench.changed(&parameter.type);
  }
  if (parameter.type == ParameterType::trigger) {
    show_trigger(bench, parameter);
  } else {
    form_line("Starts as");
    if (const auto value = value_input(parameter.type, parameter.value.value_or(false))) {
      parameter.value = value;
      bench.changed(&parameter.value);
    }
  }
  show_meta(bench, parameter.meta);
}

void Properties::show_decision(Desk& desk, model::Decision& decision) {
  Workbench& bench = *desk.bench;
  show_head(desk, "Decision");
  show_name(desk, decision.name);
  form_line("Type");
  if (begin_choice("##type", decision.type.text)) {
    const auto type = choose_from_catalog(bench, TypeKind::decision, draft_);
    if (type && *type != decision.type.text) {
      decision.type.text = *type;
      decision.fields = {};
      bench.changed(&decision.type);
    }
    ImGui::EndCombo();
  }
  if (const TypeInfo* type = find_type(bench.catalog, TypeKind::decision, decision.type.text)) {
    if (!type->help.empty()) hint(type->help);
  }
  show_type_fields(bench, TypeKind::decision, decision.type.text, decision.fields, draft_);
  show_meta(bench, decision.meta);
}

void Properties::show_message(Desk& desk, model::Message& message) {
  Workbench& bench = *desk.bench;
  show_head(desk, "Message");
  show_name(desk, message.name);
  show_meta(bench, message.meta);
  if (heading("Fields", "Add a field")) {
    message.fields.push_back(
        {unused_name("field", [&](std::string_view name) { return has_name(message.fields, name); }),
         ParameterType::integer});
    bench.changed(&message.fields);
  }
  for (std::size_t index = 0; index < message.fields.size(); ++index) {
    const Scope scope{index};
    model::MessageField& field = message.fields[index];
    ImGui::SetNextItemWidth(ImGui::GetContentRegionAvail().x / 2);
    const auto name = finished_text("##name", field.name.text, draft_);
    if (name && bench.report(rename_field(bench.document.model(), desk.selected.index, index, *name)))
      bench.changed(&field.name);
    ImGui::SameLine();
    fill_line(1);
    if (const auto type = choose_type(field.type, false)) {
      field.type = *type;
      bench.changed(&field.type);
    }
    if (side_button(Icon::cross, "Remove it")) {
      erase_at(message.fields, index);
      bench.changed(&message.fields);
    }
  }
}

void Properties::show_reaction(Desk& desk, model::Reaction& reaction) {
  Workbench& bench = *desk.bench;
  show_head(desk, "Reaction");
  show_name(desk, reaction.name);
  heading("When");
  scripts_.condition(bench, reaction.when);
  form_line("Group", "Of the reactions in one group, only the first whose condition holds runs");
  std::string group = reaction.group.value_or("");
  if (text_input("##group", group, "none")) {
    reaction.group = group.empty() ? std::nullopt : std::optional{group};
    bench.changed(&reaction.group);
  }
  if (const auto rank =
          show_order("Reactions run in order", desk.selected.index, desk.model->reactions.size())) {
    bench.queue([from = desk.selected.index, to = *rank](Model& model) {
      reorder(model.reactions, from, to);
      return Selection{Kind::reaction, to};
    });
  }
  show_actions(desk, reaction.actions);
  heading("Effects");
  scripts_.effects(bench, "Enter", "When it becomes true", reaction.enter);
  scripts_.effects(bench, "Do", "Each tick that it is true", reaction.run);
  scripts_.effects(bench, "Exit", "When it becomes false", reaction.exit);
  heading("More");
  show_meta(bench, reaction.meta);
}

void Properties::show(Desk& desk) {
  const Selection selected = desk.selected;
  Model& model = desk.bench->document.model();
  const Scope kind{static_cast<std::size_t>(selected.kind)};
  const Scope index{selected.index};
  const Scope transition{selected.transition};
  switch (selected.kind) {
    case Kind::none: show_file(desk); break;
    case Kind::state: show_state(desk, desk.outline.in(model, selected.index)); break;
    case Kind::transition:
      show_transition(desk, desk.outline.in(model, selected.index).transitions[selected.transition]);
      break;
    case Kind::parameter: show_parameter(desk, model.parameters[selected.index]); break;
    case Kind::decision: show_decision(desk, model.decisions[selected.index]); break;
    case Kind::message: show_message(desk, model.messages[selected.index]); break;
    case Kind::reaction: show_reaction(desk, model.reactions[selected.index]); break;
  }
  // Last, because they come and go as the user types, and would move the fields.
  for (const Problem& problem : desk.bench->problems) {
    if (problem.element != selected || problem.field != nullptr) continue;
    ImGui::Spacing();
    paragraph(problem.message, colour::of(problem.severity));
  }
  if (!ImGui::IsAnyMouseDown() && !ImGui::IsMouseReleased(ImGuiMouseButton_Left))
    desk.bench->focus = Workbench::Focus::none;

  const Point corner = point(ImGui::GetWindowPos());
  const Box pane{corner, corner + point(ImGui::GetWindowSize())};
  if (const auto drop = type_over(pane, *desk.bench)) {
    ImGui::GetWindowDrawList()->AddRect(im(pane.grown(-1).min), im(pane.grown(-1).max), colour::holds, 4, 0,
                                        2);
    if (drop->released) use_type(*desk.bench, *drop->type, selected);
  }
}

}  // namespace flinch::ui
