#include "editor/widgets/values.hpp"

#include <charconv>

#include "base/number.hpp"
#include "base/spelling.hpp"
#include "editor/editing/names.hpp"
#include "editor/widgets/widgets.hpp"

namespace flinch::ui {
namespace {

std::optional<Value> choose_value(const std::string& current, const std::vector<model::Text>& values) {
  std::optional<Value> chosen;
  if (!begin_choice("##value", current)) return chosen;
  for (std::size_t index = 0; index < values.size(); ++index) {
    const IdScope scope{index};
    if (list_item(values[index].text, values[index].text == current)) chosen = EnumValue{values[index].text};
  }
  ImGui::EndCombo();
  return chosen;
}

std::optional<Value> id_input(std::string text) {
  if (text == "none") text.clear();
  if (!text_input("##value", text, "none", ImGuiInputTextFlags_CharsDecimal)) return {};
  std::uint64_t bits = no_id.as();
  std::from_chars(text.data(), text.data() + text.size(), bits);
  return IdValue{bits};
}

}  // namespace

Value value_of_type(ParameterType type, double number) {
  if (type == ParameterType::integer) return static_cast<std::int32_t>(number);
  if (type == ParameterType::real) return static_cast<float>(number);
  if (type == ParameterType::id) return no_id;
  return number != 0;
}

std::optional<Value> value_input(ParameterType type, const Value& value,
                                 const std::vector<model::Text>& values) {
  if (type == ParameterType::enumeration) return choose_value(to_string(value), values);
  if (type == ParameterType::id) return id_input(to_string(value));
  double number = to_number(value);
  if (type == ParameterType::boolean) {
    bool truth = number != 0;
    return ImGui::Checkbox("##value", &truth) ? std::optional<Value>{truth} : std::nullopt;
  }
  if (!number_input("##value", number, {.whole = type == ParameterType::integer})) return {};
  return value_of_type(type, number);
}

Json number_json(double number) {
  constexpr double exact = 1e15;
  return number == std::floor(number) && std::abs(number) < exact ? Json{static_cast<std::int64_t>(number)}
                                                                  : Json{number};
}

bool constant_input(Json& value) {
  if (value.kind() == Json::Kind::boolean) {
    bool truth = value.as_bool();
    if (!ImGui::Checkbox("##value", &truth)) return false;
    value = truth;
    return true;
  }
  const std::string text{value.as_string()};
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const std::optional<syntax::Number> written = syntax::read_number(text.substr(0, digits));
  if (!value.is_number() && !written) {
    ImGui::AlignTextToFramePadding();
    label(text, colour::faint_text);
    return false;
  }
  const std::string unit = text.substr(digits);
  double number = written ? written->value : value.as_number();
  const bool whole = written ? unit.find("frame") != std::string::npos || unit.ends_with("ms")
                             : value.kind() == Json::Kind::integer;
  const bool changed = tuning_input("##value", number, whole);
  if (written && !ImGui::IsItemActive() && !ImGui::IsItemHovered()) {
    const Box box = item_box().grown(-2);
    fill_box(box, ImGui::GetColorU32(ImGuiCol_FrameBg));
    draw_clipped(box,
                 {std::max(box.min.x, std::round(box.centre().x - width_of(text) / 2)),
                  std::round(box.centre().y - em(0.5F))},
                 ImGui::GetColorU32(ImGuiCol_Text), text);
  }
  if (changed)
    value = written ? Json{syntax::spell(number) + unit} : whole ? number_json(number) : Json{number};
  return changed;
}

}  // namespace flinch::ui
