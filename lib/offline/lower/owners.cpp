#include <algorithm>

#include "base/suggest.hpp"
#include "offline/lower/compilation.hpp"

// Reactions and states: the two things that own effects and actions.
namespace flinch::detail {
namespace {

using Phase = CallRecord::Phase;

void compile_phases(Compilation& unit, StateIndex index, Range actions) {
  Program& program = unit.program;
  StateRecord& state = program.states[index];
  const model::State& source = program.written(index);
  const Origin origin{.state = index};
  state.enter = compile_phase(unit, source.enter, actions, Phase::enter, origin);
  state.run = compile_phase(unit, source.run, actions, Phase::execute, origin);
  state.exit = compile_phase(unit, source.exit, actions, Phase::exit, origin);
  state.suspend =
      source.suspend ? compile_phase(unit, *source.suspend, actions, Phase::exit, origin) : state.exit;
  state.resume =
      source.resume ? compile_phase(unit, *source.resume, actions, Phase::enter, origin) : state.enter;
  state.restarts_on_restore = source.restart_on_restore;
  state.stays_entered = source.suspend && source.resume;
}

void compile_lock_and_deferrals(Compilation& unit, StateIndex index) {
  Program& program = unit.program;
  StateRecord& state = program.states[index];
  const model::State& source = program.written(index);
  if (state.parent == no_state && !(source.locked.empty() && source.defer.empty()))
    unit.error(source.place, R"(a layer is never left, so it takes no "locked" or "defer")");
  state.lock = compile_lock(unit, source.locked, index);
  program.layers[state.layer].has_locks |= state.lock != no_index;
  for (const model::Text& name : source.defer) {
    if (name.empty()) unit.error(name.place, "a deferred message needs a name");
    const std::uint32_t message = resolve_message(unit, name);
    if (message == no_index) continue;
    if (!unit.deferrers.contains(message)) program.messages[message].deferred_at = name.place;
    unit.deferrers[message].push_back(index);
    if (unit.model.queue == 0U)
      unit.error(name.place, R"(deferred messages wait in the "queue", so it cannot be 0)");
  }
}

}  // namespace

void compile_reactions(Compilation& unit) {
  Program& program = unit.program;
  std::unordered_set<std::string_view> names;
  NameIndex groups;
  for (const model::Reaction& source : unit.model.reactions) {
    const std::uint32_t index = program.reactions.count();
    program.reaction_labels.push_back({source.name.text, &source.meta});
    unit.within(no_state);
    if (unit.check_name(source.name, source.place, "reaction") && !names.insert(source.name.text).second) {
      unit.error(source.name.place, "there is already a reaction named " + cite(source.name.text));
    }
    unit.within(no_state, index);
    const std::uint64_t hash = reaction_hash(source.name.text);
    program.lookups.push_back({hash, index});

    ReactionRecord reaction{.key = hash ^ unit.linkage.family};
    reaction.condition = compile_reaction_condition(unit, source);
    if (source.group) {
      reaction.group = groups.emplace(*source.group, static_cast<std::uint32_t>(groups.size())).first->second;
    }
    const Range actions = compile_actions(unit, source.actions, {});
    reaction.enter = compile_phase(unit, source.enter, actions, Phase::enter, {});
    reaction.run = compile_phase(unit, source.run, actions, Phase::execute, {});
    reaction.exit = compile_phase(unit, source.exit, actions, Phase::exit, {});
    refuse_coroutines(unit, {reaction.enter.begin, reaction.exit.end}, source.place);
    program.reactions.push_back(reaction);
  }
  program.group_count = static_cast<std::uint32_t>(groups.size());
}

void compile_states(Compilation& unit) {
  Program& program = unit.program;
  const auto count = static_cast<StateIndex>(program.states.size());
  for (StateIndex index = 0; index < count; ++index) {
    unit.within(index);
    const Range actions = compile_actions(unit, program.written(index).actions, {.state = index});
    compile_phases(unit, index, actions);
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
