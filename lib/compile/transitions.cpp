#include <algorithm>

#include "compile/compilation.hpp"
#include "model/suggest.hpp"

namespace flinch::detail {
namespace {

using model::Move;

void check_keys(Compilation& unit, const model::Transition& source) {
  if (source.move == Move::pop && !source.target.empty()) {
    unit.error(source.place, "a \"pop\" has no target: it returns to the states last saved");
  }
  const bool only_else = source.move == Move::to && !source.otherwise.empty();
  if (source.move != Move::pop && source.target.empty() && !only_else) {
    unit.error(source.place, R"(a transition needs a destination: "to", "push", "pop" or "else")");
  }
  if (!source.otherwise.empty() && source.when.empty()) {
    unit.error(source.otherwise.place, R"("else" needs a "when" to be the opposite of)");
  }
  if (source.clear_stack && (source.move != Move::to || source.target.empty())) {
    unit.error(source.place, R"("clear_stack" goes only with "to")");
  }
}

std::uint32_t resolve_message(Compilation& unit, const model::Text& name) {
  if (name.empty()) return no_index;
  if (const auto found = unit.messages.find(name.text); found != unit.messages.end()) return found->second;
  if (unit.saturated()) return no_index;
  Suggestion nearest{name.text};
  for (const MessageRecord& message : unit.tables.messages) nearest.consider(message.name);
  unit.error(name.place,
             "the message " + cite(name.text) + " is not declared in \"messages\"" + nearest.hint());
  return no_index;
}

void compile_transition(Compilation& unit, const model::Transition& source, Rule rule, Helds& helds) {
  Tables& tables = unit.tables;
  const StateRecord& owner = tables.states[rule.source];
  const auto resolve = [&](const model::Text& path) {
    return resolve_state(unit, unit.layer_tails[owner.layer], path.text, path.place);
  };
  check_keys(unit, source);
  rule.priority = source.priority;
  rule.message = resolve_message(unit, source.on);
  const Scope scope{rule.source, rule.message};

  // The negation goes just before the condition, so that an `else` shares its nodes and windows.
  Rule otherwise = rule;
  if (!source.otherwise.empty()) {
    otherwise.condition = tables.nodes.count();
    tables.nodes.push_back({.kind = Node::Kind::negation});
  }
  rule.condition = compile_condition(unit, source.when, scope, helds);
  rule.run = compile_effects(unit, source.run, scope);
  refuse_coroutines(unit, rule.run, source.place);

  if (source.move == Move::pop || !source.target.empty()) {
    if (source.move != Move::pop) rule.target = resolve(source.target);
    const bool encloses_source =
        rule.target != no_state && rule.target <= rule.source && rule.source < tables.states[rule.target].end;
    rule.move = source.move;
    rule.history = source.history;
    rule.hold = source.hold;
    rule.reenter = source.move == Move::pop || source.reenter.value_or(encloses_source);
    rule.clear_stack = source.clear_stack;
    tables.rules.push_back(rule);
  }
  if (!source.otherwise.empty()) {
    Node& negation = tables.nodes[otherwise.condition];
    negation.end = tables.nodes.count();
    negation.span = {0, static_cast<std::uint32_t>(source.when.text.size())};
    otherwise.target = resolve(source.otherwise);
    otherwise.is_else = true;
    tables.rules.push_back(otherwise);
  }
}

}  // namespace

void compile_transitions(Compilation& unit, StateIndex source) {
  Tables& tables = unit.tables;
  StateRecord& state = tables.states[source];
  Range& layer_rules = tables.layers[state.layer].rules;
  if (state.parent == no_state) layer_rules.begin = tables.rules.count();
  Helds helds;
  std::uint32_t declared = 0;
  for (const model::Transition& transition : state.model->transitions) {
    compile_transition(unit, transition, {.source = source, .declared = declared++}, helds);
  }
  state.sampled_helds = add_list(tables, helds.sampled);
  state.helds = add_list(tables, helds.all);
  layer_rules.end = tables.rules.count();
}

void rank_rules(Compilation& unit) {
  Tables& tables = unit.tables;
  for (const LayerRecord& layer : tables.layers) {
    std::stable_sort(tables.rules.begin() + static_cast<std::ptrdiff_t>(layer.rules.begin),
                     tables.rules.begin() + static_cast<std::ptrdiff_t>(layer.rules.end),
                     [](const Rule& a, const Rule& b) { return a.priority > b.priority; });
  }
  std::vector<std::vector<std::uint32_t>> polled(tables.states.size());
  std::vector<std::vector<std::uint32_t>> waiting(tables.states.size());
  for (std::uint32_t index = 0; index < tables.rules.count(); ++index) {
    const Rule& rule = tables.rules[index];
    (rule.message == no_index ? polled : waiting)[rule.source].push_back(index);
  }
  for (std::size_t state = 0; state < tables.states.size(); ++state) {
    tables.states[state].rules = add_list(tables, polled[state]);
    tables.states[state].message_rules = add_list(tables, waiting[state]);
  }
}

}  // namespace flinch::detail
