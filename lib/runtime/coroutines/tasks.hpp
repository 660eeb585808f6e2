#pragma once

#include <cstddef>
#include <cstdint>

#include "flinch/detail/task.hpp"
#include "runtime/engine.hpp"

/// An agent's coroutines. All of this needs a definition that has some.
namespace flinch::detail {

/// The suspended coroutines, oldest first. The storage for their frames follows this in memory.
struct alignas(std::max_align_t) TaskList {
  static std::size_t bytes_for(std::size_t frame_bytes) {
    return sizeof(TaskList) + (frame_bytes / alignof(TaskList) + 2) * alignof(TaskList);
  }

  Promise* first = nullptr;
  std::uint64_t tick = 0;
};

inline TaskList& tasks_of(Instance& agent) { return *agent.at<TaskList>(program_of(agent).block.tasks); }

/// Makes the list empty and all its storage free. No coroutine may be left.
void reset_tasks(Instance& agent);

/// Runs the destructors in its frames, and lets go a change that waited for it.
void destroy_task(Instance& agent, Promise& task);
/// Resumes the task if what it waits for has come.
void poll_task(Engine& engine, Promise& task);

/// The `do` of a coroutine: launches it in the first tick, and polls it in those that follow.
void run_body(Engine& engine, const Op& op);
void cancel_bodies(Instance& agent, StateIndex state);

/// Ends the waits for this state's entry or exit.
void wake_waiters(Instance& agent, StateIndex state, bool entered);
/// Resumes the state's coroutine that waits for such a message, if there is one.
bool hand_to_task(Engine& engine, StateIndex state, Payload message);

/// Clears away a coroutine that has thrown.
void drop_failed_tasks(Engine& engine);

}  // namespace flinch::detail
