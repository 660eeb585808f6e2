#include "editor/editing/names.hpp"
#include "editor/editing/summary.hpp"
#include "editor/forms/forms.hpp"
#include "editor/panels/palette.hpp"
#include "editor/widgets/values.hpp"

namespace flinch::ui {
namespace {

Json first_value(const FieldInfo& field) {
  if (field.type == FieldType::boolean) return false;
  if (field.type == FieldType::text || field.type == FieldType::parameter) return "";
  if (!field.values.empty()) return field.values.front().name;
  return number_json(std::min(std::max(0., field.min.value_or(0)), field.max.value_or(HUGE_VAL)));
}

/// These give the new value.
std::optional<Json> show_scalar(const FieldInfo& field, const Json& value) {
  if (field.type == FieldType::boolean) {
    bool truth = value.as_bool();
    if (ImGui::Checkbox("##value", &truth)) return truth;
  } else if (field.type == FieldType::enumeration) {
    std::vector<model::Text> names;
    for (const NamedValue& known : field.values) names.emplace_back(known.name);
    if (const auto chosen = value_input(ParameterType::enumeration, EnumValue{summary(value)}, names))
      return to_string(*chosen);
  } else if (field.type == FieldType::text || field.type == FieldType::parameter ||
             value.kind() == Json::Kind::string) {
    std::string text{value.as_string()};
    if (text_input("##value", text)) return text;
  } else {
    double number = value.as_number();
    if (number_input("##value", number, {field.type == FieldType::integer, field.min, field.max}))
      return number_json(number);
  }
  return {};
}

/// A fixed number, a constant, or if the field can be tied, a parameter.
std::optional<Json> choose_number_source(Form& form, const FieldInfo& field, const Json& value) {
  Model& model = *form.context.model;
  std::optional<Json> chosen;
  const model::Constant* named = find_named(model.constants, value.as_string());
  const Json number = value.is_number()                              ? value
                      : named != nullptr && named->value.is_number() ? named->value
                      : field.default_value.is_number()              ? field.default_value
                                                                     : first_value(field);
  if (ImGui::Selectable("A fixed number", value.kind() != Json::Kind::string)) chosen = number;
  if (ImGui::Selectable("A new constant"))
    chosen = model.constants[add_constant(model, field.name, number).index].name.text;
  std::size_t row = 0;
  const auto offer = [&](const model::Text& name, const std::string& note) {
    const IdScope scope{row++};
    if (list_item(name.text, value.as_string() == name.text, note, em(12))) chosen = name.text;
  };
  for (const model::Constant& constant : model.constants) {
    if (constant.value.kind() != Json::Kind::boolean) offer(constant.name, summary(constant.value));
  }
  for (const model::Parameter& parameter : model.parameters) {
    if (field.tieable &&
        parameter.type == (field.type == FieldType::integer ? ParameterType::integer : ParameterType::real))
      offer(parameter.name, "parameter");
  }
  return chosen;
}

std::optional<Json> show_number(Form& form, const FieldInfo& field, const Json& value) {
  std::optional<Json> changed;
  if (value.kind() != Json::Kind::string) {
    changed = show_scalar(field, value);
  } else if (begin_choice("##tied", value.as_string())) {
    changed = choose_number_source(form, field, value);
    ImGui::EndCombo();
  }
  if (side_button(Icon::link,
                  field.tieable ? "Take it from a constant or a parameter" : "Take it from a constant"))
    ImGui::OpenPopup("tie");
  if (begin_popup("tie")) {
    changed = choose_number_source(form, field, value);
    ImGui::EndPopup();
  }
  return changed;
}

std::optional<Json> show_list(const FieldInfo& field, const Json& value) {
  std::vector<Json> items = value.items();
  bool changed = false;
  for (std::size_t index = 0; index < items.size(); ++index) {
    const IdScope scope{index};
    form_line(index == 0 ? field.name : "", field.help, 1);
    if (auto item = show_scalar(field, items[index])) {
      item->set_place(items[index].place());
      items[index] = *std::move(item);
      changed = true;
    }
    if (side_button(Icon::cross, "Remove it")) {
      erase_at(items, index);
      return Json::array(std::move(items));
    }
  }
  form_line(items.empty() ? field.name : "", field.help);
  if (icon_button(Icon::plus, "Add an item")) {
    items.push_back(items.empty() ? first_value(field) : items.back());
    items.back().set_place(Place::none);
    changed = true;
  }
  return changed ? std::optional{Json::array(std::move(items))} : std::nullopt;
}

void show_field(Form& form, const FieldInfo& field, Json& fields) {
  const Json* given = fields.find(field.name);
  const Json& value = given != nullptr ? *given : field.default_value;
  const bool is_number = field.type == FieldType::integer || field.type == FieldType::real;
  if (!field.list) form_line(field.name, field.help, is_number ? 1 : 0);
  std::optional<Json> changed = field.list  ? show_list(field, value)
                                : is_number ? show_number(form, field, value)
                                            : show_scalar(field, value);
  if (!changed) return;
  changed->set_place(given != nullptr ? given->place() : Place::none);
  fields.set(field.name, *std::move(changed));
  form.editor().changed(&fields);
}

}  // namespace

void show_type_fields(Form& form, TypeKind kind, const std::string& type, Json& fields) {
  static const TypeInfo unknown;
  const TypeInfo* found = find_type(form.editor().catalog, kind, type);
  const std::vector<FieldInfo>& known = (found != nullptr ? *found : unknown).fields;
  const Box first{cursor(), cursor() + Point{room().x, 0}};
  for (std::size_t index = 0; index < known.size(); ++index) {
    const IdScope scope{index};
    show_field(form, known[index], fields);
  }
  const auto is_known = [&](std::string_view key) {
    return key == "type" || key == "meta" || std::ranges::find(known, key, &FieldInfo::name) != known.end();
  };
  if (!form.editor().knows_types() || !std::ranges::all_of(fields.members(), is_known, &Json::Member::key)) {
    show_pairs(form, fields, is_known);
  } else {
    form.show_problem(&fields, first.joined(item_box()));
  }
}

std::optional<std::string> choose_from_catalog(Form& form, TypeKind kind) {
  std::optional<std::string> chosen;
  const std::vector<TypeInfo>& types = form.editor().catalog.types;
  for (std::size_t index = 0; index < types.size(); ++index) {
    const IdScope scope{index};
    if (types[index].kind != kind) continue;
    if (list_item(types[index].name, false, {}, em(12))) chosen = types[index].name;
    tooltip(types[index].help);
  }
  if (form.editor().knows_types()) return chosen;
  ImGui::SetNextItemWidth(em(12));
  form.finished_text("##other", {}, "another type", [&](const std::string& text) {
    ImGui::CloseCurrentPopup();
    chosen = text;
    return Result<void>{};
  });
  return chosen;
}

void show_actions(Form& form, std::vector<model::Action>& actions) {
  DocumentEditor& editor = form.editor();
  const IdScope scope{"actions"};
  ImGui::BeginDisabled(!actions.empty() && origin_of(actions.front().type) == Origin::part);
  if (heading("Actions", "Add an action, or drag one from the palette")) ImGui::OpenPopup("add");
  if (begin_popup("add")) {
    if (const auto type = choose_from_catalog(form, TypeKind::action))
      use_type(editor, {.kind = TypeKind::action, .name = *type}, form.context.selected);
    ImGui::EndPopup();
  }
  for (std::size_t index = 0; index < actions.size(); ++index) {
    const IdScope item{index};
    model::Action& action = actions[index];
    const float buttons = 2 * (ImGui::GetFrameHeight() + ImGui::GetStyle().ItemInnerSpacing.x);
    ImGui::Dummy({room().x - buttons, ImGui::GetFrameHeight()});
    const Box title = item_box();
    fill_box(title, ImGui::GetColorU32(ImGuiCol_Header), ImGui::GetStyle().FrameRounding);
    draw_text(title.min + point(ImGui::GetStyle().FramePadding), ImGui::GetColorU32(ImGuiCol_Text),
              action.type.text);
    if (const TypeInfo* type = find_type(editor.catalog, TypeKind::action, action.type.text))
      tooltip(type->help);
    const bool raise = side_button(Icon::up, "Run it earlier", index > 0);
    const bool erase = side_button(Icon::cross, "Remove it");
    form.show_problem(&action.type, title);
    show_type_fields(form, TypeKind::action, action.type.text, action.fields);
    if (raise) reorder(actions, index, index - 1);
    if (erase) erase_at(actions, index);
    if (raise || erase) editor.changed(&actions);
  }
  ImGui::EndDisabled();
}

}  // namespace flinch::ui
