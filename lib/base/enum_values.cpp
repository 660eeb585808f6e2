#include "flinch/enum_values.hpp"

namespace flinch::detail {

std::string_view name_in(ListValues list, std::int64_t number) {
  std::string_view found;
  for_each_value(list, [&](std::string_view name, std::int64_t its_number) {
    if (its_number == number && found.empty()) found = name;
  });
  return found;
}

std::optional<std::int64_t> number_in(ListValues list, std::string_view name) {
  std::optional<std::int64_t> found;
  for_each_value(list, [&](std::string_view its_name, std::int64_t number) {
    if (!found && its_name == name) found = number;
  });
  return found;
}

}  // namespace flinch::detail
