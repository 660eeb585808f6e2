#pragma once

#include <cstdint>

#include "flinch/fwd.hpp"
#include "program/outcome.hpp"

namespace flinch::detail {

class Executor;

enum class RoundKind : std::uint8_t { tick, instant, message };
enum class Replacement : std::uint8_t { snapshot, migration };

/// Hears how rounds are decided.
class TraceSink {
 public:
  virtual ~TraceSink() = default;

  /// The agent is about to enter its initial states.
  virtual void started() = 0;
  virtual void round_began(RoundKind kind) = 0;
  /// In a tick's own round, this is said of each transition whose guard holds. In the others, it is also
  /// said of those whose guard does not. `rival` is a transition, or `no_index`.
  virtual void tried(Executor& executor, std::uint32_t transition, Outcome outcome, std::uint32_t rival) = 0;
  /// Nothing has fired yet, so the agent is still as the round saw it.
  virtual void round_decided(Executor& executor, RoundKind kind) = 0;

  /// It is about to exit and enter.
  virtual void firing(Executor& executor, std::uint32_t transition) = 0;

  /// Between calls, all of the agent's state was replaced. After a reload, `agent` is a new block.
  virtual void replaced(Instance& agent, Replacement how) = 0;
  virtual void agent_destroyed() = 0;
};

}  // namespace flinch::detail
