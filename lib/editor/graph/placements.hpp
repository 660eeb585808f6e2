#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "editor/graph/scene.hpp"

namespace flinch::ui {

/// Decides where one layer's cards stand, and remembers it, so that an edit moves no other card.
///
/// The first time, states with no position are laid out, and cards that would overlap are drawn apart. From
/// then on a card moves only if the positions in the model change, or if it has itself grown into a
/// neighbour.
class Placements {
 public:
  /// The scene's cards are at the origin.
  void place(const StateTree& tree, Scene& scene);

 private:
  struct Spot {
    /// What the model said.
    std::optional<Point> written{};
    /// Its parent's.
    std::size_t parent = 0;
    Box box{};
    Box frame{};
  };

  /// Where the cards stood while the model had one set of positions. It keeps those of deleted states.
  struct Arrangement {
    std::vector<Spot> spots{};
    std::unordered_map<std::string, std::size_t> by_path{};
  };

  class Placer;

  /// Latest first. The older ones are for undo.
  std::deque<Arrangement> arrangements_;
};

}  // namespace flinch::ui
