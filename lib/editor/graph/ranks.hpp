#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "editor/graph/layout.hpp"

/// A layered layout, after Sugiyama, with no nodes for long links, since wires find their own way.
namespace flinch::ui {

struct Ranks {
  /// By the number of links from where the walk began. Each is ordered so that few links cross.
  std::vector<std::vector<std::size_t>> linked{};
  std::vector<std::size_t> unlinked{};
};

[[nodiscard]] Ranks rank_boxes(std::size_t count, const std::vector<Link>& links);

enum class Flow : std::uint8_t { across, down };

/// Moves the linked boxes into a column or a row for each rank.
void place_ranks(std::vector<Box>& boxes, const Ranks& ranks, Flow flow);

}  // namespace flinch::ui
