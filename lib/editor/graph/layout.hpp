#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "editor/graph/geometry.hpp"

namespace flinch::ui {

/// The least room between sibling boxes.
inline constexpr float box_gap = 40;

/// From one box to another.
using Link = std::pair<std::size_t, std::size_t>;

/// Places boxes of these sizes from the origin, so that links are short and the whole suits a screen.
/// Linked boxes are ranked by Graphviz; without it, or past the size that it does quickly, they go in rows.
[[nodiscard]] std::vector<Box> lay_out(const std::vector<Point>& sizes, std::vector<Link> links);

/// Pushes boxes right or down until all are `box_gap` apart. Boxes that already are do not move.
void separate(std::vector<Box>& boxes);

/// An empty box if there are none.
[[nodiscard]] Box bounds_of(const std::vector<Box>& boxes);

}  // namespace flinch::ui
