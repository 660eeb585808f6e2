#pragma once

#include <cstddef>
#include <vector>

#include "flinch/model.hpp"
#include "import/unity/report.hpp"

namespace flinch::unity {

/// Where a blend tree's children lie. Unity's editor accepts shapes that a definition does not.
struct BlendShape {
  struct Point {
    /// Its place among the tree's children.
    std::size_t child;
    float x;
    float y;
  };

  void add(double x, double y);
  /// Makes it the nearest shape that compiles with a `width` of at most `room`, and says what that changed.
  void fit(std::size_t room, Topics& changes);
  /// Puts the points of a motion of this shape in their groups, if it has any.
  void group(model::Motion& motion) const;

  [[nodiscard]] bool is_plane() const { return kind != model::Blend::linear && kind != model::Blend::direct; }
  /// How many points it adds to those around any one child.
  [[nodiscard]] std::size_t width() const;

  model::Blend kind = model::Blend::linear;
  bool normalize = false;
  std::vector<Point> points{};
  /// If not 0, a direct blend is written as blends of this many.
  std::size_t group_size = 0;
};

}  // namespace flinch::unity
