#include "import/unity/names.hpp"

#include <algorithm>

#include "flinch/limits.hpp"

namespace flinch::unity {
namespace {

std::string acceptable(std::string name, Slashes slashes) {
  if (name.empty()) return "Unnamed";
  if (name.size() > limits::name_bytes) {
    // Cut between characters, with room for a number.
    std::size_t size = limits::name_bytes - 16;
    while ((static_cast<unsigned char>(name[size]) & 0xC0U) == 0x80U) --size;
    name.resize(size);
  }
  std::replace(name.begin(), name.end(), '\0', '_');
  if (slashes == Slashes::replaced) std::replace(name.begin(), name.end(), '/', '_');
  return name;
}

}  // namespace

std::string NamePool::take(const std::string& wanted) {
  const std::string stem = acceptable(wanted, slashes_);
  std::size_t& number = last_number_.try_emplace(stem, 1).first->second;
  std::string name = stem;
  while (!taken_.insert(name).second) {
    name = stem + ' ' + std::to_string(++number);
    if (name.size() > limits::name_bytes) name = acceptable(name, slashes_) + ' ' + std::to_string(number);
  }
  return name;
}

std::vector<std::string> distinct_names(const std::vector<std::string>& wanted, Slashes slashes) {
  std::vector<std::string> names(wanted.size());
  NamePool pool(slashes);
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (acceptable(wanted[i], slashes) == wanted[i] && !pool.has(wanted[i])) names[i] = pool.take(wanted[i]);
  }
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (names[i].empty()) names[i] = pool.take(wanted[i]);
  }
  return names;
}

}  // namespace flinch::unity
