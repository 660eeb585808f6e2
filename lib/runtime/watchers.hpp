#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <vector>

#include "flinch/observer.hpp"
#include "program/program.hpp"
#include "runtime/debt.hpp"
#include "runtime/observer_link.hpp"
#include "runtime/trace_sink.hpp"

namespace flinch::detail {

/// What the rest of the engine calls for an agent that has watchers. A game that neither observes nor reloads
/// links none of it.
struct WatcherCode {
  // These tell the observers; see `Event::Kind`.
  void (*writes)(Executor& executor);
  /// Then runs their requests.
  void (*tick)(Executor& executor, Event::Kind kind);
  /// These two clear each trigger as they do. The second returns whether there were any.
  void (*lapsed_buffers)(Executor& executor);
  bool (*expired_triggers)(Executor& executor);
  void (*clip_events)(Executor& executor);
  void (*reaction)(Executor& executor, const ReactionRecord& reaction);
  void (*call)(Executor& executor, const Op& op);
  void (*firing)(Executor& executor, std::uint32_t transition);
  void (*step)(Executor& executor, const PlanStep& step);

  void (*pay_debt)(Executor& executor);
  void (*replaced)(Instance& agent, Replacement how);
  void (*prune)(Instance& agent);
  void (*free)(Instance& agent);
};
extern const WatcherCode watcher_code;

/// An agent's observers, and the writes that they have yet to hear of.
struct Watchers {
  struct Write {
    std::uint32_t parameter;
    Bits bits;
  };

  explicit Watchers(std::pmr::memory_resource* memory) : observers(memory), log(memory), reported(memory) {}

  void log_write(Write write) {
    overflowed = overflowed || newest - oldest == log.size();
    if (!overflowed) log[newest++ & (log.size() - 1)] = write;
  }
  /// Whether that many fit before the ring wraps.
  [[nodiscard]] bool has_room(std::size_t writes) const { return newest + writes < log.size(); }
  [[nodiscard]] bool has_writes() const { return newest != 0; }

  const WatcherCode& code = watcher_code;
  /// Null where one was removed during a call, or has been destroyed.
  std::pmr::vector<ObserverLink> observers;
  TraceSink* sink = nullptr;
  /// Shared with a crowd, while that lends the agent.
  std::shared_ptr<Debt> debt;
  /// The agent is a crowd's.
  bool is_lent = false;
  /// A ring, whose size is a power of two. When it overflows, what it missed is found by comparing the
  /// blackboard with `reported`. Both ends go back to 0 once all has been reported.
  std::pmr::vector<Write> log;
  std::size_t oldest = 0;
  std::size_t newest = 0;
  bool overflowed = false;
  bool has_gaps = false;
  /// By parameter: the bits that observers last heard of.
  std::pmr::vector<Bits> reported;
};

/// The agent's watchers, made if it has none.
Watchers& watch(Instance& agent);
void stop_watching(Instance& agent, Observer& observer);
/// Between calls, frees the watchers if no observer and no debt is left.
void prune_watchers(Instance& agent);
void free_watchers(Instance& agent);

/// Takes the blackboard as it now is for known, after it was replaced wholesale or the program changed.
void resync_watchers(Instance& agent);
/// The same, and tells the trace sink.
void announce_replaced(Instance& agent, Replacement how);

/// Stores a parameter's bits (fires a trigger, given 1), and notes the change for observers.
inline void store(Instance& agent, std::uint32_t parameter, Bits bits) {
  const ParameterRecord& record = program_of(agent).parameters[parameter];
  std::uint32_t* cell = agent.cells() + record.cell.index + (record.type == ParameterType::trigger ? 1 : 0);
  const Bits before = load_bits(record.type, cell);
  const Bits after = record.is_flag() ? (before & ~Bits{record.cell.mask()}) | bits << record.cell.bit : bits;
  store_bits(record.type, cell, after);
  if (agent.watchers != nullptr && after != before) agent.watchers->log_write({parameter, bits});
}

}  // namespace flinch::detail
