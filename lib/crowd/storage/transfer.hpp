#pragma once

#include "crowd/storage/lane_view.hpp"

/// Moves one agent between its lane and a controller's block: for requests, messages, visits and reloads.
namespace flinch::detail::crowd {

/// Overwrites all of `agent`, and points it at the lane's per-agent data.
void gather(const LaneView& lane, Instance& agent);
/// Writes all but the per-agent data.
void scatter(const LaneView& lane, Instance& agent);

}  // namespace flinch::detail::crowd
