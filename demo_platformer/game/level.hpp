#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "flinch/result.hpp"
#include "flinch/source.hpp"
#include "game/geometry.hpp"

namespace demo {

inline constexpr int tile_size = 8;

enum class Tile : std::uint8_t { empty, solid, platform, spikes };

struct Spawn {
  /// The name of a definition in behaviours/.
  std::string kind{};
  Point feet{};
};

struct Sign {
  std::string text{};
  Point feet{};
};

struct Level {
  std::string title{};
  std::string theme = "meadow";
  /// The level that follows. Empty for the last.
  std::string next{};
  int columns = 0;
  int rows = 0;
  std::vector<Tile> tiles{};
  /// The hero is first.
  std::vector<Spawn> spawns{};
  std::vector<Sign> signs{};
  /// How many gnats share the nests.
  int swarm = 0;
  std::vector<Point> nests{};

  /// Beyond the sides all is solid. Above and below the map, the nearest row goes on where it is solid.
  [[nodiscard]] Tile at(int column, int row) const;
  [[nodiscard]] Box bounds() const { return {0, 0, columns * tile_size, rows * tile_size}; }
};

/// What a level may refer to.
struct LevelNames {
  std::vector<std::string> kinds{};
  std::vector<std::string> themes{};
  std::vector<std::string> levels{};
};

[[nodiscard]] flinch::Result<Level> parse_level(const flinch::Source& source, const LevelNames& names);

}  // namespace demo
