#include <algorithm>

#include "base/suggest.hpp"
#include "offline/lower/compilation.hpp"

// Reactions and states: the two things that own effects and actions.
namespace flinch::detail {
namespace {

bool has_coroutine(const Program& program, Range ops) {
  const auto span = program.ops[ops];
  return std::any_of(span.begin(), span.end(), [](const Op& op) { return op.code.coroutine; });
}

void compile_phases(Compilation& unit, StateIndex index, Range actions) {
  Program& program = unit.program;
  StateRecord& state = program.states[index];
  const model::State& source = *state.model;
  const Origin origin{.state = index};
  state.enter = compile_phase(unit, source.enter, actions, &Behaviour::enter, origin);
  state.run = compile_phase(unit, source.run, actions, &Behaviour::execute, origin);
  state.exit = compile_phase(unit, source.exit, actions, &Behaviour::exit, origin);
  state.suspend =
      source.suspend ? compile_phase(unit, *source.suspend, actions, &Behaviour::exit, origin) : state.exit;
  state.resume =
      source.resume ? compile_phase(unit, *source.resume, actions, &Behaviour::enter, origin) : state.enter;

  for (std::uint32_t op = state.run.begin; op < state.run.end; ++op) {
    if (program.ops[op].code.coroutine) program.ops[op].body = program.layout.body_count++;
  }
  for (const Range ops : {state.enter, state.exit, state.suspend, state.resume}) {
    program.layers[state.layer].has_async_changes |= has_coroutine(program, ops);
  }
  program.has_async_changes |= program.layers[state.layer].has_async_changes;
  program.has_coroutines |= program.layout.body_count != 0 || program.layers[state.layer].has_async_changes;
}

void compile_handlers(Program& program, StateRecord& state, Range actions) {
  state.handlers.begin = program.handlers.count();
  for (const ActionRecord& action : program.actions[actions]) {
    const Behaviour& behaviour = program.behaviours[action.behaviour];
    state.overrides_parent |= behaviour.overrides_parent;
    for (const Handler& handler : behaviour.handlers) {
      program.handlers.push_back({handler, behaviour.target.get(), action.data});
    }
  }
  state.handlers.end = program.handlers.count();
}

void compile_lock_and_deferrals(Compilation& unit, StateIndex index) {
  Program& program = unit.program;
  StateRecord& state = program.states[index];
  const model::State& source = *state.model;
  if (state.parent == no_state && !(source.locked.empty() && source.defer.empty()))
    unit.error(source.place, R"(a layer is never left, so it takes no "locked" or "defer")");
  state.lock = compile_lock(unit, source.locked, index);
  program.layers[state.layer].has_locks |= state.lock != no_index;
  for (const model::Text& name : source.defer) {
    if (name.empty()) unit.error(name.place, "a deferred message needs a name");
    const std::uint32_t message = resolve_message(unit, name);
    if (message == no_index) continue;
    unit.deferrers[message].push_back(index);
    if (unit.model.queue == 0U)
      unit.error(name.place, R"(deferred messages wait in the "queue", so it cannot be 0)");
    const Binding* binding = program.messages[message].binding;
    if (binding != nullptr && !(binding->message.is_all_fields && binding->message.make != nullptr)) {
      unit.error(name.place,
                 "the message " + cite(name.text) +
                     " cannot be deferred: it would wait in snapshots, so its C++ type needs a default "
                     "constructor, and a describe() that lists each member with field()");
    }
  }
}

}  // namespace

void compile_reactions(Compilation& unit) {
  Program& program = unit.program;
  std::unordered_set<std::string_view> names;
  NameIndex groups;
  for (const model::Reaction& source : unit.model.reactions) {
    const std::uint32_t index = program.reactions.count();
    unit.within(no_state);
    if (unit.check_name(source.name, source.place, "reaction") && !names.insert(source.name.text).second) {
      unit.error(source.name.place, "there is already a reaction named " + cite(source.name.text));
    }
    unit.within(no_state, index);
    const std::uint64_t hash = reaction_hash(source.name.text);
    unit.lookups.push_back({hash, index});

    ReactionRecord reaction{.key = hash ^ unit.linkage.family};
    reaction.condition = compile_reaction_condition(unit, source);
    if (source.group) {
      reaction.group = groups.emplace(*source.group, static_cast<std::uint32_t>(groups.size())).first->second;
    }
    const Range actions = compile_actions(unit, source.actions, {});
    reaction.enter = compile_phase(unit, source.enter, actions, &Behaviour::enter, {});
    reaction.run = compile_phase(unit, source.run, actions, &Behaviour::execute, {});
    reaction.exit = compile_phase(unit, source.exit, actions, &Behaviour::exit, {});
    refuse_coroutines(unit, {reaction.enter.begin, reaction.exit.end}, source.place);
    for (const ActionRecord& action : program.actions[actions]) {
      if (program.behaviours[action.behaviour].handlers.empty()) continue;
      unit.error(action.model->place,
                 cite(action.model->type.text) + " handles messages, which only reach states");
    }
    program.reactions.push_back(reaction);
  }
  program.group_count = static_cast<std::uint32_t>(groups.size());
}

void compile_states(Compilation& unit) {
  Program& program = unit.program;
  const auto count = static_cast<StateIndex>(program.states.size());
  for (StateIndex index = 0; index < count; ++index) {
    unit.within(index);
    const Range actions = compile_actions(unit, program.states[index].model->actions, {.state = index});
    compile_phases(unit, index, actions);
    compile_handlers(program, program.states[index], actions);
    compile_lock_and_deferrals(unit, index);
    compile_transitions(unit, index);
  }
  for (const auto& [message, states] : unit.deferrers) {
    program.messages[message].deferrers = program.lists.append(states);
    program.deferred.push_back(message);
  }
  std::ranges::sort(program.deferred, {},
                    [&](std::uint32_t message) { return program.messages[message].name; });
  rank_transitions(unit);
}

}  // namespace flinch::detail
