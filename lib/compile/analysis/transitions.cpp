// Transitions that can never fire: by their own condition, or because another always goes first.

#include <algorithm>
#include <array>

#include "compile/analysis/survey.hpp"
#include "model/suggest.hpp"

namespace flinch::analysis {
namespace {

using detail::Rule;

Claim holds(const Survey& survey, const Rule& rule) {
  const Moment moment = rule.message != no_index              ? Moment::message
                        : survey.tree.is_instant(rule.source) ? Moment::any_round
                                                              : Moment::sample;
  return {rule.condition, true, rule.source, moment};
}

/// Whether `first`, when it fires, leaves no room for `later`; and when a transition in another region keeps
/// it from firing, keeps `later` from firing too.
bool excludes(const Tree& tree, const Rule& first, const Rule& later) {
  if (later.target == first.target && later.source == first.source && !later.reenter) return true;
  if (tree.exclusive(later.source, first.target))
    return !tree.has_parallel(tree.branch(later.source, first.target));
  const StateIndex scope = tree.common_ancestor(first.source, first.target);
  const bool stays_in_region = later.target == no_state || tree.contains(scope, later.target) ||
                               tree.contains(later.target, scope) || tree.exclusive(scope, later.target);
  return !tree.has_parallel(scope) && stays_in_region;
}

/// Whether a true condition makes `first` fire or hold, whenever `later` could otherwise fire.
bool takes_effect(const Tree& tree, const Rule& first, const Rule& later) {
  if (first.reenter || tree.exclusive(later.source, first.target)) return true;
  if (later.target == no_state) return false;
  if (!later.reenter && tree.contains(later.target, first.target)) return true;
  return first.hold && first.source == later.source && tree.exclusive(first.target, later.target);
}

/// The earlier rules that keep a rule from firing whenever their conditions hold.
std::vector<std::uint32_t> find_rivals(const Survey& survey, std::uint32_t rank) {
  const detail::Tables& tables = survey.tables;
  const Tree& tree = survey.tree;
  const Rule& rule = tables.rules[rank];
  // A message goes to the innermost state first, and an instant round tries only the state just entered.
  std::span<const std::uint32_t> earlier = survey.rules_at(rule.source);
  if (tree.is_instant(rule.source)) earlier = survey.own_rules(rule.source);
  if (rule.message != no_index) earlier = tables.lists[tables.states[rule.source].message_rules];

  const bool has_regions = tables.layers[tables.states[rule.source].layer].has_parallel;
  std::vector<std::uint32_t> rivals;
  std::vector<StateIndex> holding;
  for (const std::uint32_t other : earlier.first(std::min(earlier.size(), most_rivals))) {
    if (other >= rank) break;
    const Rule& first = tables.rules[other];
    if (first.message != rule.message || first.move == model::Move::pop) continue;
    const bool may_be_held = std::find(holding.begin(), holding.end(), first.source) != holding.end();
    const bool is_held_alike =
        first.source == rule.source && first.target == rule.target && first.reenter == rule.reenter;
    if (first.hold && !tree.exclusive(first.target, rule.source)) holding.push_back(first.source);
    // A push is passed over on a full stack, and a clearing one after another region has used the stack.
    const bool is_sure = !first.touches_stack() || (first.move == rule.move && rule.touches_stack()) ||
                         (first.move == model::Move::to && !has_regions);
    if (is_sure && (!may_be_held || is_held_alike) && !survey.dead[other] &&
        survey.solver.size(first.condition) <= rival_nodes + survey.solver.size(rule.condition) &&
        takes_effect(tree, first, rule) && excludes(tree, first, rule)) {
      rivals.push_back(other);
    }
  }
  return rivals;
}

/// Why the rule cannot fire even with no other beside it, or nothing.
std::string why_never(Survey& survey, const Rule& rule) {
  if (rule.move != model::Move::pop && !rule.reenter && !rule.hold &&
      survey.tree.contains(rule.target, rule.source)) {
    return "its target is active whenever its source is, and it does not re-enter";
  }
  Claim claim = holds(survey, rule);
  if (!survey.solver.is_impossible({&claim, 1})) return {};
  const std::string subject =
      detail::cite(survey.transition(rule).when.text) + (rule.is_else ? " always holds" : " can never hold");
  claim.at = no_state;
  if (!survey.solver.is_impossible({&claim, 1})) return subject + " while its source is active";
  claim.moment = Moment::any_round;
  const bool needs_trigger = rule.message != no_index && !survey.solver.is_impossible({&claim, 1});
  return needs_trigger ? subject + ", as a transition on a message sees no trigger" : subject;
}

/// What always goes ahead of the rule, or nothing.
std::string why_shadowed(Survey& survey, std::uint32_t rank) {
  std::vector<std::uint32_t> rivals = find_rivals(survey, rank);
  const Rule& rule = survey.tables.rules[rank];
  if (rule.hold) {
    // It still has a use, in holding its target, unless its rival fires from there too.
    std::erase_if(rivals, [&](std::uint32_t rival) {
      const Rule& first = survey.tables.rules[rival];
      return !survey.tree.exclusive(rule.source, rule.target) &&
             !survey.tree.exclusive(first.target, rule.target);
    });
  }
  if (rivals.empty()) return {};
  std::vector<Claim> claims{holds(survey, rule)};
  for (const std::uint32_t rival : rivals) {
    claims.push_back({survey.tables.rules[rival].condition, false, claims[0].at, claims[0].moment});
  }
  if (survey.solver.is_possible(claims)) return {};
  for (std::size_t i = 0; i < rivals.size(); ++i) {
    const Rule& first = survey.tables.rules[rivals[i]];
    // The search may give up on a long condition, but a copy needs none.
    const bool is_copy = first.source == rule.source && first.is_else == rule.is_else &&
                         survey.transition(first).when.text == survey.transition(rule).when.text;
    if (!is_copy && !survey.solver.is_impossible(std::array{claims[0], claims[i + 1]})) continue;
    return survey.describe(first) + survey.line_of(survey.transition(first).place) +
           " is tried first and holds whenever this one does; put this one first, or raise its priority";
  }
  return survey.solver.is_impossible(claims)
             ? "whenever it holds, so does one of those that are tried before it"
             : "";
}

}  // namespace

void check_transitions(Survey& survey) {
  for (std::uint32_t rank = 0; rank < survey.tables.rules.count(); ++rank) {
    const Rule& rule = survey.tables.rules[rank];
    const char* kind = "never";
    std::string why = why_never(survey, rule);
    if (why.empty()) {
      kind = "shadowed";
      why = why_shadowed(survey, rank);
    }
    if (why.empty()) continue;
    survey.dead[rank] = true;
    const model::Transition& transition = survey.transition(rule);
    if (survey.wants(kind, transition.meta, rule.source)) {
      survey.warn(kind, survey.describe(rule) + " never fires: " + why,
                  rule.is_else ? transition.otherwise.place : transition.when.place, transition.place);
    }
  }
}

}  // namespace flinch::analysis
