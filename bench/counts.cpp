#include "counts.hpp"

#include <string_view>

namespace bench {

Counts& Counts::operator+=(const Counts& other) {
  const auto add = [](auto& total, const auto& part) {
    for (std::size_t i = 0; i < total.size(); ++i) total[i] += part[i];
  };
  add(reactions, other.reactions);
  add(entries, other.entries);
  add(updates, other.updates);
  return *this;
}

std::string differences(const Counts& actual, const Counts& expected, const CountNames& names) {
  std::string text;
  const auto compare = [&](std::string_view verb, const auto& subjects, const auto& ours,
                           const auto& theirs) {
    for (std::size_t i = 0; i < subjects.size(); ++i) {
      if (ours[i] == theirs[i]) continue;
      text.append(text.empty() ? "" : "; ").append(subjects[i]).append(verb).append(std::to_string(ours[i]));
      text.append(" times, not ").append(std::to_string(theirs[i]));
    }
  };
  compare(" ran ", names.reactions, actual.reactions, expected.reactions);
  compare(" was entered ", names.entries, actual.entries, expected.entries);
  compare(" was updated ", names.updates, actual.updates, expected.updates);
  return text;
}

std::vector<std::string> never_counted(const Counts& counts, const CountNames& names) {
  std::vector<std::string> found;
  const auto search = [&](const auto& subjects, const auto& numbers) {
    for (std::size_t i = 0; i < subjects.size(); ++i) {
      if (numbers[i] == 0) found.push_back(subjects[i]);
    }
  };
  search(names.reactions, counts.reactions);
  search(names.entries, counts.entries);
  search(names.updates, counts.updates);
  return found;
}

}  // namespace bench
