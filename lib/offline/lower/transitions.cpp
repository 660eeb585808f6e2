#include <algorithm>

#include "base/suggest.hpp"
#include "offline/lower/expressions.hpp"
#include "offline/lower/playback/terms.hpp"
#include "program/tree.hpp"

namespace flinch::detail {
namespace {

using model::Move;

bool has_target(const model::Transition& source) { return !source.target.empty() || !source.targets.empty(); }

bool only_acts(const model::Transition& source) {
  return source.move == Move::to && !has_target(source) && source.otherwise.empty();
}

void check_keys(Compilation& unit, const model::Transition& source) {
  if (source.move == Move::pop && has_target(source)) {
    unit.error(source.place, "a \"pop\" has no target: it returns to the states last saved");
  }
  const bool aims = has_target(source);
  if (source.move != Move::pop && !aims &&
      (source.move != Move::to || (source.otherwise.empty() && source.run.empty()))) {
    unit.error(source.place,
               R"(a transition needs a destination ("to", "push", "pop" or "else"), or effects in "do")");
  }
  if (!source.targets.empty() && (!source.target.empty() || source.hold)) {
    unit.error(source.place, source.hold ? R"(weighted targets cannot "hold")"
                                         : "a transition has one target or weighted ones, but not both");
  }
  if (only_acts(source) &&
      (source.hold || source.reenter || source.force || source.history != model::History::none)) {
    unit.error(source.place, R"("hold", "reenter", "force" and "history" need a destination)");
  }
  if (only_acts(source) && !(source.fade.empty() && source.offset.empty()))
    unit.error(source.place, R"("fade" and "offset" need a destination)");
  if (source.move == Move::pop && !source.offset.empty())
    unit.error(source.offset.place, R"(a "pop" resumes its clip, so it takes no "offset")");
  if (!source.otherwise.empty() && source.when.empty()) {
    unit.error(source.otherwise.place, R"("else" needs a "when" to be the opposite of)");
  }
  if (source.clear_stack && (source.move != Move::to || !aims)) {
    unit.error(source.place, R"("clear_stack" goes only with "to")");
  }
}

void compile_transition(Compilation& unit, const model::Transition& source, Transition transition,
                        Helds& helds) {
  Program& program = unit.program;
  const StateRecord& owner = program.states[transition.source];
  const auto resolve = [&](const model::Text& path) {
    return resolve_state(unit, unit.layer_tails[owner.layer], path.text, path);
  };
  check_keys(unit, source);
  transition.priority = source.priority;
  transition.force = source.force;
  transition.entry = compile_entry(unit, source.fade, source.offset);
  transition.message = resolve_message(unit, source.on);
  const Origin origin{transition.source, transition.message};

  // The negation goes just before the condition, so that an `else` shares its nodes and windows.
  Transition otherwise = transition;
  if (!source.otherwise.empty()) {
    otherwise.condition = program.nodes.count();
    program.nodes.push_back({.kind = Node::Kind::negation});
  }
  transition.condition = compile_condition(unit, source.when, origin, helds);
  transition.run = compile_effects(unit, source.run, origin);
  refuse_coroutines(unit, transition.run, source.place);

  const auto add = [&](StateIndex target) {
    const bool encloses_source = target != no_state && contains(program, target, transition.source);
    transition.target = target;
    transition.move = source.move;
    transition.history = source.history;
    transition.hold = source.hold;
    transition.reenter = source.move == Move::pop || source.reenter.value_or(encloses_source);
    transition.clear_stack = source.clear_stack;
    program.transitions.push_back(transition);
  };
  if (source.move == Move::pop || only_acts(source)) {
    add(no_state);
    if (transition.message != no_index)
      program.messages[transition.message].acts_in_place |= only_acts(source);
  } else if (!source.target.empty()) {
    add(resolve(source.target));
  }
  for (const model::WeightedTarget& option : source.targets) {
    transition.option = static_cast<std::uint32_t>(&option - source.targets.data());
    transition.options = transition.is_later_option() ? 0 : static_cast<std::uint32_t>(source.targets.size());
    transition.weight = compile_float(unit, option.weight, origin);
    program.most_options = std::max(program.most_options, transition.options);
    program.has_chance = true;
    add(resolve(option.target));
  }
  if (!source.otherwise.empty()) {
    Node& negation = program.nodes[otherwise.condition];
    negation.end = program.nodes.count();
    negation.span = {0, static_cast<std::uint32_t>(source.when.text.size())};
    otherwise.target = resolve(source.otherwise);
    otherwise.is_else = true;
    if (has_target(source) && !source.offset.empty()) {
      program.entries.push_back({program.entries[otherwise.entry].fade, {}, false, false});
      otherwise.entry = program.entries.count() - 1;
    }
    program.transitions.push_back(otherwise);
  }
}

}  // namespace

std::uint32_t resolve_message(Compilation& unit, const model::Text& name) {
  if (name.empty()) return no_index;
  if (const auto found = unit.messages.find(name.text); found != unit.messages.end()) {
    unit.program.messages[found->second].awaits_binding = found->second >= unit.model.messages.size();
    return found->second;
  }
  if (unit.saturated()) return no_index;
  Suggestion nearest{name.text};
  for (const MessageRecord& message : unit.program.messages) nearest.consider(message.name);
  unit.error(name.place,
             "the message " + cite(name.text) + " is not declared in \"messages\"" + nearest.hint());
  return no_index;
}

void compile_transitions(Compilation& unit, StateIndex source) {
  Program& program = unit.program;
  StateRecord& state = program.states[source];
  Range& layer_rules = program.layers[state.layer].transitions;
  if (state.parent == no_state) layer_rules.begin = program.transitions.count();
  Helds helds;
  std::uint32_t declared = 0;
  for (const model::Transition& transition : program.written(source).transitions) {
    compile_transition(unit, transition, {.source = source, .layer = state.layer, .declared = declared++},
                       helds);
  }
  state.sampled_helds = program.lists.append(helds.sampled);
  state.helds = program.lists.append(helds.all);
  layer_rules.end = program.transitions.count();
}

void rank_transitions(Compilation& unit) {
  Program& program = unit.program;
  for (const LayerRecord& layer : program.layers) {
    std::stable_sort(program.transitions.begin() + static_cast<std::ptrdiff_t>(layer.transitions.begin),
                     program.transitions.begin() + static_cast<std::ptrdiff_t>(layer.transitions.end),
                     [](const Transition& a, const Transition& b) { return a.priority > b.priority; });
  }
  std::vector<std::vector<std::uint32_t>> polled(program.states.size());
  std::vector<std::vector<std::uint32_t>> waiting(program.states.size());
  for (std::uint32_t index = 0; index < program.transitions.count(); ++index) {
    const Transition& transition = program.transitions[index];
    if (transition.is_later_option()) continue;
    (transition.message == no_index ? polled : waiting)[transition.source].push_back(index);
  }
  for (std::size_t state = 0; state < program.states.size(); ++state) {
    program.states[state].transitions = program.lists.append(polled[state]);
    program.states[state].message_transitions = program.lists.append(waiting[state]);
  }
}

}  // namespace flinch::detail
