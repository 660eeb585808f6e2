#pragma once

#include "program/playback/needs.hpp"

/// The playback that both executors share, for a batch of one agent.
namespace flinch::detail::one_lane {

// Each builds on those before it.
// clang-format off
#include "program/playback/rows.inl"
#include "program/playback/blend.inl"
#include "program/playback/advance.inl"
#include "program/playback/sample.inl"
// clang-format on

}  // namespace flinch::detail::one_lane
