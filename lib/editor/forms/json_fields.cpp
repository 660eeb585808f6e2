#include "editor/editing/names.hpp"
#include "editor/forms/forms.hpp"
#include "flinch/io.hpp"

namespace flinch::ui {
namespace {

Result<Json> read_typed(const std::string& text) {
  const Result<Json> parsed = io::parse_json(text);
  if (parsed) return with_place(*parsed, Place::none);
  const std::size_t first = text.find_first_not_of(" \t");
  if (first != std::string::npos && std::string_view{"[{\""}.find(text[first]) != std::string_view::npos)
    return parsed.diagnostics();
  return Json{text};
}

/// A string goes without its quotes where it reads back the same.
std::string as_typed(const Json& value) {
  if (value.is_null()) return "";
  if (value.kind() == Json::Kind::string) {
    std::string bare{value.as_string()};
    if (const Result<Json> read = read_typed(bare); read && *read == value) return bare;
  }
  std::string text = io::to_text(value);
  std::erase(text, '\n');
  return text;
}

}  // namespace

void show_json_value(Form& form, Json& value, const char* placeholder) {
  form.finished_text("##json", as_typed(value), placeholder, [&](const std::string& text) -> Result<void> {
    Result<Json> read = read_typed(text);
    if (!read) return read.diagnostics();
    read->set_place(value.place());
    value = *std::move(read);
    form.editor().changed(&value);
    return {};
  });
}

void show_pairs(Form& form, Json& object, const std::function<bool(std::string_view key)>& is_hidden) {
  const IdScope scope{"pairs"};
  const Point corner = cursor();
  const float width = room().x;
  const std::size_t count = object.members().size();
  for (std::size_t index = 0; index <= count; ++index) {
    const std::string key = index < count ? object.members()[index].key : "";
    if (index < count && is_hidden(key)) continue;
    const IdScope line{index};
    // Once it has a key the blank line becomes a pair, so Tab must find its value's field there already.
    ImGui::SetNextItemWidth(std::round(width * 0.36F));
    form.finished_text("##key", key, "add a key", [&](const std::string& text) -> Result<void> {
      if (auto checked = check_name(text, object.find(text) != nullptr || is_hidden(text)); !checked)
        return checked;
      std::vector<Json::Member> members = object.members();
      (index < count ? members[index] : members.emplace_back(Json::Member{{}, ""})).key = text;
      const Place place = object.place();
      object = Json::object(std::move(members));
      object.set_place(place);
      form.editor().changed(&object);
      return {};
    });
    ImGui::SameLine(0, ImGui::GetStyle().ItemInnerSpacing.x);
    fill_line(1);
    Json none;
    const bool is_pair = index < object.members().size();
    show_json_value(form, is_pair ? *object.find(object.members()[index].key) : none, "value");
    const bool erase = side_button(Icon::cross, "Remove it", is_pair);
    form.show_refusal();
    if (!erase) continue;
    erase_key(object, key);
    form.editor().changed(&object);
    break;
  }
  form.show_problem(&object, {corner, {corner.x + width, item_box().max.y}});
}

void show_meta(Form& form, Json& meta) {
  heading("Meta");
  tooltip("Keys and values for the game to read. A value is a number, true, false, plain text or JSON.");
  const IdScope scope{"meta"};
  if (meta.is_null() || meta.kind() == Json::Kind::object) return show_pairs(form, meta, is_position_key);
  fill_line();
  show_json_value(form, meta, "");
  form.show_refusal();
}

}  // namespace flinch::ui
