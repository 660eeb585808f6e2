#include "flinch/data.hpp"

#include "program/access.hpp"
#include "runtime/call.hpp"
#include "runtime/instance.hpp"

namespace flinch::detail {
namespace {

const ActionRecord* find_action(const Program& program, Found state, TypeId type, bool per_agent) {
  if (!state) return nullptr;
  for (const ActionRecord& action : program.actions) {
    if (action.state != state.index) continue;
    const DataType& data = program.behaviours[action.behaviour].data;
    if (data.id == type && (data.size != 0) == per_agent) return &action;
  }
  return nullptr;
}

}  // namespace

void* find_data(const Agent& agent, const StateId& state, TypeId type) {
  Instance& instance = Access::instance(agent);
  const Program& program = program_of(instance);
  const ActionRecord* action = find_action(program, Access::find(program, state), type, true);
  if (action == nullptr) return nullptr;
  return (instance.hosted ? host_of(instance).data() : agent_data(instance)) + action->data;
}

const void* find_data(const AnyDefinition& definition, const StateId& state, TypeId type) {
  const Program& program = Access::program(definition);
  const ActionRecord* action = find_action(program, Access::find(program, state), type, false);
  return action != nullptr ? program.behaviours[action->behaviour].target.get() : nullptr;
}

}  // namespace flinch::detail
