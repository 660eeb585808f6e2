#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/limits.hpp"
#include "offline/lint/solver.hpp"
#include "offline/lint/tree.hpp"
#include "program/program.hpp"

namespace flinch::analysis {

/// A transition's or reaction's *rivals* are those that are tried before it. It is compared with at most
/// `max_rivals`, and with none that has far more condition nodes than itself. That keeps the analysis linear.
inline constexpr std::size_t max_rivals = 64;
inline constexpr std::size_t max_rival_nodes = 256;

/// What the checks share: the program, what has been worked out from it, and the warnings so far.
class LintContext {
 public:
  explicit LintContext(const detail::Program& compiled);

  /// The first `max_rivals` transitions that are tried in a tick while `state` is active: its own and its
  /// ancestors'. Each is given by its *rank*: its index in the program, which is the order of trying.
  [[nodiscard]] std::span<const std::uint32_t> transitions_at(StateIndex state) const {
    return transitions_at_[state];
  }
  [[nodiscard]] std::span<const std::uint32_t> own_transitions(StateIndex state) const {
    return program.lists[program.states[state].transitions];
  }
  /// The transition as its author wrote it.
  [[nodiscard]] const model::Transition& written(const detail::Transition& transition) const {
    return program.written(transition.source).transitions[transition.declared];
  }
  /// Whether the definition shows that the game's code changes this layer's state by request.
  [[nodiscard]] bool takes_requests(std::uint32_t layer) const { return takes_requests_[layer]; }
  /// Whether it was made in C++, whose callbacks can hold handles that the model does not show.
  [[nodiscard]] bool has_callbacks() const { return !program.model().source && !program.behaviours.empty(); }

  /// Whether it may stay where it is though its condition holds, for a lock or by the luck of a draw.
  [[nodiscard]] bool may_stay(const detail::Transition& transition) const;

  /// Whether another file's condition reads a constant, by which this file may mean to switch it off.
  [[nodiscard]] bool is_tuned_elsewhere(const model::Text& when) const;

  /// `'Body/Idle'`
  [[nodiscard]] std::string cite(StateIndex state) const;
  /// `the transition from 'Body/Idle' to 'Body/Run'`
  [[nodiscard]] std::string describe(const detail::Transition& transition) const;
  /// `'hp > 0'`, or for its `else`, `'!(hp > 0)'`
  [[nodiscard]] std::string cite_condition(const detail::Transition& transition) const;
  /// ` on line 7`, with the file if it is not the outermost one, or nothing.
  [[nodiscard]] std::string line_of(Place place) const;

  /// Whether there are already more warnings than will be listed.
  [[nodiscard]] bool is_full() const { return warnings_.size() > limits::diagnostics; }
  /// False if `meta`, `owner` or one of its ancestors allows this kind, or if the list of warnings is full.
  [[nodiscard]] bool is_enabled(std::string_view kind, const Json& meta, StateIndex owner = no_state) const;
  /// Points at `place`, or at `fallback` if there is none.
  void warn(std::string_view kind, std::string message, Place place, Place fallback);
  [[nodiscard]] Diagnostics finish();

  const detail::Program& program;
  const Tree tree;
  Solver solver;
  /// By transition: it has been shown never to fire.
  std::vector<bool> dead;
  /// By parameter: a transition with no destination writes it, so it may change while no state does.
  std::vector<bool> written_in_place;

 private:
  std::vector<std::vector<std::uint32_t>> transitions_at_;
  std::vector<bool> takes_requests_;
  /// By layer.
  std::vector<std::vector<StateIndex>> locked_states_;
  Diagnostics warnings_;
};

/// Must run first, as it fills in `LintContext::dead`.
void check_transitions(LintContext& lint);
void check_reactions(LintContext& lint);
void check_reachability(LintContext& lint);
void check_stacks(LintContext& lint);
void check_instant_cycles(LintContext& lint);
void check_swaps(LintContext& lint);
void check_restarts(LintContext& lint);
void check_messages(LintContext& lint);
void check_calls(LintContext& lint);
void check_times(LintContext& lint);
void check_playback(LintContext& lint);
void check_unused(LintContext& lint);

}  // namespace flinch::analysis
