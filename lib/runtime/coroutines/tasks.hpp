#pragma once

#include <cstddef>
#include <cstdint>

#include "flinch/detail/task.hpp"
#include "runtime/executor.hpp"

/// An agent's coroutines. All of this needs a definition that has some.
namespace flinch::detail {

inline TaskList& tasks_of(Instance& agent) { return *agent.at<TaskList>(program_of(agent).layout.tasks); }

/// Makes the list empty and all its storage free. No coroutine may be left.
void reset_tasks(Instance& agent);

/// Runs the destructors in its frames, and lets go a change that waited for it.
void destroy_task(Instance& agent, Promise& task);
/// Resumes the task if what it waits for has come.
void poll_task(Executor& executor, Promise& task);

/// The `do` of a coroutine: launches it in the first tick, and polls it in those that follow.
void run_body(Executor& executor, const Op& op);
void cancel_bodies(Instance& agent, StateIndex state);

/// Ends the waits for this state's entry or exit.
void wake_waiters(Instance& agent, StateIndex state, bool entered);
/// Resumes the state's coroutine that waits for such a message, if there is one.
bool hand_to_task(Executor& executor, StateIndex state, Payload message);

/// Clears away a coroutine that has thrown.
void drop_failed_tasks(Executor& executor);

}  // namespace flinch::detail
