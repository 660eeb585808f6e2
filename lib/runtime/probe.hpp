#pragma once

#include <cstdint>

#include "flinch/fwd.hpp"

namespace flinch::detail {

enum class RoundKind : std::uint8_t { tick, instant, message };

/// What became of a transition that was tried, in the order in which the reasons are checked.
enum class Outcome : std::uint8_t {
  changing,         ///< A change of no lower priority is under way. Its condition was not evaluated.
  outranked,        ///< `other` exits its source (its condition was not evaluated) or what it would exit.
  condition_false,  ///< Its condition was evaluated.
  stack_taken,      ///< `other` has already pushed, popped or cleared in this layer and round.
  stack_empty,      ///< A pop.
  stack_full,       ///< A push.
  target_active,    ///< And it does not re-enter.
  held_back,        ///< It would exit the state that `other` holds.
  chosen,           ///< It will fire.
};

enum class Replacement : std::uint8_t { snapshot, migration };

/// Hears how rounds are decided. While there is one, every transition of every state in the round is tried.
class Probe {
 public:
  virtual ~Probe() = default;

  /// The agent is about to enter its initial states.
  virtual void started() = 0;
  virtual void round_began(Engine& engine, RoundKind kind) = 0;
  /// `other` is a transition, or `no_index`.
  virtual void rule_tried(Engine& engine, std::uint32_t transition, Outcome outcome, std::uint32_t other) = 0;
  /// Nothing has fired yet, so `recall` still answers as the round saw things.
  virtual void round_decided(Engine& engine, RoundKind kind) = 0;

  /// Between calls, all of the agent's state was replaced. After a reload, `agent` is a new block.
  virtual void replaced(Instance& agent, Replacement how) = 0;
  virtual void agent_destroyed() = 0;
};

}  // namespace flinch::detail
