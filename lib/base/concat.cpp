#include "base/concat.hpp"

namespace flinch::detail {

std::string concat(std::initializer_list<std::string_view> parts) {
  std::string whole;
  for (const std::string_view part : parts) whole += part;
  return whole;
}

}  // namespace flinch::detail
