#pragma once

#include <cstddef>
#include <utility>
#include <vector>

#include "editor/graph/geometry.hpp"

namespace flinch::ui {

/// The least room between sibling boxes.
inline constexpr float box_gap = 40;
/// What the automatic layout leaves.
inline constexpr float row_gap = 60;
inline constexpr float column_gap = 70;

/// From one box to another.
using Link = std::pair<std::size_t, std::size_t>;

/// Places boxes of these sizes from the origin, so that links are short and the whole suits a screen.
/// It starts from the first, and takes time about linear in the boxes and links.
[[nodiscard]] std::vector<Box> lay_out(const std::vector<Point>& sizes, const std::vector<Link>& links);

/// Pushes boxes right or down until all are `gap` apart. Boxes that already are do not move.
void separate(std::vector<Box>& boxes, float gap);

/// The box, moved the shortest straight way that takes it clear of the others.
[[nodiscard]] Box nearest_free(const Box& box, const std::vector<Box>& others);

/// An empty box if there are none.
[[nodiscard]] Box bounds_of(const std::vector<Box>& boxes);

}  // namespace flinch::ui
