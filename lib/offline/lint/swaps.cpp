// Pairs of states that would swap on every tick while the inputs do not change.

#include <algorithm>
#include <set>

#include "offline/lint/context.hpp"

namespace flinch::analysis {
namespace {

using detail::Op;
using detail::Transition;

/// Parameters by index, and after them decisions.
using Inputs = std::set<std::uint32_t>;

/// Half of a swap: a transition fires while the layer is in `from`, and leaves it in `to`.
struct Leg {
  std::uint32_t rank;
  StateIndex from;
  StateIndex to;
};

class SwapCheck {
 public:
  explicit SwapCheck(LintContext& lint)
      : lint_(lint),
        program_(lint.program),
        tree_(lint.tree),
        final_leaves_(program_.transitions.size(), no_state),
        reported_(program_.transitions.size()) {
    for (std::uint32_t rank = 0; rank < program_.transitions.count(); ++rank)
      final_leaves_[rank] = final_leaf(rank);
    for (std::uint32_t parameter = 0; parameter < program_.parameters.count(); ++parameter) {
      if (lint.written_in_place[parameter]) state_dependent_.insert(parameter);
    }
    for (const detail::ReactionRecord& reaction : program_.reactions) {
      if (reaction.condition == no_index) continue;
      const auto nodes = program_.nodes[{reaction.condition, program_.nodes[reaction.condition].end}];
      const auto is_in = [](const detail::Node& node) { return node.kind == detail::Node::Kind::in; };
      if (std::none_of(nodes.begin(), nodes.end(), is_in)) continue;
      for (const detail::Range ops : {reaction.enter, reaction.run, reaction.exit}) {
        for (const Op& op : program_.ops[ops]) state_dependent_.insert(op.parameter);
      }
    }
  }

  void check(std::uint32_t rank) {
    const StateIndex there = final_leaves_[rank];
    if (there == no_state) return;
    for (const std::uint32_t other : lint_.transitions_at(there)) {
      const StateIndex here = final_leaves_[other];
      if (other <= rank || here == no_state || reported_[other]) continue;
      const Leg out{rank, here, there};
      const Leg back{other, there, here};
      if (is_leg(out) && is_leg(back) && would_swap(out, back)) report(out, back);
    }
  }

 private:
  /// The leaf in which a plain transition surely ends, or none.
  [[nodiscard]] StateIndex final_leaf(std::uint32_t rank) const {
    const Transition& transition = program_.transitions[rank];
    if (lint_.dead[rank] || lint_.may_stay(transition) || transition.move != model::Move::to ||
        transition.message != no_index || lint_.solver.size(transition.condition) > max_rival_nodes) {
      return no_state;
    }
    const StateIndex leaf = tree_.final_leaf(transition.target);
    if (program_.states[leaf].parallel ||
        (transition.history != model::History::none && leaf != transition.target))
      return no_state;
    return leaf;
  }

  [[nodiscard]] bool is_leg(const Leg& leg) const {
    const Transition& transition = program_.transitions[leg.rank];
    if (!tree_.contains(transition.source, leg.from) || !tree_.exclusive(leg.from, transition.target))
      return false;
    const auto tried = lint_.transitions_at(leg.from);
    return std::binary_search(tried.begin(), tried.end(), leg.rank);
  }

  [[nodiscard]] Constraint constraint(const Transition& transition, const Leg& leg, bool truth) const {
    return {transition.condition, truth, leg.from,
            tree_.contains(transition.source, leg.to) ? Moment::steady : Moment::restarted};
  }

  /// Requires that nothing tried before the leg's transition fires or holds. False if a rival is too large.
  bool require_unopposed(const Leg& leg, std::vector<Constraint>& constraints) const {
    const Transition& transition = program_.transitions[leg.rank];
    for (const std::uint32_t other : lint_.transitions_at(leg.from)) {
      if (other >= leg.rank) break;
      const Transition& first = program_.transitions[other];
      const bool is_passed_over = first.stays() || (first.target != no_state && !first.is_weighted() &&
                                                    !first.reenter && tree_.contains(first.target, leg.from));
      const bool is_holding =
          first.hold && first.source == transition.source && !tree_.contains(first.target, leg.to);
      if (is_passed_over && !is_holding) continue;
      if (lint_.solver.size(first.condition) > max_rival_nodes) return false;
      constraints.push_back(constraint(first, leg, false));
    }
    return true;
  }

