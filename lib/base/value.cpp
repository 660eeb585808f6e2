#include "flinch/value.hpp"

#include <array>
#include <charconv>
#include <cmath>

namespace flinch {

std::string_view to_string(ParameterType type) {
  constexpr std::array<std::string_view, 6> names{"bool", "int", "float", "trigger", "enum", "id"};
  return names[static_cast<std::size_t>(type)];
}

std::string to_string(const Value& value) {
  using boost::variant2::get_if;
  if (const auto* truth = get_if<bool>(&value)) return *truth ? "true" : "false";
  if (const auto* whole = get_if<std::int32_t>(&value)) return std::to_string(*whole);
  if (const auto* named = get_if<EnumValue>(&value)) return std::string{named->name};
  if (const auto* id = get_if<IdValue>(&value)) return id->is_none() ? "none" : std::to_string(id->as());
  const float real = *get_if<float>(&value);
  if (std::isnan(real)) return "nan";
  std::array<char, 32> text{};
  const auto written =
      std::to_chars(text.data(), text.data() + text.size(), real, std::chars_format::general, 6);
  return {text.data(), written.ptr};
}

}  // namespace flinch
