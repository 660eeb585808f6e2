// Conditions that wait on what never plays, and blends whose events are out of step.

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "base/suggest.hpp"
#include "offline/lint/context.hpp"
#include "offline/syntax/syntax.hpp"
#include "program/player.hpp"

namespace flinch::analysis {
namespace {

using detail::cite;
using detail::MotionNode;
using detail::PlayTerm;

/// As progress.
constexpr double most_apart = 0.1;

std::string why_no_event(const detail::Program& program, const PlayTerm& term, const std::string& written) {
  if (term.event != no_index) return "no state plays a clip that can raise it";
  const std::string asked = syntax::parse_condition(written).value.value_or(syntax::Condition{}).right.name;
  detail::Suggestion nearest{asked};
  for (const std::string_view name : program.event_names) nearest.consider(name);
  return "no clip has that event" + nearest.hint();
}

void check_terms(LintContext& lint, std::uint32_t root, const model::Text& text, const Json& meta,
                 StateIndex owner) {
  const detail::Program& program = lint.program;
  if (root == no_index) return;
  for (const detail::Node& node : program.nodes[detail::Range{root, program.nodes[root].end}]) {
    if (node.kind != detail::Node::Kind::playback || !program.play_terms[node.index].answers.empty())
      continue;
    const PlayTerm& term = program.play_terms[node.index];
    const bool is_event = term.kind == PlayTerm::Kind::event;
    if (!lint.is_enabled(is_event ? "event" : "unplayed", meta, owner)) continue;
    const std::string written = text.text.substr(node.span.begin, node.span.end - node.span.begin);
    const StateIndex state = term.from != no_state ? term.from : term.named != no_state ? term.named : owner;
    lint.warn(is_event ? "event" : "unplayed",
              cite(written) + " never holds: " +
                  (is_event ? why_no_event(program, term, written)
                   : term.kind == PlayTerm::Kind::fading
                       ? "the layer of " + lint.cite(state) + " has no fade"
                       : "nothing plays while " + lint.cite(state) + " is active"),
              text.place, Place::none);
  }
}

/// By name: where a leaf's events lie, ascending.
using Steps = std::map<std::uint32_t, std::set<double>>;

Steps steps_of(const detail::Program& program, const MotionNode& leaf) {
  Steps steps;
  for (const detail::Mark& mark : program.marks[leaf.marks]) steps[mark.name].insert(progress_at(leaf, mark));
  return steps;
}

/// One of `these` that none of `others` is near, even round the end of a loop.
std::optional<double> find_stray(const std::set<double>& these, const std::set<double>& others) {
  const auto has_near = [&](double at) {
    return others.lower_bound(at - most_apart) != others.upper_bound(at + most_apart);
  };
  const auto stray = std::ranges::find_if(
      these, [&](double at) { return !has_near(at) && !has_near(at - 1) && !has_near(at + 1); });
  return stray != these.end() ? std::optional{*stray} : std::nullopt;
}

/// Each leaf is compared with the first that has an event of the same name.
void check_blend(LintContext& lint, StateIndex state) {
  const detail::Program& program = lint.program;
  const detail::StatePlay& play = program.state_plays[state];
  std::map<std::uint32_t, std::pair<std::uint32_t, std::set<double>>> firsts;
  for (const MotionNode& leaf : program.motions[detail::Range{play.motion, play.motion_end}]) {
    for (const auto& [name, places] : steps_of(program, leaf)) {
      const auto& [first, first_places] = firsts.try_emplace(name, leaf.clip, places).first->second;
      const std::optional<double> own = find_stray(places, first_places);
      const std::optional<double> stray = own ? own : find_stray(first_places, places);
      if (!stray) continue;
      return lint.warn("blend",
                       "in the blend of " + lint.cite(state) + ", " +
                           cite(program.clips[own ? leaf.clip : first].name) + " has the event " +
                           cite(program.event_names[name]) + " at progress " +
                           to_string(Value{static_cast<float>(*stray)}) + ", and " +
                           cite(program.clips[own ? first : leaf.clip].name) +
                           " has none near there; it may be lost or doubled as the weights change",
                       program.written(state).play.place, program.written(state).place);
    }
  }
}

}  // namespace

void check_playback(LintContext& lint) {
  const detail::Program& program = lint.program;
  for (std::size_t index = 0; index < program.reactions.size(); ++index)
    check_terms(lint, program.reactions[index].condition, program.model().reactions[index].when,
                program.model().reactions[index].meta, no_state);
  std::set<const model::Transition*> seen;
  for (const detail::Transition& transition : program.transitions) {
    const model::Transition& written = lint.written(transition);
    if (seen.insert(&written).second)
      check_terms(lint, transition.condition, written.when, written.meta, transition.source);
  }
  for (StateIndex state = 0; state < lint.tree.size(); ++state) {
    const model::State& written = program.written(state);
    check_terms(lint, program.states[state].lock, written.locked, written.meta, state);
    if (written.play.blend && program.state_plays[state].raises &&
        lint.is_enabled("blend", written.meta, state))
      check_blend(lint, state);
  }
}

}  // namespace flinch::analysis
