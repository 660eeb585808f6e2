// States that would exit and enter again on every tick while the inputs do not change.

#include <algorithm>
#include <optional>
#include <set>

#include "offline/lint/context.hpp"
#include "program/access.hpp"

namespace flinch::analysis {
namespace {

using detail::Op;
using detail::Transition;

/// The ranks of the transitions that fire in one tick: any one, then those of the instant states on the way.
using Chain = std::vector<std::uint32_t>;

class RestartCheck {
 public:
  explicit RestartCheck(LintContext& lint)
      : lint_(lint), program_(lint.program), tree_(lint.tree), writers_(program_.parameters.size()) {
    for (std::uint32_t reaction = 0; reaction < program_.reactions.count(); ++reaction) {
      const detail::ReactionRecord& record = program_.reactions[reaction];
      for (const detail::Range ops : {record.enter, record.run}) {
        for (const Op& op : program_.ops[ops]) {
          if (op.parameter != no_index) writers_[op.parameter].push_back(reaction);
        }
      }
    }
  }

  void check(std::uint32_t rank) {
    // The transitions of an instant state are followed from the one that enters it.
    if (tree_.is_instant(program_.transitions[rank].source)) return;
    Chain chain;
    budget_ = max_chain_steps;
    if (const auto state = find_restart(chain, rank)) report(program_.transitions[rank], *state);
  }

 private:
  static constexpr std::size_t max_chain_steps = 16;

  /// Appends a transition to the chain, and follows it through instant states.
  std::optional<StateIndex> find_restart(Chain& chain, std::uint32_t rank) {
    const Transition& transition = program_.transitions[rank];
    if (budget_ == 0 || lint_.dead[rank] || transition.target == no_state || transition.message != no_index ||
        lint_.may_stay(transition))
      return std::nullopt;
    --budget_;
    chain.push_back(rank);
    const StateIndex leaf =
        transition.history == model::History::none ? tree_.final_leaf(transition.target) : transition.target;
    std::optional<StateIndex> restarted;
    if (tree_.is_instant(leaf)) {
      const auto own = lint_.own_transitions(leaf);
      for (const std::uint32_t next : own.first(std::min(own.size(), max_rivals))) {
        if (restarted) break;
        const StateIndex target = program_.transitions[next].target;
        if (target != no_state && tree_.exclusive(leaf, target)) restarted = find_restart(chain, next);
      }
    } else if (repeats(chain, leaf)) {
      restarted = transition.target;
    }
    chain.pop_back();
    return restarted;
  }

  /// Whether `state` is surely active once the transition has fired, if it was before the tick.
  [[nodiscard]] bool is_active_after(const Transition& transition, StateIndex state) const {
    if (!tree_.contains(transition.target, state)) return !tree_.exclusive(state, transition.target);
    if (transition.history == model::History::deep) return true;
    for (; state != transition.target; state = tree_.parent(state)) {
      const detail::StateRecord& parent = program_.states[tree_.parent(state)];
      const bool is_recalled =
          transition.history == model::History::shallow && tree_.parent(state) == transition.target;
      if (!parent.parallel && parent.initial != state && !is_recalled) return false;
    }
    return true;
  }

  /// Whether some steady inputs make the chain, which ends in `leaf`, fire again on every tick.
  bool repeats(const Chain& chain, StateIndex leaf) {
    const Transition& first = program_.transitions[chain.front()];
    const bool fires_from_leaf = first.reenter || tree_.exclusive(leaf, first.target);
    if (!fires_from_leaf || !is_active_after(program_.transitions[chain.back()], first.source)) return false;

    const StateIndex at = tree_.contains(leaf, first.source) ? first.source : leaf;
    const StateIndex outermost = outermost_exited(chain, at);
    std::vector<Constraint> constraints;
    require_firing(chain.front(), at, outermost, constraints);
    if (!require_no_reaction_writes(first, constraints)) return false;
    for (std::size_t i = 1; i < chain.size(); ++i) {
      const StateIndex instant = program_.transitions[chain[i]].source;
      require_firing(chain[i], instant, instant, constraints);
    }

    std::set<std::uint32_t> read;
    for (const Constraint& constraint : constraints) {
      if (lint_.solver.size(constraint.node) > max_rival_nodes + lint_.solver.size(first.condition))
        return false;
      for_parameters_in(program_, constraint.node, [&](std::uint32_t parameter) { read.insert(parameter); });
    }
    if (std::ranges::any_of(read, [&](std::uint32_t parameter) { return lint_.written_in_place[parameter]; }))
      return false;
    return !may_settle(chain, at, outermost, read) && lint_.solver.is_possible(constraints);
  }

  [[nodiscard]] StateIndex outermost_exited(const Chain& chain, StateIndex at) const {
    StateIndex outermost = program_.transitions[chain.back()].target;
    for (const std::uint32_t rank : chain) {
      const StateIndex target = program_.transitions[rank].target;
      const StateIndex exited = tree_.exclusive(at, target) ? tree_.branch(at, target) : target;
      if (tree_.contains(exited, outermost)) outermost = exited;
    }
    return outermost;
  }

