#include "offline/lint/solver.hpp"

#include <array>

namespace flinch::analysis {
namespace {

using detail::Node;

constexpr std::size_t base_steps = 256;
constexpr std::size_t steps_per_node = 8;
/// An `in` is checked against this many earlier ones.
constexpr std::size_t remembered_activities = 32;

Claim about(Claim claim, std::uint32_t node, bool truth) {
  claim.node = node;
  claim.truth = truth;
  return claim;
}

bool is_settled(Moment moment) { return moment == Moment::lasting || moment == Moment::restarted; }
bool is_just_entered(Moment moment) { return moment == Moment::entry || moment == Moment::restarted; }

}  // namespace

Solver::Solver(const detail::Program& program, const Tree& tree)
    : program_(program), tree_(tree), atoms_(find_atoms(program, facts_)), shut_(program.nodes.size()) {
  for (std::uint32_t node = program.nodes.count(); node-- > 0;) {
    if (program.nodes[node].kind == Node::Kind::window) {
      shut_[node] = is_impossible(std::array{Claim{.node = node + 1, .moment = Moment::any_round}});
    }
  }
}

Solver::Answer Solver::solve(std::span<const Claim> claims, bool allow_nan) {
  allow_nan_ = allow_nan;
  steps_ = 0;
  std::size_t budget = base_steps;
  bool holds = true;
  for (const Claim& claim : claims) {
    budget += steps_per_node * size(claim.node);
    holds = holds && (claim.node == no_index ? claim.truth : suppose(claim));
  }
  const Answer answer = holds && !has_hopeless_choice(budget) ? search(2 * budget) : Answer::no;
  facts_.undo(0);
  pending_.clear();
  activities_.clear();
  choices_.clear();
  return answer;
}

// The search would come to such a claim only after trying every combination of those before it.
bool Solver::has_hopeless_choice(std::size_t budget) {
  const Choice start{0, facts_.mark(), pending_.size(), activities_.size()};
  for (std::size_t i = 1; i < start.pending && steps_ <= budget; ++i) {
    const Claim claim = pending_[i];
    bool holds = false;
    for (std::uint32_t operand = claim.node + 1; !holds && operand < program_.nodes[claim.node].end;
         operand = program_.nodes[operand].end) {
      holds = suppose(about(claim, operand, claim.truth));
      return_to(start);
    }
    if (!holds) return true;
  }
  return false;
}

void Solver::return_to(const Choice& choice) {
  facts_.undo(choice.facts);
  pending_.resize(choice.pending);
  activities_.resize(choice.activities);
}

// Choice i is for pending claim i. There may be as many as the condition is long, so this does not recurse.
Solver::Answer Solver::search(std::size_t budget) {
  while (choices_.size() < pending_.size()) {
    choices_.push_back(
        {pending_[choices_.size()].node + 1, facts_.mark(), pending_.size(), activities_.size()});
    for (bool holds = false; !holds;) {
      if (choices_.empty()) return Answer::no;
      if (++steps_ > budget) return Answer::unknown;
      Choice& choice = choices_.back();
      const Claim claim = pending_[choices_.size() - 1];
      return_to(choice);
      const std::uint32_t operand = choice.next;
      if (operand == program_.nodes[claim.node].end) {
        choices_.pop_back();
      } else {
        choice.next = program_.nodes[operand].end;
        holds = suppose(about(claim, operand, claim.truth));
      }
    }
  }
  return Answer::yes;
}

bool Solver::suppose(const Claim& claim) {
  ++steps_;
  const Node& node = program_.nodes[claim.node];
  switch (node.kind) {
    case Node::Kind::negation: return suppose(about(claim, claim.node + 1, !claim.truth));
    case Node::Kind::all:
    case Node::Kind::any:
      if (claim.truth != (node.kind == Node::Kind::all)) {
        pending_.push_back(claim);
        return true;
      }
      for (std::uint32_t operand = claim.node + 1; operand < node.end;
           operand = program_.nodes[operand].end) {
        if (!suppose(about(claim, operand, claim.truth))) return false;
      }
      return true;
    case Node::Kind::in: return suppose_activity(claim);
    case Node::Kind::window: return suppose_window(claim);
    case Node::Kind::after:
      if (claim.moment == Moment::lasting) return claim.truth;
      if (!is_just_entered(claim.moment)) break;
      return claim.truth == (node.interval.parameter == no_index && node.interval.units == 0);
    default: break;
  }
  if (atoms_[claim.node].variable == Variable::none) return claim.truth == (node.left.value != 0);
  if (node.kind == Node::Kind::trigger && (claim.moment == Moment::message || is_settled(claim.moment))) {
    return !claim.truth;
  }
  return suppose_atom(claim);
}

bool Solver::suppose_atom(const Claim& claim) {
  const Atom& atom = atoms_[claim.node];
  return facts_.suppose(atom.variable, atom.comparison, atom.value, claim.truth, allow_nan_, steps_);
}

bool Solver::suppose_activity(const Claim& claim) {
  const StateIndex state = tree_.representative(static_cast<StateIndex>(program_.nodes[claim.node].index));
  if (tree_.parent(state) == no_state) return claim.truth;
  if (claim.at != no_state && tree_.contains(state, claim.at)) return claim.truth;
  if (claim.at != no_state && tree_.exclusive(state, claim.at)) return !claim.truth;
  for (const Activity& other : activities_) {
    if (claim.truth && other.active && tree_.exclusive(state, other.state)) return false;
    if (claim.truth && !other.active && tree_.contains(other.state, state)) return false;
    if (!claim.truth && other.active && tree_.contains(state, other.state)) return false;
  }
  if (activities_.size() < remembered_activities) activities_.push_back({state, claim.truth});
  return true;
}

bool Solver::suppose_window(const Claim& claim) {
  const detail::Window& window = program_.windows[program_.nodes[claim.node].index];
  if (shut_[claim.node] || (window.held && is_just_entered(claim.moment))) return !claim.truth;
  const Claim inner = about(claim, claim.node + 1, claim.truth);
  const std::uint32_t until = program_.nodes[inner.node].end;
  const bool has_until = until < program_.nodes[claim.node].end;
  if (is_settled(claim.moment)) {
    return suppose(inner) && (!claim.truth || !has_until || suppose(about(claim, until, false)));
  }
  if (!suppose_atom(claim)) return false;
  if (claim.moment != Moment::sample) return true;
  // A true `held` is true now, and a false `within` is false now, unless its `until` has just forgotten it.
  if (window.held) return !claim.truth || suppose(inner);
  if (has_until) return !claim.truth || suppose(about(claim, until, false));
  // An interval in a parameter may be NaN.
  return claim.truth || window.interval.parameter != no_index || suppose(inner);
}

}  // namespace flinch::analysis
