// Instant states that can lead back to themselves within a tick.

#include <algorithm>

#include "offline/lint/survey.hpp"

namespace flinch::analysis {
namespace {

using detail::Transition;

/// A transition of one instant state that enters another.
struct Hop {
  std::uint32_t transition;
  StateIndex to;
};

class CycleCheck {
 public:
  explicit CycleCheck(Survey& survey)
      : survey_(survey),
        program_(survey.program),
        hops_(program_.states.size()),
        on_path_(program_.states.size()),
        cleared_(program_.states.size()) {
    for (std::uint32_t rank = 0; rank < program_.transitions.count(); ++rank) add_hops(rank);
    clear_dead_ends();
  }

  void run() {
    for (StateIndex start = 0; start < survey_.tree.size(); ++start) {
      if (!cleared_[start]) search_from(start);
      cleared_[start] = true;
    }
  }

 private:
  /// That the transition holds, and that none of its state's that would go first does.
  void claim_firing(std::uint32_t rank, std::vector<Claim>& claims) const {
    const Transition& transition = program_.transitions[rank];
    claims.push_back({transition.condition, true, transition.source, Moment::entry});
    const auto own = survey_.own_transitions(transition.source);
    for (const std::uint32_t other : own.first(std::min(own.size(), most_rivals))) {
      const Transition& first = program_.transitions[other];
      if (other < rank && first.move == model::Move::to &&
          survey_.solver.size(first.condition) <= rival_nodes &&
          (first.reenter || survey_.tree.exclusive(first.source, first.target))) {
        claims.push_back({first.condition, false, transition.source, Moment::entry});
      }
    }
  }

  void add_hops(std::uint32_t rank) {
    const Tree& tree = survey_.tree;
    const Transition& transition = program_.transitions[rank];
    if (!tree.is_instant(transition.source) || transition.target == no_state ||
        transition.message != no_index || survey_.dead[rank])
      return;
    std::vector<Claim> claims;
    claim_firing(rank, claims);
    if (!survey_.solver.is_possible(claims)) return;

    std::vector<StateIndex> entered{transition.target};
    for (std::size_t i = 0; i < entered.size() && entered.size() < 2 * most_rivals; ++i) {
      tree.for_default_children(entered[i], [&](StateIndex child) { entered.push_back(child); });
    }
    for (StateIndex above = tree.parent(transition.target); !tree.contains(above, transition.source);
         above = tree.parent(above)) {
      entered.push_back(above);
    }
    for (const StateIndex state : entered) {
      if (tree.is_instant(state)) hops_[transition.source].push_back({rank, state});
    }
    spare_steps_ += 16 * entered.size();
  }

  /// Clears the states from which every way ends, so that no search wanders among them.
  void clear_dead_ends() {
    std::vector<std::vector<StateIndex>> sources(hops_.size());
    std::vector<std::size_t> ways_on(hops_.size());
    std::vector<StateIndex> ends;
    for (StateIndex state = 0; state < survey_.tree.size(); ++state) {
      for (const Hop& hop : hops_[state]) sources[hop.to].push_back(state);
      ways_on[state] = hops_[state].size();
      if (hops_[state].empty()) ends.push_back(state);
    }
    for (std::size_t i = 0; i < ends.size(); ++i) {
      cleared_[ends[i]] = true;
      for (const StateIndex source : sources[ends[i]]) {
        if (--ways_on[source] == 0) ends.push_back(source);
      }
    }
  }

  struct Visit {
    StateIndex state;
    /// One past the hop being followed.
    std::size_t next = 0;
  };

  [[nodiscard]] const Hop& followed(const Visit& visit) const { return hops_[visit.state][visit.next - 1]; }

  void search_from(StateIndex start) {
    spare_steps_ += most_rivals;
    std::vector<Visit> path{{start}};
    while (!path.empty() && spare_steps_ > 0) {
      --spare_steps_;
      Visit& visit = path.back();
      on_path_[visit.state] = visit.next < hops_[visit.state].size();
      if (!on_path_[visit.state]) {
        path.pop_back();
        continue;
      }
      const StateIndex to = hops_[visit.state][visit.next++].to;
      if (to == start && can_be_run(path)) {
        report(path);
        break;
      }
      if (!cleared_[to] && !on_path_[to]) path.push_back({to});
    }
    for (const Visit& visit : path) on_path_[visit.state] = false;
  }

  /// With no effect on the way, the same values must meet all of its conditions.
  bool can_be_run(const std::vector<Visit>& cycle) {
    std::vector<Claim> claims;
    for (const Visit& visit : cycle) {
      const Transition& transition = program_.transitions[followed(visit).transition];
      const detail::StateRecord& state = program_.states[visit.state];
      if (!transition.run.empty() || !state.enter.empty() || !state.exit.empty()) return true;
      claim_firing(followed(visit).transition, claims);
    }
    std::size_t cost = 0;
    for (const Claim& claim : claims) cost += 1 + survey_.solver.size(claim.node);
    spare_steps_ -= std::min(spare_steps_, cost);
    return survey_.solver.is_possible(claims);
  }

  void report(const std::vector<Visit>& cycle) {
    constexpr std::size_t most_named = 5;
    std::string names;
    bool is_wanted = true;
    for (std::size_t i = 0; i < cycle.size(); ++i) {
      cleared_[cycle[i].state] = true;
      const Transition& transition = program_.transitions[followed(cycle[i]).transition];
      is_wanted = is_wanted && survey_.wants("cycle", survey_.written(transition).meta, transition.source);
      if (i <= most_named) names += i < most_named ? survey_.cite(cycle[i].state) + " -> " : "... -> ";
    }
    if (!is_wanted) return;
    const Transition& closing = program_.transitions[followed(cycle.back()).transition];
    const model::Transition& written = survey_.written(closing);
    survey_.warn(
        "cycle",
        "instant states can form a cycle within one tick: " + names + survey_.cite(cycle.front().state),
        closing.is_else ? written.otherwise.place : written.target.place, written.place);
  }

  Survey& survey_;
  const detail::Program& program_;
  std::vector<std::vector<Hop>> hops_;
  std::vector<bool> on_path_;
  /// On no cycle that has yet to be reported.
  std::vector<bool> cleared_;
  /// Paths can be exponentially many, so all the searches share an allowance that is linear.
  std::size_t spare_steps_ = 16384;
};

}  // namespace

void check_instant_cycles(Survey& survey) {
  if (survey.program.instant_count > 0) CycleCheck(survey).run();
}

}  // namespace flinch::analysis
