#pragma once

#include <cstddef>
#include <memory_resource>
#include <type_traits>

#include "flinch/agent.hpp"
#include "flinch/definition.hpp"
#include "flinch/observer.hpp"
#include "flinch/requests.hpp"
#include "flinch/step.hpp"

namespace flinch {

/// A controller of any context type: what tools that do not run it take.
///
/// Moving one moves a pointer, so it is safe at any time, even from its own callback; the source may then
/// only be destroyed or assigned to. Destroying it or assigning to it from its own callback stops the
/// program. One thread at a time may use it.
class AnyController : public Agent {
 public:
  AnyController(const AnyController&) = delete;
  AnyController& operator=(const AnyController&) = delete;

  /// `observer` hears this controller until it is removed, or either is destroyed. Adding one twice adds it
  /// once.
  void add_observer(Observer& observer);
  void remove_observer(Observer& observer);
  /// The same, for as long as the result lives. Each connection delivers every event.
  [[nodiscard]] Connection connect(Observer& observer);

 protected:
  AnyController(const AnyDefinition& definition, std::pmr::memory_resource* memory);
  AnyController(AnyController&& other) noexcept : Agent(other.instance_) { other.instance_ = nullptr; }
  AnyController& operator=(AnyController&& other) noexcept;
  /// Runs no callback.
  ~AnyController();
};

namespace detail {

Status start(Instance& agent, void* context);

/// `Context` is the game's context, or nothing.
template <class... Context>
class Controller : public Requests<AnyController, Context...> {
 public:
  /// Enters the initial states. It does nothing while running; after a stop it begins anew, but for the
  /// blackboard. The first tick starts a controller that has not been started.
  Status start(Context&... context) { return detail::start(*this->instance_, detail::erase(context...)); }

  /// Runs one tick. Returns the first fault in it or, whatever call had it, since the last one.
  Status tick(Context&... context, TimeStep dt) {
    return detail::tick(*this->instance_, detail::erase(context...), dt.duration());
  }

 protected:
  using Requests<AnyController, Context...>::Requests;
};

template <class Context>
using ControllerFor =
    std::conditional_t<std::is_same_v<Context, NoContext>, Controller<>, Controller<Context>>;

}  // namespace detail

/// One agent's running copy of a definition. Calls that may run callbacks take the game's `Context` first,
/// unless it is `NoContext`.
template <class Context>
class ReactionController final : public detail::ControllerFor<Context> {
 public:
  /// Takes one block from `memory`, which must outlive the controller, and allocates nothing to run.
  explicit ReactionController(const Definition<Context>& definition,
                              std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : detail::ControllerFor<Context>(definition, memory) {}
};

}  // namespace flinch
