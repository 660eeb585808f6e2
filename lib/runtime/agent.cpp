#include "flinch/agent.hpp"

#include "program/access.hpp"
#include "runtime/agent_view.hpp"
#include "runtime/call.hpp"
#include "runtime/instance.hpp"

// Each query is answered from the agent's own block or, for an agent of a crowd, by its host.
namespace flinch {
namespace {

using detail::Access;
using detail::AgentView;
using detail::Bits;
using detail::Concern;
using detail::Found;
using detail::Instance;
using detail::StateIndex;

Found find_handle(Instance& agent, const detail::ParameterHandle& handle) {
  return Access::is_current(program_of(agent), handle) ? Found{index_hint(handle)}
                                                       : find_or_fault(agent, ParameterId{Parameter{handle}});
}

Status write_trigger(Instance& agent, const ParameterId& id, bool fired) {
  const Found found = find_or_fault(agent, id);
  if (!found) return found.status;
  if (program_of(agent).parameters[found.index].type != ParameterType::trigger)
    return fault(agent, Status::wrong_type, Concern::parameter(found.index));
  write_parameter(agent, found.index, fired ? 1 : 0);
  return Status::ok;
}

/// None unless it is active.
StateIndex find_active(Instance& agent, const StateId& id) {
  const Found found = find_or_fault(agent, id);
  const auto state = static_cast<StateIndex>(found.index);
  const bool active =
      found && (agent.hosted ? host_of(agent).is_in(state) : AgentView{agent}.is_active(state));
  return active ? state : detail::no_state;
}

std::int64_t age_of(Instance& agent, StateIndex state) {
  return agent.hosted ? host_of(agent).age(state) : AgentView{agent}.time_in(state);
}

const detail::LayerRecord* find_layer(Instance& agent, const StateId& id) {
  if (program_of(agent).layers.empty()) return nullptr;
  const Found found = find_or_fault(agent, id);
  return found ? &layer_of(program_of(agent), static_cast<StateIndex>(found.index)) : nullptr;
}

detail::StackView stack_of(Instance& agent, const detail::LayerRecord& layer) {
  return agent.hosted ? host_of(agent).stack(layer) : AgentView{agent}.stack(layer);
}

}  // namespace

Bits detail::bits_of(Instance& agent, std::uint32_t parameter) {
  return agent.hosted ? host_of(agent).read(parameter) : AgentView{agent}.read(parameter);
}

Status Agent::write(const detail::ParameterHandle& parameter, Bits bits) {
  const Found found = find_handle(*instance_, parameter);
  if (found) write_parameter(*instance_, found.index, bits);
  return found.status;
}

Status Agent::write(const ParameterId& parameter, const Value& value) {
  const Found found = find_or_fault(*instance_, parameter);
  if (!found) return found.status;
  const detail::VariableType type = type_of(program_of(*instance_), found.index);
  const auto bits = detail::to_bits(type, value);
  if (!bits)
    return fault(*instance_, detail::why_unsuited(type.kind, value), Concern::parameter(found.index));
  write_parameter(*instance_, found.index, *bits);
  return Status::ok;
}

Status Agent::fire(const ParameterId& trigger) { return write_trigger(*instance_, trigger, true); }
Status Agent::reset(const ParameterId& trigger) { return write_trigger(*instance_, trigger, false); }

Bits Agent::read(const detail::ParameterHandle& parameter) const {
  const Found found = find_handle(*instance_, parameter);
  return found ? bits_of(*instance_, found.index) : 0;
}

template <detail::ValueType T>
T Agent::get(const ParameterId& parameter) const {
  const Found found = find_or_fault(*instance_, parameter);
  if (!found) return {};
  const detail::VariableType type = type_of(program_of(*instance_), found.index);
  const std::optional<T> value = detail::read_as<T>(type, bits_of(*instance_, found.index));
  if (!value) fault(*instance_, Status::wrong_type, Concern::parameter(found.index));
  return value.value_or(T{});
}

template bool Agent::get(const ParameterId&) const;
template std::int32_t Agent::get(const ParameterId&) const;
template float Agent::get(const ParameterId&) const;
template EnumValue Agent::get(const ParameterId&) const;
template IdValue Agent::get(const ParameterId&) const;

std::int64_t Agent::read_enum(const ParameterId& parameter, detail::ListValues values) const {
  const Found found = find_or_fault(*instance_, parameter);
  if (!found) return 0;
  const detail::VariableType type = type_of(program_of(*instance_), found.index);
  const auto number = read_as_enum(type, bits_of(*instance_, found.index), values);
  if (!number)
    fault(*instance_, detail::why_unsuited(type.kind, EnumValue{}), Concern::parameter(found.index));
  return number.value_or(0);
}

Result<Value> Agent::look_up(const ParameterId& parameter) const {
  const detail::Program& program = program_of(*instance_);
  const Found found = Access::find(program, parameter);
  if (!found) return detail::not_found(program, parameter, found.status);
  return detail::to_value(type_of(program, found.index), bits_of(*instance_, found.index));
}

void Agent::seed(std::uint64_t seed) {
  if (!program_of(*instance_).has_chance) return;
  if (instance_->hosted) return host_of(*instance_).reseed(seed);
  AgentView{*instance_}.generator() = {seed, 1};
}

bool Agent::running() const {
  return instance_->hosted ? host_of(*instance_).is_running() : instance_->life == detail::Life::running;
}

Duration Agent::time() const { return Duration::from_units(age_of(*instance_, detail::no_state)); }

bool Agent::is_active(const StateId& state) const {
  return find_active(*instance_, state) != detail::no_state;
}

Duration Agent::time_in(const StateId& state) const {
  const StateIndex active = find_active(*instance_, state);
  return Duration::from_units(active != detail::no_state ? age_of(*instance_, active) : 0);
}

bool Agent::is_reacting(const ReactionId& reaction) const {
  const Found found = find_or_fault(*instance_, reaction);
  return found && (instance_->hosted ? host_of(*instance_).reacts(found.index)
                                     : AgentView{*instance_}.is_reacting(found.index));
}

State Agent::current(const StateId& root) const {
  const AgentView view{*instance_};
  const StateIndex active = view.program.layers.empty() ? detail::no_state : find_active(*instance_, root);
  if (active == detail::no_state) return {};
  return Access::state(view.program,
                       instance_->hosted ? host_of(*instance_).innermost(active) : view.innermost(active));
}

State Agent::previous(const StateId& layer) const {
  const AgentView view{*instance_};
  const detail::LayerRecord* record = find_layer(*instance_, layer);
  if (record == nullptr) return {};
  const std::uint32_t index = view.program.states[record->root].layer;
  return Access::state(
      view.program, instance_->hosted ? host_of(*instance_).previous_state(index) : view.previous()[index]);
}

State Agent::peek(const StateId& layer) const {
  const detail::Program& program = program_of(*instance_);
  const detail::LayerRecord* record = find_layer(*instance_, layer);
  if (record == nullptr) return {};
  const detail::StackView stack = stack_of(*instance_, *record);
  if (stack.depth() == 0) return {};
  for (const StateIndex state : stack.states(stack.depth() - 1)) {
    if (state != detail::no_state && is_leaf(program, state)) return Access::state(program, state);
  }
  return {};
}

std::size_t Agent::stack_depth(const StateId& layer) const {
  const detail::LayerRecord* record = find_layer(*instance_, layer);
  return record != nullptr ? stack_of(*instance_, *record).depth() : 0;
}

bool Agent::is_changing(const StateId& layer) const {
  const detail::LayerRecord* record = find_layer(*instance_, layer);
  return record != nullptr && detail::is_changing(*instance_, *record);
}

const AnyDefinition& Agent::definition() const { return program_of(*instance_).self; }

State Agent::first_layer() const { return Access::state(program_of(*instance_), 0); }

}  // namespace flinch
