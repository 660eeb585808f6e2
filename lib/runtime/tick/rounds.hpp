#pragma once

#include <cstdint>

#include "runtime/engine.hpp"
#include "runtime/sift.hpp"

/// Choosing transitions, and firing those chosen.
namespace flinch::detail {

/// An empty round. The tick's own has storage apart from the others'.
[[nodiscard]] Round open_round(Engine& engine, RoundKind kind);
void close_round(Engine& engine, RoundKind kind);

/// Tries the transitions of one layer, which must come in the order of their rank.
class Chooser {
 public:
  Chooser(Engine& engine, Round& round, const LayerRecord& layer);

  /// Returns whether the transition was chosen.
  bool consider(Candidate candidate);

 private:
  struct Judgement {
    Outcome outcome;
    std::uint32_t other = no_index;
    StateIndex exits = no_state;
  };

  Judgement judge(Candidate candidate);
  [[nodiscard]] Judgement judge_stack(const Transition& transition) const;
  [[nodiscard]] Judgement judge_exits(const Transition& transition, StateIndex exits) const;

  Engine& engine_;
  AgentView view_;
  Round& round_;
  const LayerRecord& layer_;
  /// Where this layer's choices begin in the round.
  std::uint32_t first_;
  std::uint32_t* holds_;
  std::uint32_t hold_count_ = 0;
  std::uint32_t stack_rule_ = no_index;
};

/// Chooses among the transitions of all active states.
void choose_transitions(Engine& engine, Sifter& sifter, Round& round);

void fire_round(Engine& engine, const Round& round);

/// Fires a transition that was chosen, unless what has happened since transitions it out. If its layer is
/// changing, it cancels that change or waits for it. Returns whether it fired or will.
bool fire_rule(Engine& engine, std::uint32_t index);

/// Runs rounds for as long as they enter instant states.
void run_instant_rounds(Engine& engine);

}  // namespace flinch::detail
