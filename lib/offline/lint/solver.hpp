#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "offline/lint/atoms.hpp"
#include "offline/lint/domains.hpp"
#include "offline/lint/tree.hpp"

namespace flinch::analysis {

/// When a condition is evaluated, which decides what is known of triggers and time.
enum class Moment : std::uint8_t {
  sample,     ///< in a tick's first round, when `held` and `within` have just looked at the same values
  any_round,  ///< perhaps later, when values may have changed since
  message,    ///< likewise, and no trigger is seen
  entry,      ///< in the instant round after its source was entered
  steady,     ///< long after the last input or trigger, with its source active all the while
  restarted,  ///< likewise, but its source was entered on the tick before
};

/// Requires the condition at `node` to be `truth`. With no node, the condition is always true.
struct Constraint {
  std::uint32_t node = no_index;
  bool truth = true;
  /// A state that is active at the time.
  StateIndex at = no_state;
  Moment moment = Moment::sample;
};

/// Searches for values that meet several constraints at once. To stay linear it gives up after a multiple of
/// their size. Both queries then return false, so that no warning is given.
class Solver {
 public:
  Solver(const detail::Program& program, const Tree& tree);

  /// It is proved that no values, NaN included, meet the constraints.
  [[nodiscard]] bool is_impossible(std::span<const Constraint> constraints) {
    return solve(constraints, true) == Answer::no;
  }
  /// Values without NaN were found that meet them.
  [[nodiscard]] bool is_possible(std::span<const Constraint> constraints) {
    return !has_tangled_expression(constraints) && solve(constraints, false) == Answer::yes;
  }

  /// In nodes.
  [[nodiscard]] std::size_t size(std::uint32_t node) const {
    return node == no_index ? 0 : program_.nodes[node].end - node;
  }

 private:
  enum class Answer : std::uint8_t { no, yes, unknown };

  struct StateAssumption {
    StateIndex state;
    bool active;
  };

  /// A choice among the operands of one pending constraint.
  struct Choice {
    std::uint32_t next;
    std::size_t domains;
    std::size_t pending;
    std::size_t assumed_states;
  };

  [[nodiscard]] Answer solve(std::span<const Constraint> constraints, bool allow_nan);
  /// An expression is searched as a value of its own, which shows nothing if its inputs are tested elsewhere.
  [[nodiscard]] bool has_tangled_expression(std::span<const Constraint> constraints) const;
  [[nodiscard]] Answer search(std::size_t budget);
  [[nodiscard]] bool has_unsatisfiable_choice(std::size_t budget);
  void backtrack(const Choice& choice);
  bool assume(const Constraint& constraint);
  bool assume_atom(const Constraint& constraint);
  bool assume_in(const Constraint& constraint);
  bool assume_window(const Constraint& constraint);

  const detail::Program& program_;
  const Tree& tree_;
  Domains domains_;
  std::vector<Atom> atoms_;
  /// By node: a window whose condition can never hold.
  std::vector<bool> never_true_;
  /// Constraints that any one of their operands would meet.
  std::vector<Constraint> pending_;
  std::vector<StateAssumption> assumed_states_;
  std::vector<Choice> choices_;
  std::size_t steps_ = 0;
  bool allow_nan_ = true;
};

}  // namespace flinch::analysis