  [[nodiscard]] Inputs inputs(const Transition& transition) const {
    Inputs found;
    for (std::uint32_t i = 0; i < lint_.solver.size(transition.condition); ++i) {
      const detail::Node& node = program_.nodes[transition.condition + i];
      for_parameters(program_, node, [&](std::uint32_t parameter) { found.insert(parameter); });
      if (node.kind == detail::Node::Kind::decision) found.insert(program_.parameters.count() + node.index);
    }
    return found;
  }

  /// Whether the leg itself may change what the conditions read, or passes through an instant state.
  [[nodiscard]] bool may_settle(const Leg& leg, const Inputs& read, bool calls_may_write) const {
    const auto may_write = [&](detail::Range range) {
      const auto ops = program_.ops[range];
      return ops.size() > max_rival_nodes || std::any_of(ops.begin(), ops.end(), [&](const Op& op) {
               if (op.kind == Op::Kind::call || op.kind == Op::Kind::action) return calls_may_write;
               return op.kind == Op::Kind::fire || read.contains(op.parameter);
             });
    };
    for (StateIndex state = leg.to; !tree_.contains(state, leg.from); state = tree_.parent(state)) {
      const detail::StateRecord& record = program_.states[state];
      if (tree_.is_instant(state) || record.parallel) return true;
      if (may_write(record.enter) || may_write(record.run) || may_write(record.exit)) return true;
    }
    return may_write(program_.transitions[leg.rank].run);
  }

  bool would_swap(const Leg& out, const Leg& back) {
    const Transition& one = program_.transitions[out.rank];
    const Transition& other = program_.transitions[back.rank];
    std::vector<Constraint> constraints{constraint(one, out, true), constraint(other, back, true)};
    if (!lint_.solver.is_possible(constraints)) return false;

    // Two states that lead to each other on unrelated inputs are the ordinary case: the game keeps those
    // inputs apart, or the states' own code does. That does not apply to two transitions of one source.
    const bool share_source = one.source == other.source;
    Inputs read = inputs(one);
    const Inputs read_back = inputs(other);
    const std::size_t most = std::max(read.size(), read_back.size());
    read.insert(read_back.begin(), read_back.end());
    if (!share_source && read.size() > most) return false;
    if (may_settle(out, read, !share_source) || may_settle(back, read, !share_source)) return false;
    if (std::any_of(read.begin(), read.end(),
                    [&](std::uint32_t input) { return state_dependent_.contains(input); })) {
      return false;
    }
    return require_unopposed(out, constraints) && require_unopposed(back, constraints) &&
           lint_.solver.is_possible(constraints);
  }

  void report(const Leg& out, const Leg& back) {
    const Transition& one = program_.transitions[out.rank];
    const Transition& other = program_.transitions[back.rank];
    const model::Transition& first = lint_.written(one);
    const model::Transition& second = lint_.written(other);
    if (!lint_.is_enabled("swap", first.meta, one.source) ||
        !lint_.is_enabled("swap", second.meta, other.source))
      return;
    reported_[back.rank] = true;

    std::vector<std::string> conditions;
    for (const Transition* transition : {&one, &other}) {
      if (transition->condition != no_index) conditions.push_back(lint_.cite_condition(*transition));
    }
    std::string message = "the states " + lint_.cite(one.target) + " and " + lint_.cite(other.target) +
                          " would swap every tick";
    if (!conditions.empty()) {
      const bool differ = conditions.front() != conditions.back();
      message +=
          " while " + conditions.front() + (differ ? " and " + conditions.back() + " both hold" : " holds");
    }
    if (one.source == other.source) {
      message += "; give the transition to " + lint_.cite(one.target) + lint_.line_of(first.place) +
                 " \"hold\": true, or nest the other states under a parent that it leaves";
    } else {
      message +=
          "; make the conditions exclusive, or move both transitions to a parent and give the first "
          "\"hold\": true";
    }
    lint_.warn("swap", std::move(message), second.when.place, second.place);
  }

  LintContext& lint_;
  const detail::Program& program_;
  const Tree& tree_;
  std::vector<StateIndex> final_leaves_;
  std::vector<bool> reported_;
  /// The parameters written by a reaction that looks at the active states, or by a transition with no
  /// destination.
  Inputs state_dependent_;
};

}  // namespace

void check_swaps(LintContext& lint) {
  SwapCheck swaps(lint);
  for (std::uint32_t rank = 0; rank < lint.program.transitions.count(); ++rank) swaps.check(rank);
}

}  // namespace flinch::analysis
