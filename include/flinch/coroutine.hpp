#pragma once

#include <coroutine>
#include <cstddef>
#include <type_traits>
#include <utility>

#include "flinch/detail/task.hpp"
#include "flinch/step.hpp"

namespace flinch {

/// The first thing a coroutine needs: its agent, its context, and things to await. Take it by value.
/// Unlike a `Step`, it stays valid across suspensions.
template <class Context = NoContext>
class Routine : public detail::Requests<Agent> {
 public:
  /// As passed to the call that resumed the coroutine. Ask again after each `co_await`: it may have moved.
  [[nodiscard]] Context& context() const { return *static_cast<Context*>(detail::context_of(*instance_)); }
  /// The step under way, for `dt`, `from`, `to`, `cause` and `argument`. Ask again after each `co_await`.
  [[nodiscard]] Step& step() const { return detail::step_of(*instance_); }

  /// Resumes in the first later tick by which that much game time has passed.
  [[nodiscard]] auto wait(Duration time) const { return detail::TimeWait{*instance_, time}; }
  [[nodiscard]] auto next_tick() const { return wait(Duration{}); }

  /// Goes on at once if `condition()` holds; else it is tried again once a tick.
  template <class Condition>
  [[nodiscard]] auto until(Condition condition) const {
    return detail::ConditionWait<Condition>{std::move(condition)};
  }

  /// Resumes as the next `Message` reaches this coroutine's state, which thereby handles it. Yields a copy.
  template <class Message>
  [[nodiscard]] auto message() const {
    return detail::MessageWait<Message>{};
  }

  /// Resumes at its first turn after the state is next entered or exited, even if it is only passed through.
  [[nodiscard]] auto entered(const StateId& state) const {
    return detail::StateWait{*instance_, state, true};
  }
  [[nodiscard]] auto exited(const StateId& state) const {
    return detail::StateWait{*instance_, state, false};
  }

  /// Resumes once no change is requested or under way in the layer of `state`: after `change_to`, this
  /// awaits that change. Yields whether `state` is then active.
  [[nodiscard]] auto settled(const StateId& state) const { return detail::SettledWait{*instance_, state}; }

 private:
  friend detail::RoutineMaker;
  explicit Routine(Step& step) : Requests(detail::instance_of(step)) {}
};

namespace detail {

template <class T>
inline constexpr bool is_routine = false;
template <class Context>
inline constexpr bool is_routine<Routine<Context>> = true;

template <class T>
const Agent* pick_agent(const Agent* so_far, [[maybe_unused]] const T& parameter) {
  if constexpr (is_routine<T>) {
    return &parameter;
  } else {
    return so_far;
  }
}

struct RoutineMaker {
  template <class Made>
  static Made make(Step& step) {
    return Made{step};
  }
};

}  // namespace detail

/// What a coroutine returns. It must have a `Routine` among its parameters, and its frame comes from the
/// controller's reserved storage. One task may `co_await` another, which runs until it ends.
class [[nodiscard]] Task {
 public:
  class promise_type : public detail::Promise {  // NOLINT(readability-identifier-naming): the language's name
   public:
    template <class... Parameters>
#if defined(__GNUC__)
    // Otherwise GCC takes a template for a mismatch with the operator delete below.
    [[gnu::always_inline]]
#endif
    static void*
    operator new(std::size_t size, const Parameters&... parameters) noexcept {
      static_assert((detail::is_routine<Parameters> || ...),
                    "flinch: a coroutine that returns Task takes a flinch::Routine<Context> by value");
      static_assert(!(std::is_same_v<Parameters, Step> || ...),
                    "flinch: a coroutine outlives its Step; ask its Routine for one");
      const Agent* agent = nullptr;
      ((agent = detail::pick_agent(agent, parameters)), ...);
      return detail::allocate_frame(*detail::instance_of(*agent), size);
    }
    static void operator delete(void* frame) noexcept { detail::free_frame(frame); }

    template <class Awaitable>
    static Awaitable&& await_transform(Awaitable&& awaitable) noexcept {
      static_assert(detail::OwnAwaitable<Awaitable>,
                    "flinch: only its controller may resume a Task; have the other library complete a "
                    "flinch::Completion, and await that");
      return std::forward<Awaitable>(awaitable);
    }

    static Task get_return_object_on_allocation_failure() noexcept { return Task{nullptr}; }
    Task get_return_object() noexcept {
      frame = std::coroutine_handle<promise_type>::from_promise(*this);
      return Task{this};
    }
  };

  Task(Task&& other) noexcept : promise_(std::exchange(other.promise_, nullptr)) {}
  Task& operator=(Task&&) = delete;
  ~Task() {
    if (promise_ != nullptr) promise_->frame.destroy();
  }

  auto operator co_await() && noexcept { return detail::TaskWait{promise_}; }

 private:
  friend void detail::launch(Step& step, Task task);

  explicit Task(detail::Promise* promise) : promise_(promise) {}

  detail::Promise* promise_;
};

}  // namespace flinch
