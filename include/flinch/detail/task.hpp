#pragma once

#include <coroutine>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "flinch/step.hpp"

namespace flinch {
class Task;
}  // namespace flinch

/// What coroutines and the engine know of each other.
namespace flinch::detail {

struct RoutineMaker;

Instance* instance_of(const Agent& agent);
/// Only while a call is under way.
void* context_of(Instance& agent);
Step& step_of(Instance& agent);

/// Null, and a fault, if the agent's storage is used up.
void* allocate_frame(Instance& agent, std::size_t size) noexcept;
void free_frame(void* frame) noexcept;

/// Hands a new coroutine to the callback that is running, and runs it to its first suspension.
void launch(Step& step, Task task);

/// What a suspended coroutine waits for. It lives in the coroutine's frame.
struct Wait {
  /// Asked once a tick. Null if only the engine ends the wait, by setting `over`.
  bool (*ready)(Wait& wait) = nullptr;
  bool over = false;

  TypeId message = TypeId::none;
  const void* delivered = nullptr;

  static constexpr std::uint32_t no_state = 0xFFFFFFFF;
  std::uint32_t entry_of = no_state;
  std::uint32_t exit_of = no_state;
};

/// Coroutines that await each other form a chain. The engine knows the outermost, and resumes the innermost.
struct Promise {
  std::coroutine_handle<> frame{};
  Promise* caller = nullptr;
  Promise* outermost = this;

  /// The rest is kept in the outermost.
  Promise* innermost = this;
  Wait* wait = nullptr;
  Promise* next = nullptr;
  /// The op that launched it, if any.
  const void* op = nullptr;
  /// The tick in which it last suspended.
  std::uint64_t suspended_in = 0;
  /// How far it has come, for snapshots and checksums: the clock at its launch, and how often it has run.
  std::int64_t launched_at = 0;
  std::uint64_t turns = 0;
  /// It threw, or something that it awaited could not be made.
  bool failed = false;

  static std::suspend_always initial_suspend() noexcept { return {}; }
  static std::suspend_always final_suspend() noexcept { return {}; }
  static void return_void() noexcept {}
  /// The exception leaves through the call that resumed the coroutine.
  void unhandled_exception() const {
    outermost->failed = true;
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
    throw;
#endif
  }
};

struct Awaiter : Wait {
  template <class P>
  void await_suspend(std::coroutine_handle<P> waiter) noexcept {
    waiter.promise().outermost->wait = this;
  }
  [[nodiscard]] bool await_ready() const noexcept { return over; }
  static void await_resume() noexcept {}
};

class TimeWait : public Awaiter {
 public:
  TimeWait(Instance& agent, Duration time);

 private:
  const Instance* agent_;
  std::int64_t since_;
  std::int64_t units_;
};

template <class Condition>
class ConditionWait : public Awaiter {
 public:
  explicit ConditionWait(Condition condition) : condition_(std::move(condition)) {
    ready = [](Wait& self) { return static_cast<ConditionWait&>(self).await_ready(); };
  }
  [[nodiscard]] bool await_ready() { return static_cast<bool>(condition_()); }

 private:
  Condition condition_;
};

template <class Message>
struct MessageWait : Awaiter {
  MessageWait() { message = type_id<std::remove_cv_t<Message>>; }
  Message await_resume() const { return *static_cast<const Message*>(delivered); }
};

struct StateWait : Awaiter {
  StateWait(Instance& agent, const StateId& state, bool entry);
};

class SettledWait : public Awaiter {
 public:
  SettledWait(Instance& agent, const StateId& state);
  bool await_resume() const;

 private:
  Instance* agent_;
  std::uint32_t state_;
};

/// Makes the awaited coroutine the innermost; the engine then runs it.
struct TaskWait {
  Promise* callee;

  static bool await_ready() noexcept { return false; }
  template <class P>
  void await_suspend(std::coroutine_handle<P> waiter) const noexcept {
    Promise& caller = waiter.promise();
    if (callee == nullptr) {
      caller.outermost->failed = true;
      return;
    }
    callee->caller = &caller;
    callee->outermost = caller.outermost;
    caller.outermost->innermost = callee;
  }
  static void await_resume() noexcept {}
};

template <class T>
concept OwnAwaiter = std::is_base_of_v<Wait, T> || std::is_same_v<T, TaskWait> ||
    std::is_same_v<T, std::suspend_always> || std::is_same_v<T, std::suspend_never>;

/// Whether only the engine will resume a coroutine that awaits it.
template <class T>
concept OwnAwaitable =
    OwnAwaiter<std::remove_cvref_t<T>> || OwnAwaiter<decltype(std::declval<T>().operator co_await())>;

}  // namespace flinch::detail
