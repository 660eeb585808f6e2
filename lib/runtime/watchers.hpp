#pragma once

#include <cstdint>
#include <memory_resource>
#include <vector>

#include "flinch/observer.hpp"
#include "program/program.hpp"
#include "runtime/probe.hpp"

namespace flinch::detail {

/// An agent's observers, and the writes that they have yet to hear of.
struct Watchers {
  struct Write {
    std::uint32_t parameter;
    std::uint32_t bits;
  };

  explicit Watchers(std::pmr::memory_resource* memory) : observers(memory), log(memory), reported(memory) {}

  /// Null where one was removed during a call.
  std::pmr::vector<Observer*> observers;
  Probe* probe = nullptr;

  /// A ring. When it overflows, what it missed is found by comparing the blackboard with `reported`.
  std::pmr::vector<Write> log;
  std::size_t oldest = 0;
  std::size_t logged = 0;
  bool overflowed = false;
  /// By parameter: the bits that observers last heard of.
  std::pmr::vector<std::uint32_t> reported;
};

/// The agent's watchers, made if it has none.
Watchers& watch(Instance& agent);
/// Between calls, frees the watchers if no observer or probe is left.
void prune_watchers(Instance& agent);
void free_watchers(Instance& agent);
/// Takes the blackboard as it now is for known, after it was replaced wholesale or the program changed.
void resync_watchers(Instance& agent);
/// The same, and tells the probe.
void announce_replaced(Instance& agent, Replacement how);

/// Tells the observers, if any, of the writes not yet reported; `emit` then tells them of the event.
void report_writes(Engine& engine);
void emit(Engine& engine, const Event& event);

}  // namespace flinch::detail
