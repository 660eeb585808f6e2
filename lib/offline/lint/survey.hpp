#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "offline/lint/solver.hpp"
#include "offline/lint/tree.hpp"
#include "program/program.hpp"

namespace flinch::analysis {

/// Anything is compared with at most this many others, and with none whose condition is far longer than its
/// own, which keeps the whole analysis linear.
inline constexpr std::size_t most_rivals = 64;
inline constexpr std::size_t rival_nodes = 256;

/// What the checks share: the program, what has been worked out from them, and the warnings so far.
class Survey {
 public:
  explicit Survey(const detail::Program& definition);

  /// The first `most_rivals` transitions that are tried in a tick while `state` is active: its own and its
  /// ancestors', by rank.
  [[nodiscard]] std::span<const std::uint32_t> transitions_at(StateIndex state) const {
    return transitions_at_[state];
  }
  [[nodiscard]] std::span<const std::uint32_t> own_transitions(StateIndex state) const {
    return program.lists[program.states[state].transitions];
  }
  [[nodiscard]] const model::Transition& written(const detail::Transition& transition) const {
    return program.states[transition.source].model->transitions[transition.declared];
  }
  /// Whether the definition shows that the game's code changes this layer's state by request.
  [[nodiscard]] bool takes_requests(std::uint32_t layer) const { return takes_requests_[layer]; }
  /// Whether it was made in C++, whose callbacks can hold handles that the model does not show.
  [[nodiscard]] bool has_hidden_code() const { return !program.model.source && !program.behaviours.empty(); }

  /// `'Body/Idle'`
  [[nodiscard]] std::string cite(StateIndex state) const;
  /// `the transition from 'Body/Idle' to 'Body/Run'`
  [[nodiscard]] std::string describe(const detail::Transition& transition) const;
  /// ` on line 7`, or nothing.
  [[nodiscard]] std::string line_of(Place place) const;

  /// Whether a warning of this kind is called for on an element with this `meta`, held by `owner`.
  [[nodiscard]] bool wants(std::string_view kind, const Json& meta, StateIndex owner = no_state) const;
  /// Points at `place`, or at `fallback` if there is none.
  void warn(std::string_view kind, std::string message, Place place, Place fallback);
  [[nodiscard]] Diagnostics finish();

  const detail::Program& program;
  const Tree tree;
  Solver solver;
  /// By transition: it has been shown never to fire.
  std::vector<bool> dead;

 private:
  std::vector<std::vector<std::uint32_t>> transitions_at_;
  std::vector<bool> takes_requests_;
  Diagnostics warnings_;
};

/// Must run first, as it fills in `Survey::dead`.
void check_transitions(Survey& survey);
void check_reactions(Survey& survey);
void check_reachability(Survey& survey);
void check_stacks(Survey& survey);
void check_instant_cycles(Survey& survey);
void check_swaps(Survey& survey);
void check_parameters(Survey& survey);

}  // namespace flinch::analysis
