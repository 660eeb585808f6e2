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

/// For a step that enters or exits a state: cancels the bodies of one that exits, and ends the waits for it.
void hear_step(Instance& agent, const PlanStep& step);
/// Resumes the state's coroutine that waits for such a message, if there is one.
bool hand_to_task(Executor& executor, StateIndex state, Payload message);

/// Clears away a coroutine that has thrown.
void drop_failed_tasks(Executor& executor);
/// Destroys every coroutine, and drops the changes and requests that were waiting on them.
void drop_tasks_and_changes(Instance& agent);

class Planner;

/// What the rest of the engine calls in a program that has coroutines; see `Features`.
struct CoroutineCode {
  void (*reset)(Instance& agent);
  void (*drop_work)(Instance& agent);
  void (*drop_failed)(Executor& executor);
  void (*destroy)(Instance& agent, Promise& task);
  void (*run_body)(Executor& executor, const Op& op);
  void (*hear_step)(Instance& agent, const PlanStep& step);
  bool (*is_in_transit)(const AgentView& view, StateIndex state);
  bool (*cancel_change)(Executor& executor, const LayerRecord& layer);
  void (*complete_plan)(Planner& planner, const Transition& transition, StateIndex top);
  void (*continue_changes)(Executor& executor, bool poll);
  bool (*defer_transition)(Executor& executor, std::uint32_t transition);
  Result<void> (*check_nothing_waits)(const Instance& agent, const char* attempt);
  void (*list_suspended_bodies)(Instance& agent, const char* attempt, Diagnostics& errors);
};

}  // namespace flinch::detail
