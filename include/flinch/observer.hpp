#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>

#include "flinch/detail/weak.hpp"
#include "flinch/fwd.hpp"
#include "flinch/handles.hpp"
#include "flinch/playback.hpp"
#include "flinch/value.hpp"

namespace flinch {

/// Something that a controller did. Each kind sets the members that its comment names.
struct Event {
  enum class Kind : std::uint8_t {
    tick_began,         ///< After the start, if this tick caused it, and before the sample.
    tick_ended,         ///< After triggers have expired.
    state_entered,      ///< `state`, before its own effects.
    state_exited,       ///< `state`, before its own effects.
    transition,         ///< `state` is the source, and `transition` its place in the source's list.
    reaction,           ///< `reaction`, each tick that it is true, before its effects.
    call,               ///< `name` of the function that an effect is about to call.
    message,            ///< `name` and, if the definition declares it, `fields`; before delivery.
    cycle,              ///< `state`, an instant state that was entered a second time.
    parameter_changed,  ///< `parameter`, `value` and `old_value`.
    trigger_fired,      ///< `parameter`.
    trigger_used,       ///< `parameter`.
    trigger_lapsed,     ///< `parameter`.
    clip_event,         ///< `clip_event` and its `name`, raised by `state`; before the reactions.
  };

  Kind kind = Kind::tick_began;
  State state{};
  Reaction reaction{};
  Parameter parameter{};
  std::uint32_t transition = 0;
  std::string_view name{};
  Value value{};
  Value old_value{};
  std::span<const Value> fields{};
  const ClipEvent* clip_event = nullptr;
};

/// Is told of events in the order they happen, and never from inside another callback: a write is reported
/// when the callback that made it returns, or, if made from outside, when the controller next runs.
/// It may use `step` as any callback does, and may add and remove observers.
///
/// Destroying it removes it from every controller. A copy starts out on none.
class Observer {
 public:
  Observer() : anchor_(*this) {}
  Observer(const Observer& /*other*/) : Observer() {}
  // NOLINTNEXTLINE(bugprone-unhandled-self-assignment, modernize-use-equals-default): it keeps its own anchor
  Observer& operator=(const Observer& /*other*/) { return *this; }
  virtual ~Observer() = default;

  virtual void on_event(const Event& event, Step& step) = 0;

 protected:
  /// For the library's own, which removes itself and must not use the global heap.
  explicit Observer(detail::Unanchored /*tag*/) {}

 private:
  friend AnyController;

  detail::Anchor<Observer> anchor_;
};

/// Keeps an observer on a controller; see `AnyController::connect`. The three may be destroyed in any order.
class [[nodiscard]] Connection {
 public:
  Connection() = default;
  Connection(Connection&&) noexcept = default;
  Connection& operator=(Connection&&) noexcept = default;
  ~Connection() = default;

  /// The observer hears nothing more through it, even of the call under way.
  void disconnect() { relay_ = {}; }

 private:
  friend AnyController;

  explicit Connection(detail::Shared<Observer> relay) : relay_(std::move(relay)) {}

  detail::Shared<Observer> relay_;
};

}  // namespace flinch
