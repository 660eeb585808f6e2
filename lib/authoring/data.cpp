#include "flinch/data.hpp"

#include "runtime/access.hpp"

namespace flinch::detail {
namespace {

const ActionRecord* find_action(const Tables& tables, Found state, TypeId type, bool per_agent) {
  if (!state) return nullptr;
  for (const ActionRecord& action : tables.actions) {
    if (action.state != state.index) continue;
    const DataType& data = tables.behaviours[action.behaviour].data;
    if (data.id == type && (data.size != 0) == per_agent) return &action;
  }
  return nullptr;
}

}  // namespace

void* find_data(const Agent& agent, const StateId& state, TypeId type) {
  Instance& instance = Access::instance(agent);
  const Tables& tables = tables_of(instance);
  const ActionRecord* action = find_action(tables, Access::find(tables, state), type, true);
  return action != nullptr ? instance.at<std::byte>(action->data) : nullptr;
}

const void* find_data(const AnyDefinition& definition, const StateId& state, TypeId type) {
  const Tables& tables = Access::tables(definition);
  const ActionRecord* action = find_action(tables, Access::find(tables, state), type, false);
  return action != nullptr ? tables.behaviours[action->behaviour].target.get() : nullptr;
}

}  // namespace flinch::detail
