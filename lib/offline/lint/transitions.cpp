// Transitions that can never fire: by their own condition, or because another always goes first.

#include <algorithm>
#include <array>

#include "base/suggest.hpp"
#include "offline/lint/context.hpp"

namespace flinch::analysis {
namespace {

using detail::Transition;

Constraint holds(const LintContext& lint, const Transition& transition) {
  const Moment moment = transition.message != no_index            ? Moment::message
                        : lint.tree.is_instant(transition.source) ? Moment::any_round
                                                                  : Moment::sample;
  return {transition.condition, true, transition.source, moment};
}

/// Whether `later` cannot fire in a round in which `first` does, and any transition of another region that
/// blocks `first` blocks `later` too.
bool excludes(const Tree& tree, const Transition& first, const Transition& later) {
  if (later.target == first.target && later.source == first.source && !later.reenter) return true;
  if (tree.exclusive(later.source, first.target))
    return !tree.has_parallel(tree.branch(later.source, first.target));
  const StateIndex scope = tree.common_ancestor(first.source, first.target);
  const bool stays_in_region = later.target == no_state || tree.contains(scope, later.target) ||
                               tree.contains(later.target, scope) || tree.exclusive(scope, later.target);
  return !tree.has_parallel(scope) && stays_in_region;
}

/// Whether a true condition makes `first` fire or hold, whenever `later` could otherwise fire.
bool takes_effect(const Tree& tree, const Transition& first, const Transition& later) {
  if (first.reenter || tree.exclusive(later.source, first.target)) return true;
  if (later.target == no_state) return false;
  if (!later.reenter && tree.contains(later.target, first.target)) return true;
  return first.hold && first.source == later.source && tree.exclusive(first.target, later.target);
}

/// The earlier transitions that keep a transition from firing whenever their conditions hold.
std::vector<std::uint32_t> find_rivals(const LintContext& lint, std::uint32_t rank) {
  const detail::Program& program = lint.program;
  const Tree& tree = lint.tree;
  const Transition& transition = program.transitions[rank];
  // A message goes to the innermost state first, and an instant round tries only the state just entered.
  std::span<const std::uint32_t> earlier = lint.transitions_at(transition.source);
  if (tree.is_instant(transition.source)) earlier = lint.own_transitions(transition.source);
  if (transition.message != no_index)
    earlier = program.lists[program.states[transition.source].message_transitions];

  const bool has_regions = program.layers[program.states[transition.source].layer].has_parallel;
  // A move beneath or beside its source may block a rival, and that leaves one with no destination free.
  if (transition.stays() &&
      (transition.message != no_index || has_regions || !program.written(transition.source).states.empty())) {
    return {};
  }

  std::vector<std::uint32_t> rivals;
  std::vector<StateIndex> holding;
  for (const std::uint32_t other : earlier.first(std::min(earlier.size(), max_rivals))) {
    if (other >= rank) break;
    const Transition& first = program.transitions[other];
    if (first.message != transition.message || first.move == model::Move::pop || first.stays()) continue;
    if (transition.stays() && !tree.exclusive(transition.source, first.target)) continue;
    const bool may_be_held = std::find(holding.begin(), holding.end(), first.source) != holding.end();
    const bool is_held_alike = first.source == transition.source && first.target == transition.target &&
                               first.reenter == transition.reenter;
    if (first.hold && !tree.exclusive(first.target, transition.source)) holding.push_back(first.source);
    // A push is passed over on a full stack, and a clearing one after another region has used the stack.
    const bool is_sure = !first.touches_stack() ||
                         (first.move == transition.move && transition.touches_stack()) ||
                         (first.move == model::Move::to && !has_regions);
    if (is_sure && !lint.may_stay(first) && (!may_be_held || is_held_alike) && !lint.dead[other] &&
        lint.solver.size(first.condition) <= max_rival_nodes + lint.solver.size(transition.condition) &&
        takes_effect(tree, first, transition) && excludes(tree, first, transition)) {
      rivals.push_back(other);
    }
  }
  return rivals;
}

/// Why the transition cannot fire even with no rivals, or nothing.
std::string why_never(LintContext& lint, const Transition& transition) {
  if (transition.target != no_state && !transition.reenter && !transition.hold &&
      lint.tree.contains(transition.target, transition.source)) {
    return "its target is active whenever its source is, and it does not re-enter";
  }
  Constraint constraint = holds(lint, transition);
  if (!lint.solver.is_impossible({&constraint, 1})) return {};
  const std::string subject = detail::cite(lint.written(transition).when.text) +
                              (transition.is_else ? " always holds" : " can never hold");
  constraint.at = no_state;
  if (!lint.solver.is_impossible({&constraint, 1})) return subject + " while its source is active";
  constraint.moment = Moment::any_round;
  const bool needs_trigger = transition.message != no_index && !lint.solver.is_impossible({&constraint, 1});
  return needs_trigger ? subject + ", as a transition on a message sees no trigger" : subject;
}

/// What always goes ahead of the transition, or nothing.
std::string why_shadowed(LintContext& lint, std::uint32_t rank) {
  std::vector<std::uint32_t> rivals = find_rivals(lint, rank);
  const Transition& transition = lint.program.transitions[rank];
  if (transition.hold) {
    // It still has a use, in holding its target, unless its rival fires from there too.
    std::erase_if(rivals, [&](std::uint32_t rival) {
      const Transition& first = lint.program.transitions[rival];
      return !lint.tree.exclusive(transition.source, transition.target) &&
             !lint.tree.exclusive(first.target, transition.target);
    });
  }
  if (rivals.empty()) return {};
  std::vector<Constraint> constraints{holds(lint, transition)};
  for (const std::uint32_t rival : rivals) {
    constraints.push_back(
        {lint.program.transitions[rival].condition, false, constraints[0].at, constraints[0].moment});
  }
  if (lint.solver.is_possible(constraints)) return {};
  for (std::size_t i = 0; i < rivals.size(); ++i) {
    const Transition& first = lint.program.transitions[rivals[i]];
    // The search may give up on a long condition, but a copy needs none.
    const bool is_copy = first.source == transition.source && first.is_else == transition.is_else &&
                         lint.written(first).when.text == lint.written(transition).when.text;
    if (!is_copy && !lint.solver.is_impossible(std::array{constraints[0], constraints[i + 1]})) continue;
    return lint.describe(first) + lint.line_of(lint.written(first).place) +
           " is tried first and holds whenever this one does; put this one first, or raise its priority";
  }
  return lint.solver.is_impossible(constraints)
             ? "whenever it holds, so does one of those that are tried before it"
             : "";
}

}  // namespace

void check_transitions(LintContext& lint) {
  for (std::uint32_t rank = 0; rank < lint.program.transitions.count(); ++rank) {
    const Transition& transition = lint.program.transitions[rank];
    // Weighted targets share a condition, so one warning does for them all.
    if (transition.is_later_option() && lint.dead[rank - transition.option] &&
        transition.condition != no_index) {
      lint.dead[rank] = !why_never(lint, transition).empty() || !why_shadowed(lint, rank).empty();
      continue;
    }
    const char* kind = "never";
    std::string why = why_never(lint, transition);
    if (why.empty()) {
      kind = "shadowed";
      why = why_shadowed(lint, rank);
    }
    const model::Transition& written = lint.written(transition);
    if (why.empty() || lint.is_tuned_elsewhere(written.when)) continue;
    lint.dead[rank] = true;
    if (lint.is_enabled(kind, written.meta, transition.source)) {
      lint.warn(kind, lint.describe(transition) + " never fires: " + why,
                transition.is_else ? written.otherwise.place : written.when.place, written.place);
    }
  }
}

}  // namespace flinch::analysis
