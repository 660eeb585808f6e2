#include "flinch/agent.hpp"

#include "base/suggest.hpp"
#include "program/access.hpp"
#include "program/numbers.hpp"
#include "runtime/agent_view.hpp"
#include "runtime/instance.hpp"

namespace flinch {
namespace {

using detail::Access;
using detail::AgentView;
using detail::Found;
using detail::StateIndex;

/// Notes a failure as a fault.
template <class Picked>
Found find(detail::Instance& agent, const Id<Picked>& id) {
  const Found found = Access::find(detail::program_of(agent), id);
  if (!found) detail::fault(agent, found.status);
  return found;
}

Found find_trigger(detail::Instance& agent, const ParameterId& id) {
  const Found found = find(agent, id);
  if (!found || detail::program_of(agent).parameters[found.index].type == ParameterType::trigger)
    return found;
  return {.status = detail::fault(agent, Status::wrong_type)};
}

const detail::LayerRecord* find_layer(detail::Instance& agent, const StateId& id) {
  const detail::Program& program = detail::program_of(agent);
  if (program.layers.empty()) return nullptr;
  const Found found = find(agent, id);
  return found ? &program.layers[program.states[found.index].layer] : nullptr;
}

}  // namespace

Status Agent::write(const Parameter& parameter, bool value) {
  return write(ParameterId{parameter}, Value{value});
}
Status Agent::write(const Parameter& parameter, std::int32_t value) {
  return write(ParameterId{parameter}, Value{value});
}
Status Agent::write(const Parameter& parameter, float value) {
  return write(ParameterId{parameter}, Value{value});
}

Status Agent::write(const ParameterId& parameter, const Value& value) {
  const Found found = find(*instance_, parameter);
  if (!found) return found.status;
  const auto bits = detail::to_bits(detail::program_of(*instance_).parameters[found.index].type, value);
  if (!bits) return detail::fault(*instance_, Status::wrong_type);
  detail::store(*instance_, found.index, *bits);
  return Status::ok;
}

Status Agent::raise(const Parameter& trigger) { return fire(ParameterId{trigger}); }

std::uint32_t Agent::read(const Parameter& parameter) const {
  const Found found = find(*instance_, ParameterId{parameter});
  const AgentView view{*instance_};
  return found ? view.bits(view.program.parameters[found.index]) : 0;
}

Status Agent::fire(const ParameterId& trigger) {
  const Found found = find_trigger(*instance_, trigger);
  if (found) detail::store(*instance_, found.index, 1);
  return found.status;
}

Status Agent::reset(const ParameterId& trigger) {
  const Found found = find_trigger(*instance_, trigger);
  if (!found) return found.status;
  const AgentView view{*instance_};
  const detail::Cell cell = view.program.parameters[found.index].cell;
  view.set_flag(cell, false);
  view.set_flag(AgentView::pending(cell), false);
  return Status::ok;
}

template <detail::ValueType T>
T Agent::get(const ParameterId& parameter) const {
  const AgentView view{*instance_};
  const Found found = find(*instance_, parameter);
  if (!found) return {};
  const detail::ParameterRecord& record = view.program.parameters[found.index];
  const std::optional<T> value = detail::read_as<T>(record.type, view.bits(record));
  if (!value) detail::fault(*instance_, Status::wrong_type);
  return value.value_or(T{});
}

template bool Agent::get(const ParameterId&) const;
template std::int32_t Agent::get(const ParameterId&) const;
template float Agent::get(const ParameterId&) const;

Result<Value> Agent::look_up(const ParameterId& parameter) const {
  const AgentView view{*instance_};
  const Found found = Access::find(view.program, parameter);
  if (!found) return detail::not_found(view.program, parameter, found.status);
  const detail::ParameterRecord& record = view.program.parameters[found.index];
  return detail::to_value(record.type, view.bits(record));
}

bool Agent::is_active(const StateId& state) const {
  const Found found = find(*instance_, state);
  return found && AgentView{*instance_}.is_active(static_cast<StateIndex>(found.index));
}

Duration Agent::time_in(const StateId& state) const {
  const AgentView view{*instance_};
  const Found found = find(*instance_, state);
  const auto index = static_cast<StateIndex>(found.index);
  return Duration::from_units(found && view.is_active(index) ? view.time_in(index) : 0);
}

bool Agent::is_reacting(const ReactionId& reaction) const {
  const Found found = find(*instance_, reaction);
  return found && AgentView{*instance_}.is_reacting(found.index);
}

State Agent::current(const StateId& root) const {
  const AgentView view{*instance_};
  if (view.program.layers.empty()) return {};
  const Found found = find(*instance_, root);
  const auto index = static_cast<StateIndex>(found.index);
  return found && view.is_active(index) ? Access::state(view.program, view.innermost(index)) : State{};
}

State Agent::previous(const StateId& layer) const {
  const AgentView view{*instance_};
  const detail::LayerRecord* record = find_layer(*instance_, layer);
  return record != nullptr ? Access::state(view.program, view.previous()[record - view.program.layers.data()])
                           : State{};
}

State Agent::peek(const StateId& layer) const {
  const AgentView view{*instance_};
  const detail::LayerRecord* record = find_layer(*instance_, layer);
  if (record == nullptr || view.stack(*record).depth() == 0) return {};
  const detail::StackView stack = view.stack(*record);
  for (const StateIndex state : stack.states(stack.depth() - 1)) {
    if (state != detail::no_state && view.is_leaf(state)) return Access::state(view.program, state);
  }
  return {};
}

std::size_t Agent::stack_depth(const StateId& layer) const {
  const detail::LayerRecord* record = find_layer(*instance_, layer);
  return record != nullptr ? AgentView{*instance_}.stack(*record).depth() : 0;
}

bool Agent::is_changing(const StateId& layer) const {
  const detail::LayerRecord* record = find_layer(*instance_, layer);
  return record != nullptr && detail::is_changing(*instance_, *record);
}

const AnyDefinition& Agent::definition() const { return detail::program_of(*instance_).self; }

State Agent::first_layer() const { return Access::state(detail::program_of(*instance_), 0); }

}  // namespace flinch
