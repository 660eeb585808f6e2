#include "base/concat.hpp"

namespace flinch::detail {

void append(std::string& text, std::initializer_list<std::string_view> parts) {
  for (const std::string_view part : parts) text.append(part.data(), part.size());
}

std::string concat(std::initializer_list<std::string_view> parts) {
  std::string whole;
  append(whole, parts);
  return whole;
}

}  // namespace flinch::detail
