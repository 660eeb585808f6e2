#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace bench {

/// How often each reaction ran, each leaf was entered, and each state with a `do` or an action was updated,
/// over all agents. Each kind is numbered in the order of the file. Starting is not counted.
struct Counts {
  template <class Id>
  void reacted(Id reaction) {
    ++reactions[static_cast<std::size_t>(reaction)];
  }
  template <class Id>
  void entered(Id leaf) {
    ++entries[static_cast<std::size_t>(leaf)];
  }
  template <class Id>
  void updated(Id state) {
    ++updates[static_cast<std::size_t>(state)];
  }

  Counts& operator+=(const Counts& other);

  std::array<std::uint64_t, 16> reactions{};
  std::array<std::uint64_t, 24> entries{};
  std::array<std::uint64_t, 8> updates{};
};

/// The reaction, or the path of the state, behind each count that is in use.
struct CountNames {
  std::vector<std::string> reactions;
  std::vector<std::string> entries;
  std::vector<std::string> updates;
};

/// Every count that is not as expected, in words. Empty if there is none.
[[nodiscard]] std::string differences(const Counts& actual, const Counts& expected, const CountNames& names);

/// The names whose count is zero.
[[nodiscard]] std::vector<std::string> never_counted(const Counts& counts, const CountNames& names);

}  // namespace bench