  /// Requires that the transition's condition holds in `at`, and that no earlier one fires instead.
  void require_firing(std::uint32_t rank, StateIndex at, StateIndex just_entered,
                      std::vector<Constraint>& constraints) const {
    const auto require = [&](const Transition& transition, bool truth) {
      const bool is_new = tree_.contains(just_entered, transition.source);
      constraints.push_back({transition.condition, truth, at, is_new ? Moment::restarted : Moment::steady});
    };
    const Transition& transition = program_.transitions[rank];
    require(transition, true);
    const auto tried = tree_.is_instant(at) ? lint_.own_transitions(at) : lint_.transitions_at(at);
    for (const std::uint32_t other : tried.first(std::min(tried.size(), max_rivals))) {
      if (other >= rank) break;
      const Transition& rival = program_.transitions[other];
      const bool is_passed_over = rival.stays() || (rival.target != no_state && !rival.is_weighted() &&
                                                    !rival.reenter && tree_.contains(rival.target, at));
      if (!is_passed_over || (rival.hold && rival.source == transition.source)) require(rival, false);
    }
  }

  /// Requires that no reaction which writes what the condition reads is running. False if there are too many.
  bool require_no_reaction_writes(const Transition& transition, std::vector<Constraint>& constraints) const {
    const StateIndex at = constraints.front().at;
    std::set<std::uint32_t> reactions;
    for_parameters_in(program_, transition.condition, [&](std::uint32_t parameter) {
      const std::span<const std::uint32_t> writers = writers_[parameter];
      for (const std::uint32_t reaction : writers.first(std::min(writers.size(), max_rivals)))
        reactions.insert(reaction);
    });
    for (const std::uint32_t reaction : reactions)
      constraints.push_back({program_.reactions[reaction].condition, false, at, Moment::steady});
    return reactions.size() < max_rivals;
  }

  /// A state that restarts itself on a decision, as a patrol does on arriving, runs code that is meant to
  /// change the answer. Lambdas may also hold handles to parameters.
  [[nodiscard]] bool may_calls_settle(const Transition& transition, StateIndex outermost) const {
    if (transition.condition == no_index || !tree_.contains(outermost, transition.source)) return false;
    const auto nodes = program_.nodes[{transition.condition, program_.nodes[transition.condition].end}];
    return lint_.has_callbacks() || std::any_of(nodes.begin(), nodes.end(), [](const detail::Node& node) {
             return node.kind == detail::Node::Kind::decision;
           });
  }

  /// Whether what runs in such a tick may change the parameters `read`, or lead elsewhere.
  [[nodiscard]] bool may_settle(const Chain& chain, StateIndex at, StateIndex outermost,
                                const std::set<std::uint32_t>& read) const {
    const bool calls_may_write = may_calls_settle(program_.transitions[chain.front()], outermost);
    const auto may_write = [&](detail::Range range) {
      const auto ops = program_.ops[range];
      return ops.size() > max_rival_nodes || std::any_of(ops.begin(), ops.end(), [&](const Op& op) {
               return op.parameter == no_index ? calls_may_write : read.contains(op.parameter);
             });
    };

    std::vector<StateIndex> entered{program_.transitions[chain.back()].target};
    for (std::size_t i = 0; i < entered.size() && entered.size() < max_rivals; ++i)
      tree_.for_default_children(entered[i], [&](StateIndex child) { entered.push_back(child); });
    for (StateIndex state = at; state != no_state; state = tree_.parent(state)) {
      if (tree_.contains(outermost, state)) {
        entered.push_back(state);
      } else if (may_write(program_.states[state].run)) {
        return true;
      }
    }
    if (std::any_of(entered.begin(), entered.end(),
                    [&](StateIndex state) { return tree_.is_instant(state); }))
      return true;

    for (const std::uint32_t rank : chain) {
      if (may_write(program_.transitions[rank].run)) return true;
      if (rank != chain.front()) entered.push_back(program_.transitions[rank].source);
    }
    return std::any_of(entered.begin(), entered.end(), [&](StateIndex state) {
      const detail::StateRecord& record = program_.states[state];
      return may_write(record.enter) || may_write(record.run) || may_write(record.exit);
    });
  }

  void report(const Transition& transition, StateIndex state) {
    const model::Transition& written = lint_.written(transition);
    if (!lint_.is_enabled("restart", written.meta, transition.source)) return;
    std::string message = "the state " + lint_.cite(state) + " would restart on every tick";
    if (transition.condition != no_index) message += " while " + lint_.cite_condition(transition) + " holds";
    if (transition.move == model::Move::push) message += ", until the stack is full";
    if (state != transition.target) message += ", by way of " + lint_.cite(transition.target);
    if (tree_.contains(state, transition.source)) {
      message += "; use a trigger, or add a wait such as 'after(0.5)' to the condition";
    } else if (state == transition.target) {
      message += "; use a trigger, or remove \"reenter\" from " + lint_.describe(transition);
    } else {
      message += "; use a trigger, or add !in(" + syntax::quote_path(detail::path_of(program_, state)) +
                 ") to the condition";
    }
    lint_.warn("restart", std::move(message), written.when.place, written.place);
  }

  LintContext& lint_;
  const detail::Program& program_;
  const Tree& tree_;
  /// By parameter: the reactions that write it while they run.
  std::vector<std::vector<std::uint32_t>> writers_;
  /// How many more transitions the current search may follow.
  std::size_t budget_ = 0;
};

}  // namespace

void check_restarts(LintContext& lint) {
  RestartCheck restarts(lint);
  for (std::uint32_t rank = 0; rank < lint.program.transitions.count(); ++rank) restarts.check(rank);
}

}  // namespace flinch::analysis
