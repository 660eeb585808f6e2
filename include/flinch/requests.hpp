#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <type_traits>

#include "flinch/agent.hpp"
#include "flinch/detail/payload.hpp"

/// The members of `Requests` are public API: a `ReactionController`, a `Step` and a `Routine` all have them.
namespace flinch::detail {

enum class Verb : std::uint8_t { change, try_change, replace, push, pop, clear_stack, send, try_send };

/// `context` is ignored inside a callback.
Status request(Instance& agent, void* context, Verb verb, const StateId& state, Payload argument = {},
               const Fade& fade = {});
Status send(Instance& agent, void* context, Verb verb, Payload message);
Status send(Instance& agent, void* context, Verb verb, std::string_view message,
            std::span<const Value> fields);
Status stop(Instance& agent, void* context);

constexpr void* erase() { return nullptr; }
template <class Context>
constexpr void* erase(Context& context) {
  return &context;
}

template <class T>
Payload argument_of(T& argument) {
  static_assert(!std::is_same_v<T, Percent> && !std::is_same_v<T, Frames>,
                "flinch: this would be the request's argument; write its fade as {.time = 0.1}");
  return Payload::of(argument);
}

/// The requests, written once for `Step` and for controllers. `Context` is the game's context where the
/// caller must pass it first, and nothing otherwise.
///
/// From outside the controller a request runs at once, after starting it if need be. From inside a callback
/// it waits until the step under way is complete, and what goes wrong then is returned by the outer call.
template <class Base, class... Context>
class Requests : public Base {
 public:
  /// Exits up to the common ancestor and enters down. An active target is exited and entered again.
  /// Callbacks read `argument` with `Step::argument`. A `fade` that is negative or not finite is refused with
  /// `Status::bad_dt`.
  Status change_to(Context&... context, const StateId& target, const Fade& fade = {}) {
    return request(*this->instance_, detail::erase(context...), Verb::change, target, {}, fade);
  }
  template <class T>
  Status change_to(Context&... context, const StateId& target, T argument, const Fade& fade = {}) {
    return request(*this->instance_, detail::erase(context...), Verb::change, target,
                   detail::argument_of(argument), fade);
  }

  /// Declines with `Status::changing` where `change_to` would wait for a change under way.
  Status try_change_to(Context&... context, const StateId& target, const Fade& fade = {}) {
    return request(*this->instance_, detail::erase(context...), Verb::try_change, target, {}, fade);
  }
  template <class T>
  Status try_change_to(Context&... context, const StateId& target, T argument, const Fade& fade = {}) {
    return request(*this->instance_, detail::erase(context...), Verb::try_change, target,
                   detail::argument_of(argument), fade);
  }

  /// Changes to `target`, and saves the states that it leaves on the layer's stack.
  Status push(Context&... context, const StateId& target, const Fade& fade = {}) {
    return request(*this->instance_, detail::erase(context...), Verb::push, target, {}, fade);
  }
  template <class T>
  Status push(Context&... context, const StateId& target, T argument, const Fade& fade = {}) {
    return request(*this->instance_, detail::erase(context...), Verb::push, target,
                   detail::argument_of(argument), fade);
  }

  /// Swaps the top of the stack, which is what is active, for `target`. Callbacks are told `Cause::replace`.
  Status replace(Context&... context, const StateId& target, const Fade& fade = {}) {
    return request(*this->instance_, detail::erase(context...), Verb::replace, target, {}, fade);
  }
  template <class T>
  Status replace(Context&... context, const StateId& target, T argument, const Fade& fade = {}) {
    return request(*this->instance_, detail::erase(context...), Verb::replace, target,
                   detail::argument_of(argument), fade);
  }

  /// Returns to the states last saved. `layer` is a layer or any state in it; by default the first layer.
  Status pop(Context&... context, const StateId& layer) {
    return request(*this->instance_, detail::erase(context...), Verb::pop, layer);
  }
  Status pop(Context&... context) { return pop(context..., this->first_layer()); }

  /// Drops the saved states, which run nothing more.
  Status clear_stack(Context&... context, const StateId& layer) {
    return request(*this->instance_, detail::erase(context...), Verb::clear_stack, layer);
  }
  Status clear_stack(Context&... context) { return clear_stack(context..., this->first_layer()); }

  /// Offers a message to each layer and region, innermost state first, until one handles it. Its exact type
  /// must be one that the definition declares or has a handler for; else the call returns
  /// `Status::unknown_message`.
  template <class Message>
  requires(!std::is_convertible_v<Message, std::string_view>) Status
      send(Context&... context, Message message) {
    return detail::send(*this->instance_, detail::erase(context...), Verb::send, Payload::of(message));
  }
  /// A message that the definition declares, with its fields in their order. Those left off are zero, an
  /// enum's first value, or `none`.
  Status send(Context&... context, std::string_view message, std::span<const Value> fields = {}) {
    return detail::send(*this->instance_, detail::erase(context...), Verb::send, message, fields);
  }

  /// As `send`, for a message of any type, and returns `Status::unhandled` if nothing handles it. From a
  /// callback it returns `Status::queued`, and the outer call returns `Status::dropped` if nothing then
  /// handles it.
  template <class Message>
  requires(!std::is_convertible_v<Message, std::string_view>) Status
      try_send(Context&... context, Message message) {
    return detail::send(*this->instance_, detail::erase(context...), Verb::try_send, Payload::of(message));
  }
  Status try_send(Context&... context, std::string_view message, std::span<const Value> fields = {}) {
    return detail::send(*this->instance_, detail::erase(context...), Verb::try_send, message, fields);
  }

  /// Ends the running reactions and exits every state, once.
  Status stop(Context&... context) { return detail::stop(*this->instance_, detail::erase(context...)); }

 protected:
  using Base::Base;
};

}  // namespace flinch::detail
