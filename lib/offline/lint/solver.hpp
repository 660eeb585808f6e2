#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "offline/lint/atoms.hpp"
#include "offline/lint/facts.hpp"
#include "offline/lint/tree.hpp"

namespace flinch::analysis {

/// When a condition is asked, which decides what is known of triggers and time.
enum class Moment : std::uint8_t {
  sample,     ///< in a tick's first round, when `held` and `within` have just looked at the same values
  any_round,  ///< perhaps later, when values may have changed since
  message,    ///< likewise, and no trigger is seen
  entry,      ///< in the instant round after its source was entered
  lasting,    ///< long after the last input or trigger, with its source active all the while
  restarted,  ///< likewise, but its source was entered on the tick before
};

/// That a condition has some answer. No condition means always.
struct Claim {
  std::uint32_t node = no_index;
  bool truth = true;
  /// A state that is active at the time.
  StateIndex at = no_state;
  Moment moment = Moment::sample;
};

/// Searches for values that make several claims true at once. The search is cut off at a multiple of the
/// claims' size, so that it stays linear; both questions then answer no, which is the side of silence.
class Solver {
 public:
  Solver(const detail::Program& program, const Tree& tree);

  /// It is proved that no values, NaN included, meet the claims.
  [[nodiscard]] bool is_impossible(std::span<const Claim> claims) {
    return solve(claims, true) == Answer::no;
  }
  /// Values without NaN were found that meet them.
  [[nodiscard]] bool is_possible(std::span<const Claim> claims) {
    return solve(claims, false) == Answer::yes;
  }

  /// In nodes.
  [[nodiscard]] std::size_t size(std::uint32_t node) const {
    return node == no_index ? 0 : program_.nodes[node].end - node;
  }

 private:
  enum class Answer : std::uint8_t { no, yes, unknown };

  struct Activity {
    StateIndex state;
    bool active;
  };

  /// A choice among the operands of one pending claim.
  struct Choice {
    std::uint32_t next;
    std::size_t facts;
    std::size_t pending;
    std::size_t activities;
  };

  [[nodiscard]] Answer solve(std::span<const Claim> claims, bool allow_nan);
  [[nodiscard]] Answer search(std::size_t budget);
  [[nodiscard]] bool has_hopeless_choice(std::size_t budget);
  void return_to(const Choice& choice);
  bool suppose(const Claim& claim);
  bool suppose_atom(const Claim& claim);
  bool suppose_activity(const Claim& claim);
  bool suppose_window(const Claim& claim);

  const detail::Program& program_;
  const Tree& tree_;
  Facts facts_;
  std::vector<Atom> atoms_;
  /// By node: a window whose condition can never hold.
  std::vector<bool> shut_;
  /// Claims that any one of their operands would meet.
  std::vector<Claim> pending_;
  std::vector<Activity> activities_;
  std::vector<Choice> choices_;
  std::size_t steps_ = 0;
  bool allow_nan_ = true;
};

}  // namespace flinch::analysis
