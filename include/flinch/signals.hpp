#pragma once

#include <boost/signals2/signal.hpp>
#include <type_traits>
#include <utility>

#include "flinch/controller.hpp"
#include "flinch/detail/callback.hpp"
#include "flinch/detail/task.hpp"
#include "flinch/observer.hpp"

/// Events as Boost.Signals2 signals. No other header includes this one, as it is slow to compile.
namespace flinch {

namespace detail {

/// A signal that refuses a slot which would be given a copy of the context.
template <class Context, class... Arguments>
struct ContextSignal : boost::signals2::signal<void(Context&, Arguments...)> {
  template <class... Given>
  boost::signals2::connection connect(Given&&... given) {
    static_assert(!(TakesCopy<std::decay_t<Given>, Context, Arguments...> || ...),
                  "flinch: take the context by reference; this slot would be given a copy");
    return boost::signals2::signal<void(Context&, Arguments...)>::connect(std::forward<Given>(given)...);
  }
};

}  // namespace detail

/// A hub that any number of controllers report to. It may be destroyed before them or after.
///
/// A slot takes the agent's context (unless that is `NoContext`), then what happened, then a `Step`. It is
/// called as an `Observer` is: in order, and never inside another callback.
template <class Context = NoContext>
class Signals final : private Observer {
  template <class... Arguments>
  using Signal = std::conditional_t<std::is_same_v<Context, NoContext>,
                                    boost::signals2::signal<void(Arguments..., Step&)>,
                                    detail::ContextSignal<Context, Arguments..., Step&>>;

 public:
  Signals() = default;
  Signals(const Signals&) = delete;
  Signals& operator=(const Signals&) = delete;
  ~Signals() override = default;

  /// A controller that is moved stays attached.
  void attach(ReactionController<Context>& controller) { controller.add_observer(*this); }
  void detach(ReactionController<Context>& controller) { controller.remove_observer(*this); }
  /// Attaches it for as long as the result lives.
  [[nodiscard]] Connection connect(ReactionController<Context>& controller) {
    return controller.connect(*this);
  }

  Signal<State> state_entered;
  Signal<State> state_exited;
  /// Each tick that the reaction is true.
  Signal<Reaction> reaction;
  /// The new value, then the old.
  Signal<Parameter, Value, Value> parameter_changed;
  Signal<Parameter> trigger_used;
  Signal<Parameter> trigger_lapsed;
  Signal<const ClipEvent&> clip_event;

 private:
  void on_event(const Event& event, Step& step) override {
    switch (event.kind) {
      case Event::Kind::state_entered: return deliver(state_entered, step, event.state);
      case Event::Kind::state_exited: return deliver(state_exited, step, event.state);
      case Event::Kind::reaction: return deliver(reaction, step, event.reaction);
      case Event::Kind::parameter_changed:
        return deliver(parameter_changed, step, event.parameter, event.value, event.old_value);
      case Event::Kind::trigger_used: return deliver(trigger_used, step, event.parameter);
      case Event::Kind::trigger_lapsed: return deliver(trigger_lapsed, step, event.parameter);
      case Event::Kind::clip_event: return deliver(clip_event, step, *event.clip_event);
      default: return;
    }
  }

  template <class Emitted, class... Arguments>
  static void deliver(Emitted& signal, Step& step, const Arguments&... arguments) {
    if constexpr (std::is_same_v<Context, NoContext>) {
      signal(arguments..., step);
    } else {
      signal(*static_cast<Context*>(detail::context_of(*detail::instance_of(step))), arguments..., step);
    }
  }
};

}  // namespace flinch
