#include "editor/editing/names.hpp"
#include "editor/graph/cards.hpp"
#include "editor/panels/fields.hpp"
#include "editor/panels/sidebar.hpp"
#include "flinch/io.hpp"

namespace flinch::ui {
namespace {

/// A whole number is written without a fraction.
Json number_json(double number) {
  constexpr double exact = 1e15;
  return number == std::floor(number) && std::abs(number) < exact ? Json{static_cast<std::int64_t>(number)}
                                                                  : Json{number};
}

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

std::optional<Json> choose_parameter(const Model& model, const FieldInfo& field, const Json& value) {
  std::optional<Json> chosen;
  if (ImGui::Selectable("A fixed number", value.kind() != Json::Kind::string)) {
    chosen = field.default_value.is_number() ? field.default_value : first_value(field);
  }
  for (std::size_t index = 0; index < model.parameters.size(); ++index) {
    const model::Parameter& parameter = model.parameters[index];
    const bool suits =
        parameter.type == (field.type == FieldType::integer ? ParameterType::integer : ParameterType::real);
    const IdScope scope{index};
    if (suits && list_item(parameter.name.text, value.as_string() == parameter.name.text,
                           to_string(parameter.type), em(11))) {
      chosen = parameter.name.text;
    }
  }
  return chosen;
}

std::optional<Json> show_tieable(const Model& model, const FieldInfo& field, const Json& value) {
  std::optional<Json> changed;
  if (value.kind() != Json::Kind::string) {
    changed = show_scalar(field, value);
  } else if (begin_choice("##tied", value.as_string())) {
    changed = choose_parameter(model, field, value);
    ImGui::EndCombo();
  }
  if (side_button(Icon::link, "Take it from a parameter, so that agents can differ")) ImGui::OpenPopup("tie");
  if (begin_popup("tie")) {
    changed = choose_parameter(model, field, value);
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

void show_field(DocumentEditor& editor, const FieldInfo& field, Json& fields) {
  const Json* given = fields.find(field.name);
  const Json& value = given != nullptr ? *given : field.default_value;
  if (!field.list) form_line(field.name, field.help, field.tieable ? 1 : 0);
  std::optional<Json> changed = field.list      ? show_list(field, value)
                                : field.tieable ? show_tieable(editor.document.model(), field, value)
                                                : show_scalar(field, value);
  if (!changed) return;
  changed->set_place(given != nullptr ? given->place() : Place::none);
  fields.set(field.name, *std::move(changed));
  editor.changed(&fields);
}

}  // namespace

void show_json(DocumentEditor& editor, const char* id, Json& value, std::string& buffer) {
  std::string text = value.is_null() ? "" : io::to_text(value);
  std::erase(text, '\n');
  const auto typed = finished_text(id, text, buffer, "JSON");
  if (!typed) return;
  auto parsed = typed->empty() ? Result<Json>{Json{}} : io::parse_json(*typed);
  if (!editor.report(parsed.diagnostics())) return;
  value = with_place(*parsed, Place::none);
  editor.changed(&value);
}

void show_type_fields(DocumentEditor& editor, TypeKind kind, const std::string& type, Json& fields,
                      std::string& buffer) {
  static const TypeInfo unknown;
  const TypeInfo* found = find_type(editor.catalog, kind, type);
  const std::vector<FieldInfo>& known = (found != nullptr ? *found : unknown).fields;
  for (std::size_t index = 0; index < known.size(); ++index) {
    const IdScope scope{index};
    show_field(editor, known[index], fields);
  }
  const bool strays =
      std::any_of(fields.members().begin(), fields.members().end(), [&](const Json::Member& member) {
        return std::none_of(known.begin(), known.end(),
                            [&](const FieldInfo& field) { return field.name == member.key; });
      });
  if (strays || !editor.knows_types()) {
    form_line("All fields", "Every field, as a JSON object");
    show_json(editor, "##fields", fields, buffer);
  }
}

}  // namespace flinch::ui
