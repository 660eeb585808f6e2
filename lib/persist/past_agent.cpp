#include "persist/past_agent.hpp"

#include <algorithm>
#include <array>

#include "persist/conversion.hpp"
#include "persist/snapshot.hpp"
#include "persist/tuning.hpp"
#include "program/access.hpp"
#include "runtime/debt.hpp"
#include "runtime/events.hpp"
#include "runtime/requests/built_message.hpp"
#include "runtime/requests/requests.hpp"

namespace flinch::detail {
namespace {

template <class Index>
std::vector<Index> chain(std::vector<Index> first, const std::vector<Index>& second, Index none) {
  for (Index& index : first) index = index == none ? none : second[index];
  return first;
}

/// Nothing if the parameter's type has become one that cannot take them.
std::optional<Bits> bits_as(const VariableType& from, const VariableType& to, Bits bits) {
  if (from.kind == to.kind && from.values.empty()) return bits;
  const auto converted =
      convert_bits(from.kind, bits, read_as<EnumValue>(from, bits).value_or(EnumValue{}).name, to);
  return converted ? std::optional{converted->value} : std::nullopt;
}

}  // namespace

Successors Successors::then(const Successors& next) const {
  return {chain(parameters, next.parameters, no_index), chain(states, next.states, no_state),
          chain(data, next.data, no_index)};
}

PastAgent::PastAgent(const Instance& agent, std::shared_ptr<const Parts> parts, PartList exits,
                     std::shared_ptr<const Successors> successors)
    : agent_(create_instance(program_of(agent), agent.memory)),
      parts_(std::move(parts)),
      exits_(std::move(exits)),
      successors_(std::move(successors)),
      borrowed_(successors_->parameters.size()) {
  copy_state(program_of(agent), agent, *agent_);
  for_each_data(program_of(agent), [&](const ActionRecord& action, const DataType& type) {
    type.move(agent_data(agent) + action.data, agent_data(*agent_) + action.data);
  });
}

bool PastAgent::owes_code() const {
  return std::any_of(exits_.begin() + static_cast<std::ptrdiff_t>(paid_), exits_.end(),
                     [&](std::uint32_t part) { return (*parts_)[part].exits; });
}

void PastAgent::outlive(const Instance& heir, std::shared_ptr<const Successors> successors) {
  for (std::uint32_t action = 0; action < successors->data.size(); ++action) {
    if (successors_->data[action] != no_index && successors->data[action] == no_index)
      move_data({program_of(heir), successors_->data[action]}, heir, {program_of(*agent_), action}, *agent_);
  }
  successors_ = std::move(successors);
}

void PastAgent::borrow(Instance& heir) {
  const AgentView own{*agent_};
  const AgentView other{heir};
  for (std::uint32_t index = 0; index < borrowed_.size(); ++index) {
    const ParameterRecord& record = own.program.parameters[index];
    const std::uint32_t next = successors_->parameters[index];
    const auto bits = next != no_index ? bits_as(type_of(other.program, next), type_of(own.program, index),
                                                 other.read(next))
                                       : std::nullopt;
    borrowed_[index] = bits.value_or(own.read(index));
    // A trigger is borrowed as seen, so that firing it shows.
    write_parameter(*agent_, index, record.type != ParameterType::trigger ? borrowed_[index] : 0);
    if (record.type == ParameterType::trigger) own.set_flag(record.cell, borrowed_[index] != 0);
  }
  if (own.program.has_chance && other.program.has_chance) own.generator() = other.generator();
  for (std::uint32_t action = 0; action < successors_->data.size(); ++action) {
    if (const std::uint32_t next = successors_->data[action]; next != no_index)
      move_data({other.program, next}, heir, {own.program, action}, *agent_);
  }
}

void PastAgent::give_back(Instance& heir) {
  const AgentView own{*agent_};
  const Program& program = program_of(heir);
  for (std::uint32_t index = 0; index < borrowed_.size(); ++index) {
    const ParameterRecord& record = own.program.parameters[index];
    const std::uint32_t next = successors_->parameters[index];
    const bool fired = record.type == ParameterType::trigger && own.flag(record.cell.pending());
    if (next == no_index || (own.read(index) == borrowed_[index] && !fired)) continue;
    if (const auto bits = bits_as(type_of(own.program, index), type_of(program, next), own.read(index)))
      write_parameter(heir, next, *bits);
  }
  if (own.program.has_chance && program.has_chance) AgentView{heir}.generator() = own.generator();
  for (std::uint32_t action = 0; action < successors_->data.size(); ++action) {
    if (const std::uint32_t next = successors_->data[action]; next != no_index)
      move_data({own.program, action}, *agent_, {program, next}, heir);
  }
}

PastAgent::Revival::Revival(PastAgent& past_agent, Executor& heir)
    : past(past_agent.agent(), heir.context), owner_(past_agent), heir_(heir) {
  owner_.borrow(heir.agent());
}

PastAgent::Revival::~Revival() { owner_.give_back(heir_.agent()); }

void PastAgent::Revival::pay(Watchers& watchers) {
  while (!owner_.is_paid()) {
    const Part& part = (*owner_.parts_)[owner_.exits_[owner_.paid_++]];
    past.owner = part.owner < past.program.states.size() ? static_cast<StateIndex>(part.owner) : no_state;
    if (part.kind == Part::Kind::state)
      notify(past, watchers,
             {.kind = Event::Kind::state_exited, .state = Access::state(past.program, part.owner)});
    if (part.exit_op == nullptr) continue;
    if (part.exit_op->kind == Op::Kind::call)
      notify(past, watchers, {.kind = Event::Kind::call, .name = part.exit_op->name});
    run_owed_exit(past, *part.exit_op);
  }
  for (Request* request = past.queue().first; request != nullptr; request = request->next)
    hand_on(request->order, request->payload.get());
  drop_requests(past.queue());
  if (past.stop_requested()) stop(heir_.agent(), heir_.context);
  // It has been reported already.
  if (const Status status = past.finish(); heir_.agent().fault == Status::ok) heir_.agent().fault = status;
}

void PastAgent::Revival::hand_on(const Order& order, Payload payload) {
  Instance& heir = heir_.agent();
  if (order.kind == Order::Kind::verb) {
    const StateIndex state = owner_.successors_->states[order.state];
    Fade fade;
    if (order.entry.fade.kind != Amount::Kind::none)
      fade.time = Duration::from_units(static_cast<std::int64_t>(order.entry.fade.value));
    if (order.entry.offset.kind != Amount::Kind::none) fade.offset = order.entry.offset.value;
    request(heir, heir_.context, order.verb, Access::state(heir_.program, state), payload, fade);
  } else if (payload.type != nullptr) {
    send(heir, heir_.context, order.verb, payload);
  } else {
    // As the callback sent it: by name, with its fields in their order.
    const MessageRecord& message = past.program.messages[order.index];
    std::array<Value, limits::message_fields> fields;
    std::ranges::transform(past.program.fields[message.fields], fields.begin(),
                           [&](const FieldRecord& field) { return value_of(field, order); });
    send(heir, heir_.context, order.verb, message.name, {fields.data(), message.fields.size()});
  }
}

}  // namespace flinch::detail
