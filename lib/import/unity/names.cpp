#include "import/unity/names.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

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

std::vector<std::string> distinct_names(const std::vector<std::string>& wanted, Slashes slashes) {
  std::vector<std::string> names(wanted.size());
  std::unordered_set<std::string> taken;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (acceptable(wanted[i], slashes) == wanted[i] && taken.insert(wanted[i]).second) names[i] = wanted[i];
  }
  std::unordered_map<std::string, std::size_t> last_number;
  for (std::size_t i = 0; i < wanted.size(); ++i) {
    if (!names[i].empty()) continue;
    const std::string stem = acceptable(wanted[i], slashes);
    std::size_t& number = last_number.try_emplace(stem, 1).first->second;
    names[i] = stem;
    while (!taken.insert(names[i]).second) {
      names[i] = stem + ' ' + std::to_string(++number);
      if (names[i].size() > limits::name_bytes)
        names[i] = acceptable(names[i], slashes) + ' ' + std::to_string(number);
    }
  }
  return names;
}

}  // namespace flinch::unity
