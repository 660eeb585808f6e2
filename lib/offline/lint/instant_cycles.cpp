// Instant states that can lead back to themselves within a tick.

#include <algorithm>

#include "offline/lint/context.hpp"

namespace flinch::analysis {
namespace {

using detail::Transition;

/// A transition of one instant state that enters another.
struct Edge {
  std::uint32_t transition;
  StateIndex to;
};

class CycleCheck {
 public:
  explicit CycleCheck(LintContext& lint)
      : lint_(lint),
        program_(lint.program),
        edges_(program_.states.size()),
        on_path_(program_.states.size()),
        finished_(program_.states.size()) {
    for (std::uint32_t rank = 0; rank < program_.transitions.count(); ++rank) add_edges(rank);
    prune_dead_ends();
  }

  void run() {
    for (StateIndex start = 0; start < lint_.tree.size(); ++start) {
      if (!finished_[start]) search_from(start);
      finished_[start] = true;
    }
  }

 private:
  /// Requires that the transition's condition holds, and that no earlier one of its state fires instead.
  void require_firing(std::uint32_t rank, std::vector<Constraint>& constraints) const {
    const Transition& transition = program_.transitions[rank];
    constraints.push_back({transition.condition, true, transition.source, Moment::entry});
    const auto own = lint_.own_transitions(transition.source);
    for (const std::uint32_t other : own.first(std::min(own.size(), max_rivals))) {
      const Transition& first = program_.transitions[other];
      if (other < rank && first.move == model::Move::to && !lint_.may_stay(first) &&
          lint_.solver.size(first.condition) <= max_rival_nodes &&
          (first.reenter || lint_.tree.exclusive(first.source, first.target))) {
        constraints.push_back({first.condition, false, transition.source, Moment::entry});
      }
    }
  }

  void add_edges(std::uint32_t rank) {
    const Tree& tree = lint_.tree;
    const Transition& transition = program_.transitions[rank];
    if (!tree.is_instant(transition.source) || transition.target == no_state ||
        transition.message != no_index || lint_.dead[rank])
      return;
    std::vector<Constraint> constraints;
    require_firing(rank, constraints);
    if (!lint_.solver.is_possible(constraints)) return;

    std::vector<StateIndex> entered{transition.target};
    for (std::size_t i = 0; i < entered.size() && entered.size() < 2 * max_rivals; ++i) {
      tree.for_default_children(entered[i], [&](StateIndex child) { entered.push_back(child); });
    }
    for (StateIndex above = tree.parent(transition.target); !tree.contains(above, transition.source);
         above = tree.parent(above)) {
      entered.push_back(above);
    }
    for (const StateIndex state : entered) {
      if (tree.is_instant(state)) edges_[transition.source].push_back({rank, state});
    }
    budget_ += 16 * entered.size();
  }

  /// Marks as finished the states that lead to no cycle, so that no search visits them.
  void prune_dead_ends() {
    std::vector<std::vector<StateIndex>> sources(edges_.size());
    std::vector<std::size_t> out_degree(edges_.size());
    std::vector<StateIndex> ends;
    for (StateIndex state = 0; state < lint_.tree.size(); ++state) {
      for (const Edge& edge : edges_[state]) sources[edge.to].push_back(state);
      out_degree[state] = edges_[state].size();
      if (edges_[state].empty()) ends.push_back(state);
    }
    for (std::size_t i = 0; i < ends.size(); ++i) {
      finished_[ends[i]] = true;
      for (const StateIndex source : sources[ends[i]]) {
        if (--out_degree[source] == 0) ends.push_back(source);
      }
    }
  }

  struct Visit {
    StateIndex state;
    /// One past the edge being followed.
    std::size_t next = 0;
  };

  [[nodiscard]] const Edge& followed(const Visit& visit) const { return edges_[visit.state][visit.next - 1]; }

  void search_from(StateIndex start) {
    budget_ += max_rivals;
    std::vector<Visit> path{{start}};
    while (!path.empty() && budget_ > 0) {
      --budget_;
      Visit& visit = path.back();
      on_path_[visit.state] = visit.next < edges_[visit.state].size();
      if (!on_path_[visit.state]) {
        path.pop_back();
        continue;
      }
      const StateIndex to = edges_[visit.state][visit.next++].to;
      if (to == start && can_be_run(path)) {
        report(path);
        break;
      }
      if (!finished_[to] && !on_path_[to]) path.push_back({to});
    }
    for (const Visit& visit : path) on_path_[visit.state] = false;
  }

  /// With no effect on the way, the same values must meet all of its conditions.
  bool can_be_run(const std::vector<Visit>& cycle) {
    std::vector<Constraint> constraints;
    for (const Visit& visit : cycle) {
      const Transition& transition = program_.transitions[followed(visit).transition];
      const detail::StateRecord& state = program_.states[visit.state];
      if (!transition.run.empty() || !state.enter.empty() || !state.exit.empty()) return true;
      require_firing(followed(visit).transition, constraints);
    }
    std::size_t cost = 0;
    for (const Constraint& constraint : constraints) cost += 1 + lint_.solver.size(constraint.node);
    budget_ -= std::min(budget_, cost);
    return lint_.solver.is_possible(constraints);
  }

  void report(const std::vector<Visit>& cycle) {
    constexpr std::size_t max_named = 5;
    std::string names;
    bool enabled = true;
    for (std::size_t i = 0; i < cycle.size(); ++i) {
      finished_[cycle[i].state] = true;
      const Transition& transition = program_.transitions[followed(cycle[i]).transition];
      enabled = enabled && lint_.is_enabled("cycle", lint_.written(transition).meta, transition.source);
      if (i <= max_named) names += i < max_named ? lint_.cite(cycle[i].state) + " -> " : "... -> ";
    }
    if (!enabled) return;
    const Transition& closing = program_.transitions[followed(cycle.back()).transition];
    const model::Transition& written = lint_.written(closing);
    lint_.warn("cycle",
               "instant states can form a cycle within one tick: " + names + lint_.cite(cycle.front().state),
               closing.is_else ? written.otherwise.place : written.target.place, written.place);
  }

  LintContext& lint_;
  const detail::Program& program_;
  std::vector<std::vector<Edge>> edges_;
  std::vector<bool> on_path_;
  /// On no cycle that has yet to be reported.
  std::vector<bool> finished_;
  /// Paths can be exponentially many, so all the searches share a linear budget of steps.
  std::size_t budget_ = 16384;
};

}  // namespace

void check_instant_cycles(LintContext& lint) {
  if (lint.program.instant_count > 0) CycleCheck(lint).run();
}

}  // namespace flinch::analysis
