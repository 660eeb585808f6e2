#pragma once

#include <string>
#include <vector>

#include "flinch/result.hpp"
#include "flinch/source.hpp"
#include "game/input.hpp"

namespace demo {

/// Everything that the player did, tick by tick, and how it ended.
struct Replay {
  /// Where it starts. Empty for the title screen.
  std::string level{};
  std::vector<Input> inputs{};
  /// As `Game::outcome` words it.
  std::string outcome{};

  bool operator==(const Replay&) const = default;
};

/// Whether it starts as one, whatever follows.
[[nodiscard]] bool is_replay(const flinch::Source& source);
/// The replay may start in one of `levels`, or give the path of a `.level` file.
[[nodiscard]] flinch::Result<Replay> parse_replay(const flinch::Source& source,
                                                  const std::vector<std::string>& levels);
[[nodiscard]] std::string to_string(const Replay& replay);

}  // namespace demo
