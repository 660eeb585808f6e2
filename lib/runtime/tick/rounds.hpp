#pragma once

#include <cstdint>
#include <span>

#include "runtime/executor.hpp"
#include "runtime/tick/one_lane.hpp"

/// Choosing transitions, and firing those chosen.
namespace flinch::detail {

/// An empty round. The tick's own has storage apart from the others'.
[[nodiscard]] inline Round empty_round(const Executor& executor, RoundKind kind) {
  const AgentLayout& layout = executor.program.layout;
  const std::size_t half = kind == RoundKind::tick ? 0 : 1;
  return {executor.work<Choice>(layout.work.chosen) + half * layout.work.choice_count,
          executor.work<std::uint32_t>(layout.work.uses) + half * layout.work.use_count, 0};
}

/// These two are for the rounds that follow a message or an instant state.
[[nodiscard]] Round open_round(Executor& executor, RoundKind kind);
void close_round(Executor& executor, RoundKind kind);

/// One layer's part of a round. Transitions must come in the order of their rank.
class LayerRound {
 public:
  LayerRound(Executor& executor, Round& round, const LayerRecord& layer);

  /// For a transition whose guard holds. Returns whether it was chosen.
  bool consider(std::uint32_t transition);
  /// The same, after testing its guard.
  bool test(std::uint32_t transition);
  /// For a transition that was chosen before other changes were made.
  [[nodiscard]] bool is_locked_out(std::uint32_t transition);

  // What `Chooser` asks for.
  [[nodiscard]] std::span<const Choice> choices() const { return {first_, round_.choices + round_.count}; }
  [[nodiscard]] std::span<const Hold> holds() const { return {holds_, hold_count_}; }
  [[nodiscard]] bool* claims() const { return executor_.work<bool>(view_.program.layout.work.claims); }
  [[nodiscard]] bool active(StateIndex state) const { return view_.is_active(state); }
  [[nodiscard]] bool stack_allows(const Transition& transition, bool /*who*/) const {
    return view_.stack(layer_).allows(transition.move);
  }
  template <class Visit>
  void split_by_stack(const LayerRecord& layer, bool who, const Visit& visit) const {
    if (who) visit(view_.stack(layer).top(), who);
  }
  template <class Visit>
  void for_each_lock(StateIndex top, const Visit& visit) const {
    const auto& states = view_.program.states;
    for (std::uint32_t track = states[top].track; track != states[top].displaced_track_end; ++track) {
      for (StateIndex state = view_.tips()[track]; states[top].displaces.contains(state);
           state = states[state].above) {
        if (states[state].lock != no_index) visit(state);
      }
    }
  }
  [[nodiscard]] bool holding(std::uint32_t guard, StateIndex owner, bool who) const;
  [[nodiscard]] bool* offers() const { return executor_.work<bool>(view_.program.layout.work.offers); }
  void draw(std::uint32_t first) const;
  void choose(std::uint32_t transition, StateIndex target, StateIndex top, bool who);
  void hold(std::uint32_t transition, bool who) { holds_[hold_count_++] = {transition, who}; }
  void passed_over(std::uint32_t transition, bool who, Outcome why, std::uint32_t rival) const {
    if (who && sink_ != nullptr) sink_->tried(executor_, transition, why, rival);
  }

 private:
  Executor& executor_;
  AgentView view_;
  Round& round_;
  const LayerRecord& layer_;
  TraceSink* sink_;
  /// Where this layer's choices begin in the round.
  const Choice* first_;
  Hold* holds_;
  std::size_t hold_count_ = 0;
  one_lane::Chooser<LayerRound> chooser_;
};

/// Of a link's clauses in `matched`, those that are not sure to be passed over.
inline ClauseMask open_clauses(const Candidates& link, const Instance& agent, ClauseMask matched) {
  const bool due = agent.clock - *agent.at<std::int64_t>(link.timer) >= link.wait;
  return matched & link.open[due ? 1 : 0] & (((matched & link.holding) - 1) | link.unheld);
}

/// Most ticks have no transition to try, and this is all that they spend on finding so.
inline bool has_open_transition(const Program& program, const Instance& agent, ClauseMask main_match) {
  ClauseMask open = 0;
  for (const StateIndex tip :
       std::span{agent.at<StateIndex>(program.layout.tips), program.layout.track_count}) {
    const Candidates& link = program.candidates[row_of(tip)];
    open |= open_clauses(link, agent, main_match) | link.elsewhere;
  }
  return open != 0;
}

/// Fills `Executor::round` from the transitions of all active states. `main_match` is the main table's.
void choose_transitions(Executor& executor, ClauseMask main_match);

/// As `LayerRound::is_locked_out`.
[[nodiscard]] bool is_locked_out(Executor& executor, std::uint32_t index);
/// Fires a transition that was chosen, unless what has happened since rules it out. If its layer is changing,
/// it cancels that change or waits for it. Returns whether it fired or will. `late` says that a request or a
/// coroutine has changed states since.
bool fire_transition(Executor& executor, std::uint32_t index, bool late);
void fire_round(Executor& executor, const Round& round);
/// Runs rounds for as long as they enter instant states.
void run_instant_rounds(Executor& executor);
/// The same, if any has been entered since the last round.
inline void follow_arrivals(Executor& executor) {
  if (executor.arrivals != 0) executor.program.features.run_instant_rounds(executor);
}

/// A tick's Move: the reactions' requests, the tick's own choices, and all that follows from them.
/// Returns whether the agent is still running.
bool move(Executor& executor);

}  // namespace flinch::detail
