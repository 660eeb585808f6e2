#include <algorithm>

#include "compile/compilation.hpp"
#include "model/suggest.hpp"

// Reactions and states: the two things that own effects and actions.
namespace flinch::detail {
namespace {

bool has_coroutine(const Tables& tables, Range ops) {
  const auto span = tables.ops[ops];
  return std::any_of(span.begin(), span.end(), [](const Op& op) { return op.coroutine; });
}

void compile_phases(Compilation& unit, StateIndex index, Range actions) {
  Tables& tables = unit.tables;
  StateRecord& state = tables.states[index];
  const model::State& source = *state.model;
  const Scope scope{.state = index};
  state.enter = compile_phase(unit, source.enter, actions, &Behaviour::enter, scope);
  state.run = compile_phase(unit, source.run, actions, &Behaviour::execute, scope);
  state.exit = compile_phase(unit, source.exit, actions, &Behaviour::exit, scope);
  state.suspend =
      source.suspend ? compile_phase(unit, *source.suspend, actions, &Behaviour::exit, scope) : state.exit;
  state.resume =
      source.resume ? compile_phase(unit, *source.resume, actions, &Behaviour::enter, scope) : state.enter;

  tables.has_updates |= !state.run.empty();
  for (std::uint32_t op = state.run.begin; op < state.run.end; ++op) {
    if (tables.ops[op].coroutine) tables.ops[op].body = tables.block.body_count++;
  }
  for (const Range ops : {state.enter, state.exit, state.suspend, state.resume}) {
    tables.layers[state.layer].has_async_changes |= has_coroutine(tables, ops);
  }
  tables.has_coroutines |= tables.block.body_count != 0 || tables.layers[state.layer].has_async_changes;
}

void compile_handlers(Tables& tables, StateRecord& state, Range actions) {
  state.handlers.begin = tables.handlers.count();
  for (const ActionRecord& action : tables.actions[actions]) {
    const Behaviour& behaviour = tables.behaviours[action.behaviour];
    state.overrides_parent |= behaviour.overrides_parent;
    for (const Handler& handler : behaviour.handlers) {
      tables.handlers.push_back({handler, behaviour.target.get(), action.data});
    }
  }
  state.handlers.end = tables.handlers.count();
}

}  // namespace

void compile_reactions(Compilation& unit) {
  Tables& tables = unit.tables;
  std::unordered_set<std::string_view> names;
  NameIndex groups;
  for (const model::Reaction& source : unit.model.reactions) {
    const std::uint32_t index = tables.reactions.count();
    unit.within(no_state);
    if (unit.check_name(source.name, source.place, "reaction") && !names.insert(source.name.text).second) {
      unit.error(source.name.place, "there is already a reaction named " + cite(source.name.text));
    }
    unit.within(no_state, index);
    const std::uint64_t hash = reaction_hash(source.name.text);
    unit.lookups.push_back({hash, index});

    ReactionRecord reaction{.key = hash ^ unit.linkage.family};
    Helds none;
    reaction.condition = compile_condition(unit, source.when, {}, none);
    if (source.group) {
      reaction.group = groups.emplace(*source.group, static_cast<std::uint32_t>(groups.size())).first->second;
    }
    const Range actions = compile_actions(unit, source.actions, {});
    reaction.enter = compile_phase(unit, source.enter, actions, &Behaviour::enter, {});
    reaction.run = compile_phase(unit, source.run, actions, &Behaviour::execute, {});
    reaction.exit = compile_phase(unit, source.exit, actions, &Behaviour::exit, {});
    refuse_coroutines(unit, {reaction.enter.begin, reaction.exit.end}, source.place);
    for (const ActionRecord& action : tables.actions[actions]) {
      if (tables.behaviours[action.behaviour].handlers.empty()) continue;
      unit.error(action.model->place,
                 cite(action.model->type.text) + " handles messages, which only reach states");
    }
    tables.has_reaction_edges |= !reaction.enter.empty() || !reaction.exit.empty();
    tables.reactions.push_back(reaction);
  }
  tables.group_count = static_cast<std::uint32_t>(groups.size());
}

void compile_states(Compilation& unit) {
  Tables& tables = unit.tables;
  const auto count = static_cast<StateIndex>(tables.states.size());
  for (StateIndex index = 0; index < count; ++index) {
    unit.within(index);
    const Range actions = compile_actions(unit, tables.states[index].model->actions, {.state = index});
    compile_phases(unit, index, actions);
    compile_handlers(tables, tables.states[index], actions);
    compile_transitions(unit, index);
  }
  rank_rules(unit);
}

}  // namespace flinch::detail
