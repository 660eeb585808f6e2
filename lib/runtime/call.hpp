#pragma once

#include <cstddef>
#include <cstdint>

#include "flinch/step.hpp"
#include "program/player.hpp"
#include "program/stack.hpp"
#include "program/workspace.hpp"

namespace flinch::detail {

/// A call into an agent, from outside until it returns. It is the `Step` that callbacks receive.
class Call : public Step {
 public:
  [[nodiscard]] Instance& agent() const { return *instance_; }
  [[nodiscard]] Duration elapsed() const { return dt_; }
  void set_dt(Duration dt) { dt_ = dt; }

  void* context;
  /// The argument of the request under way, or the message being delivered.
  Payload payload{};
  /// The agent's watchers, unless they are to hear no more of this call.
  Watchers* audience = nullptr;
  /// The state that the running callback belongs to.
  StateIndex owner = no_state;
  /// Set once there is an observer, a queued request or a requested stop. While it is not, a tick checks for
  /// none of them.
  bool alert = false;

 protected:
  Call(Instance& agent, void* game, Duration dt) : Step(&agent, dt), context(game) {}
  ~Call() = default;
};

/// The call of an agent that is `hosted`: whatever is asked of that agent is asked of this. The queries are
/// those of `AgentView`.
class Host : public Call {
 public:
  [[nodiscard]] virtual Bits read(std::uint32_t parameter) const = 0;
  virtual void write(std::uint32_t parameter, Bits bits) = 0;
  [[nodiscard]] virtual bool is_running() const = 0;
  [[nodiscard]] virtual bool reacts(std::uint32_t reaction) const = 0;
  [[nodiscard]] virtual bool is_in(StateIndex state) const = 0;
  [[nodiscard]] virtual std::int64_t age(StateIndex state) const = 0;
  [[nodiscard]] virtual StateIndex innermost(StateIndex state) const = 0;
  [[nodiscard]] virtual StateIndex previous_state(std::uint32_t layer) const = 0;
  [[nodiscard]] virtual StackView stack(const LayerRecord& layer) const = 0;
  [[nodiscard]] virtual PlayerView player(const PlayerRecord& record) const = 0;
  [[nodiscard]] virtual bool answer(std::uint32_t index) const = 0;
  [[nodiscard]] virtual std::byte* data() const = 0;
  [[nodiscard]] virtual ChangeInfo change() const = 0;
  virtual Status submit(const Order& order, Payload argument) = 0;
  virtual Status request_stop() = 0;
  virtual void reseed(std::uint64_t seed) = 0;
  virtual void note_fault(Status status) = 0;

 protected:
  using Call::Call;
  virtual ~Host() = default;
};

inline Host& host_of(const Instance& agent) { return static_cast<Host&>(*agent.call); }

}  // namespace flinch::detail
