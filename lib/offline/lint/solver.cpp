#include "offline/lint/solver.hpp"

#include <array>
#include <map>

namespace flinch::analysis {
namespace {

using detail::Node;

constexpr std::size_t base_steps = 256;
constexpr std::size_t steps_per_node = 8;
/// An `in` is checked against this many earlier ones.
constexpr std::size_t max_assumed_states = 32;

Constraint with_node(Constraint constraint, std::uint32_t node, bool truth) {
  constraint.node = node;
  constraint.truth = truth;
  return constraint;
}

bool is_steady(Moment moment) { return moment == Moment::steady || moment == Moment::restarted; }
bool is_just_entered(Moment moment) { return moment == Moment::entry || moment == Moment::restarted; }

}  // namespace

Solver::Solver(const detail::Program& program, const Tree& tree)
    : program_(program),
      tree_(tree),
      atoms_(find_atoms(program, domains_)),
      never_true_(program.nodes.size()) {
  for (std::uint32_t node = program.nodes.count(); node-- > 0;) {
    if (program.nodes[node].kind == Node::Kind::window) {
      never_true_[node] =
          is_impossible(std::array{Constraint{.node = node + 1, .moment = Moment::any_round}});
    }
  }
}

Solver::Answer Solver::solve(std::span<const Constraint> constraints, bool allow_nan) {
  allow_nan_ = allow_nan;
  steps_ = 0;
  std::size_t budget = base_steps;
  bool holds = true;
  for (const Constraint& constraint : constraints) {
    budget += steps_per_node * size(constraint.node);
    holds = holds && (constraint.node == no_index ? constraint.truth : assume(constraint));
  }
  const Answer answer = holds && !has_unsatisfiable_choice(budget) ? search(2 * budget) : Answer::no;
  domains_.undo(0);
  pending_.clear();
  assumed_states_.clear();
  choices_.clear();
  return answer;
}

bool Solver::has_tangled_expression(std::span<const Constraint> constraints) const {
  if (program_.expressions.empty()) return false;
  struct Use {
    Variable variable;
    bool is_mixed = false;
    bool is_computed = false;
  };
  std::map<std::pair<detail::Operand::Kind, std::uint32_t>, Use> uses;
  bool tangled = false;
  for (const Constraint& constraint : constraints) {
    for (std::uint32_t offset = 0; offset < size(constraint.node); ++offset) {
      const Node& node = program_.nodes[constraint.node + offset];
      if (node.kind != Node::Kind::compare) continue;
      const Variable variable = atoms_[constraint.node + offset].variable;
      for (const detail::Operand* side : {&node.left, &node.right}) {
        for_each_input(program_, *side, [&](const detail::Operand& input) {
          if (input.kind == detail::Operand::Kind::literal) return;
          Use& use = uses.try_emplace({input.kind, input.value}, Use{variable}).first->second;
          use.is_mixed |= use.variable != variable;
          use.is_computed |= side->kind == detail::Operand::Kind::expression;
          tangled |= use.is_mixed && use.is_computed;
        });
      }
    }
  }
  return tangled;
}

// A pending constraint none of whose operands can be met. The search would reach it only after trying every
// combination of those before it.
bool Solver::has_unsatisfiable_choice(std::size_t budget) {
  const Choice start{0, domains_.mark(), pending_.size(), assumed_states_.size()};
  for (std::size_t i = 1; i < start.pending && steps_ <= budget; ++i) {
    const Constraint constraint = pending_[i];
    bool holds = false;
    for (std::uint32_t operand = constraint.node + 1; !holds && operand < program_.nodes[constraint.node].end;
         operand = program_.nodes[operand].end) {
      holds = assume(with_node(constraint, operand, constraint.truth));
      backtrack(start);
    }
    if (!holds) return true;
  }
  return false;
}

void Solver::backtrack(const Choice& choice) {
  domains_.undo(choice.domains);
  pending_.resize(choice.pending);
  assumed_states_.resize(choice.assumed_states);
}

// Choice i is for pending constraint i. There may be one for each node, so this does not recurse.
Solver::Answer Solver::search(std::size_t budget) {
  while (choices_.size() < pending_.size()) {
    choices_.push_back(
        {pending_[choices_.size()].node + 1, domains_.mark(), pending_.size(), assumed_states_.size()});
    for (bool holds = false; !holds;) {
      if (choices_.empty()) return Answer::no;
      if (++steps_ > budget) return Answer::unknown;
      Choice& choice = choices_.back();
      const Constraint constraint = pending_[choices_.size() - 1];
      backtrack(choice);
      const std::uint32_t operand = choice.next;
      if (operand == program_.nodes[constraint.node].end) {
        choices_.pop_back();
      } else {
        choice.next = program_.nodes[operand].end;
        holds = assume(with_node(constraint, operand, constraint.truth));
      }
    }
  }
  return Answer::yes;
}

bool Solver::assume(const Constraint& constraint) {
  ++steps_;
  const Node& node = program_.nodes[constraint.node];
  switch (node.kind) {
    case Node::Kind::negation: return assume(with_node(constraint, constraint.node + 1, !constraint.truth));
    case Node::Kind::all:
    case Node::Kind::any:
      if (constraint.truth != (node.kind == Node::Kind::all)) {
        pending_.push_back(constraint);
        return true;
      }
      for (std::uint32_t operand = constraint.node + 1; operand < node.end;
           operand = program_.nodes[operand].end) {
        if (!assume(with_node(constraint, operand, constraint.truth))) return false;
      }
      return true;
    case Node::Kind::in: return assume_in(constraint);
    case Node::Kind::window: return assume_window(constraint);
    case Node::Kind::after:
      if (constraint.moment == Moment::steady) return constraint.truth;
      if (!is_just_entered(constraint.moment)) break;
      return constraint.truth == (node.interval.parameter == no_index && node.interval.units == 0);
    case Node::Kind::every:
      if (constraint.moment != Moment::sample && constraint.moment != Moment::any_round)
        return !constraint.truth;
      break;
    case Node::Kind::playback:
      // No ring is proved that turns on a playhead or a fade, since each change of state may move them.
      if (constraint.moment == Moment::steady || is_just_entered(constraint.moment)) return false;
      break;
    default: break;
  }
  if (atoms_[constraint.node].variable == Variable::none) return constraint.truth == (node.left.value != 0);
  if (node.kind == Node::Kind::trigger &&
      (constraint.moment == Moment::message || is_steady(constraint.moment))) {
    return !constraint.truth;
  }
  return assume_atom(constraint);
}

bool Solver::assume_atom(const Constraint& constraint) {
  const Atom& atom = atoms_[constraint.node];
  return domains_.assume(atom.variable, atom.comparison, atom.value, constraint.truth, allow_nan_, steps_);
}

bool Solver::assume_in(const Constraint& constraint) {
  const StateIndex state =
      tree_.representative(static_cast<StateIndex>(program_.nodes[constraint.node].index));
  if (tree_.parent(state) == no_state) return constraint.truth;
  if (constraint.at != no_state && tree_.contains(state, constraint.at)) return constraint.truth;
  if (constraint.at != no_state && tree_.exclusive(state, constraint.at)) return !constraint.truth;
  for (const StateAssumption& other : assumed_states_) {
    if (constraint.truth && other.active && tree_.exclusive(state, other.state)) return false;
    if (constraint.truth && !other.active && tree_.contains(other.state, state)) return false;
    if (!constraint.truth && other.active && tree_.contains(state, other.state)) return false;
  }
  if (assumed_states_.size() < max_assumed_states) assumed_states_.push_back({state, constraint.truth});
  return true;
}

bool Solver::assume_window(const Constraint& constraint) {
  const detail::Window& window = program_.windows[program_.nodes[constraint.node].index];
  if (never_true_[constraint.node] || (window.held && is_just_entered(constraint.moment)))
    return !constraint.truth;
  const Constraint inner = with_node(constraint, constraint.node + 1, constraint.truth);
  const std::uint32_t until = program_.nodes[inner.node].end;
  const bool has_until = until < program_.nodes[constraint.node].end;
  if (is_steady(constraint.moment)) {
    return assume(inner) && (!constraint.truth || !has_until || assume(with_node(constraint, until, false)));
  }
  if (!assume_atom(constraint)) return false;
  if (constraint.moment != Moment::sample) return true;
  // A true `held` is true now, and a false `within` is false now, unless its `until` has just forgotten it.
  if (window.held) return !constraint.truth || assume(inner);
  if (has_until) return !constraint.truth || assume(with_node(constraint, until, false));
  // An interval in a parameter may be NaN.
  return constraint.truth || window.interval.parameter != no_index || assume(inner);
}

}  // namespace flinch::analysis
