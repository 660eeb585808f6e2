#pragma once

#include <memory>

#include "program/program.hpp"

/// The `exit`s and `enter`s that a reload owes. They wait for the next call that has a context.
namespace flinch::detail {

class Executor;

/// An agent's debt lies with its watchers, so a tick that has neither checks for neither.
class Debt {
 public:
  Debt() = default;
  Debt(const Debt&) = delete;
  Debt& operator=(const Debt&) = delete;
  virtual ~Debt() = default;

  /// Frees nothing, since a crowd's worker may call it.
  virtual void pay(Executor& executor) = 0;
  [[nodiscard]] virtual bool is_paid() const = 0;
  /// Whether `instance` is the agent as it was before a reload, which is what an owed exit is given.
  [[nodiscard]] virtual bool has_past(const Instance& instance) const = 0;

  /// For checkpoints, which hold the enters that are owed and not the exits. These are virtual so that a game
  /// that never reloads links none of the code for that.
  virtual void copy_enters_to(Instance& agent) const = 0;
  virtual void drop_enters() = 0;
  [[nodiscard]] virtual bool owes_exits() const = 0;
  [[nodiscard]] virtual Result<void> warn_of_exits() const = 0;
};

/// Null if it has none.
[[nodiscard]] Debt* debt_of(const Instance& agent);
[[nodiscard]] inline bool owes_exits(const Debt* debt) { return debt != nullptr && debt->owes_exits(); }
/// Runs what the agent owes, if anything, and the requests that this makes.
void pay_debt(Executor& executor);

/// A coroutine runs to its first suspension, as in a stop.
void run_owed_exit(Executor& executor, const Op& op);
/// A coroutine's layer must have no change under way, and then waits for it.
void run_owed_enter(Executor& executor, const Op& op);

}  // namespace flinch::detail
