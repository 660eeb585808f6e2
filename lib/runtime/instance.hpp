#pragma once

#include <cstdint>
#include <memory_resource>

#include "program/program.hpp"

/// An agent's block, from birth to death.
namespace flinch::detail {

/// A fresh agent, which counts as a reference to `program`.
[[nodiscard]] Instance* create_instance(const Program& program, std::pmr::memory_resource* memory);
void destroy_instance(Instance* agent);

/// Forgets states, reactions, time, windows, history, stacks and the triggers already seen.
void clear_progress(Instance& agent);

/// Destroys every coroutine, and drops the changes and requests that were waiting on them.
void drop_unfinished_work(Instance& agent);

/// Whether a change in the layer is waiting on a coroutine.
[[nodiscard]] bool is_changing(const Instance& agent, const LayerRecord& layer);
/// Between calls: whether any request waits for a change to finish.
[[nodiscard]] bool has_waiting_requests(const Instance& agent);

/// Keeps `status` for the call under way, or the next, to return, unless an earlier one is kept.
inline Status fault(Instance& agent, Status status) {
  if (agent.fault == Status::ok) agent.fault = status;
  return status;
}

/// Stores a parameter's bits (fires a trigger, given 1), and notes the change for observers.
void store(Instance& agent, std::uint32_t parameter, std::uint32_t bits);

}  // namespace flinch::detail
