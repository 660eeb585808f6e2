#pragma once

#include <cstdint>

#include "flinch/agent.hpp"
#include "flinch/requests.hpp"

namespace flinch {

/// Why a state is being entered or exited.
enum class Cause : std::uint8_t { none, start, stop, change, push, pop, replace, reload };

/// What a callback is given beside the game's context: its agent, the time step, and the change under way.
/// It is valid only during that call.
class Step : public detail::Requests<Agent> {
 public:
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;

  /// Seconds. Zero outside a tick.
  [[nodiscard]] float dt() const { return static_cast<float>(dt_.seconds()); }

  /// The state that the running callback belongs to; a transition's source. Empty for a reaction.
  [[nodiscard]] State state() const;

  /// While states exit and enter: why, the innermost state being left, and the state aimed at.
  [[nodiscard]] Cause cause() const;
  [[nodiscard]] State from() const;
  [[nodiscard]] State to() const;

  /// The argument of the request under way, or the message being delivered, if it is a `T`. Else null.
  template <class T>
  [[nodiscard]] const T* argument() const {
    return current_payload().template get<T>();
  }

 protected:
  Step(detail::Instance* instance, Duration dt) : Requests(instance), dt_(dt) {}
  ~Step() = default;

  Duration dt_;

 private:
  [[nodiscard]] detail::Payload current_payload() const;
};

}  // namespace flinch
