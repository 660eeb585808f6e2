#pragma once

#include "runtime/executor.hpp"

/// A controller's playback.
namespace flinch::detail {

/// The first part of Sample.
void advance_playback(Executor& executor);

/// For a step of a change that `shows`, before its ops.
void show_step(const AgentView& view, const PlanStep& step, const Change& change);

/// Makes every player as it is before a start.
void clear_playback(const AgentView& view);

/// Works a term out from the playheads, for a condition that the definition does not have itself.
[[nodiscard]] bool replay(const AgentView& view, const PlayTerm& term);

}  // namespace flinch::detail
