#include <algorithm>
#include <array>

#include "program/numbers.hpp"
#include "runtime/coroutines/tasks.hpp"
#include "runtime/events.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/change.hpp"
#include "runtime/tick/guards.hpp"
#include "runtime/tick/rounds.hpp"

namespace flinch::detail {
namespace {

using FieldValues = std::array<Value, limits::message_fields>;

ParameterType field_type(const Program& program, const MessageRecord& message, std::size_t field) {
  return static_cast<ParameterType>(program.lists[message.types][field]);
}

/// Offers one message to one layer.
class Delivery {
 public:
  Delivery(Executor& executor, const LayerRecord& layer, Round& round, std::uint32_t message, Payload payload)
      : executor_(executor),
        view_(executor.view()),
        round_(executor, round, layer),
        message_(message),
        payload_(payload) {}

  /// Returns whether the state, or any beneath it, handled the message.
  bool offer(StateIndex state) {
    bool handled = false;
    view_.for_each_active_child(state, [&](StateIndex child) { handled |= offer(child); });
    return handled || offer_to_code(state) || offer_to_transitions(state);
  }

 private:
  bool offer_to_code(StateIndex state) {
    if (payload_.type == nullptr) return false;
    if (view_.program.has_coroutines && hand_to_task(executor_, state, payload_)) return true;
    for (const HandlerRecord& record : view_.program.handlers[view_.program.states[state].handlers]) {
      if (record.handler.message != payload_.type->id) continue;
      executor_.owner = state;
      void* data = executor_.data + record.data;
      const bool handled =
          record.handler.call(record.target, data, executor_.context, executor_, payload_.object);
      report_writes(executor_);
      if (handled) return true;
    }
    return false;
  }

  bool offer_to_transitions(StateIndex state) {
    const auto transitions = view_.program.lists[view_.program.states[state].message_transitions];
    return std::any_of(transitions.begin(), transitions.end(), [&](std::uint32_t transition) {
      return view_.program.transitions[transition].message == message_ && round_.test(transition);
    });
  }

  Executor& executor_;
  AgentView view_;
  LayerRound round_;
  std::uint32_t message_;
  Payload payload_;
};

Value read_field(const Program& program, const MessageRecord& message, Payload payload, std::size_t field) {
  return message.binding->message.read(message.binding->prototype.get(), payload.object,
                                       program.lists[message.bound_fields][field]);
}

void announce(Executor& executor, const Order& order, Payload payload) {
  Event event{.kind = Event::Kind::message};
  FieldValues values;
  if (order.index == no_index) {
    event.name = payload.type->name;
  } else {
    const MessageRecord& message = executor.program.messages[order.index];
    for (std::size_t field = 0; field < message.types.size(); ++field) {
      values[field] = payload.type != nullptr
                          ? read_field(executor.program, message, payload, field)
                          : to_value(field_type(executor.program, message, field), order.fields[field]);
    }
    event.name = message.name;
    event.fields = {values.data(), message.types.size()};
  }
  emit(executor, event);
}

bool has_handler(const Program& program, TypeId type) {
  return std::any_of(program.handlers.begin(), program.handlers.end(),
                     [&](const HandlerRecord& record) { return record.handler.message == type; });
}

/// Whether any condition or effect reads the field.
bool is_read(const Program& program, std::uint32_t message, std::size_t field) {
  const auto reads = [&](const Operand& operand) {
    return operand.kind == Operand::Kind::field && operand.message == message && operand.value == field;
  };
  return std::any_of(program.nodes.begin(), program.nodes.end(),
                     [&](const Node& node) { return reads(node.left) || reads(node.right); }) ||
         std::any_of(program.ops.begin(), program.ops.end(), [&](const Op& op) { return reads(op.value); });
}

/// The C++ object of a message that is sent by name.
class BuiltMessage {
 public:
  BuiltMessage() = default;
  BuiltMessage(const BuiltMessage&) = delete;
  BuiltMessage& operator=(const BuiltMessage&) = delete;
  ~BuiltMessage() {
    if (payload.type != nullptr) payload.type->destroy(payload.object);
  }

  /// From the fields of an order, if a type is bound to the message.
  Status build(const Program& program, const MessageRecord& message, const Order& order) {
    if (message.binding == nullptr) return Status::ok;
    const MessageType& type = message.binding->message;
    if (type.make == nullptr) return Status::wrong_type;
    type.make(storage_.data());
    payload = {type.payload, storage_.data()};
    for (std::size_t field = 0; field < message.types.size(); ++field) {
      if (!type.write(message.binding->prototype.get(), payload.object,
                      program.lists[message.bound_fields][field],
                      to_value(field_type(program, message, field), order.fields[field])))
        return Status::too_wide;
    }
    return Status::ok;
  }

  Payload payload;

 private:
  alignas(std::max_align_t) std::array<std::byte, limits::payload_bytes> storage_{};
};

}  // namespace

bool deliver(Executor& executor, const Order& order, Payload payload) {
  if (executor.watched()) announce(executor, order, payload);
  executor.delivering = true;
  Round round = open_round(executor, RoundKind::message);
  bool handled = false;
  for (const LayerRecord& layer : executor.program.layers)
    handled |= Delivery{executor, layer, round, order.index, payload}.offer(layer.root);
  close_round(executor, RoundKind::message);
  executor.delivering = false;
  // What a coroutine awaits is not known beforehand, so a type is judged only once nothing has taken it.
  if (!handled && order.verb == Verb::send && order.index == no_index &&
      !has_handler(executor.program, payload.type->id))
    fault(executor.agent(), Status::unknown_message, Concern::message(payload.type->name));
  fire_round(executor, round);
  if (executor.program.has_coroutines) continue_changes(executor, false);
  return handled;
}

Status send(Instance& agent, void* context, Verb verb, Payload payload) {
  const Program& program = program_of(agent);
  Order order{.kind = Order::Kind::message, .verb = verb};
  const auto has_type = [&](const MessageRecord& known) {
    return known.binding != nullptr && known.binding->message.payload->id == payload.type->id;
  };
  const auto message = std::find_if(program.messages.begin(), program.messages.end(), has_type);
  if (message != program.messages.end()) {
    if (std::any_of(message + 1, program.messages.end(), has_type))
      return fault(agent, Status::unknown_name, Concern::message(payload.type->name));
    order.index = static_cast<std::uint32_t>(message - program.messages.begin());
    for (std::size_t field = 0; field < message->types.size(); ++field) {
      const auto bits =
          to_bits(field_type(program, *message, field), read_field(program, *message, payload, field));
      if (!bits && is_read(program, order.index, field))
        return fault(agent, Status::too_wide, Concern::message(message->name));
      order.fields[field] = bits.value_or(0);
    }
  }
  return submit(agent, context, order, payload);
}

Status send(Instance& agent, void* context, Verb verb, std::string_view name, std::span<const Value> fields) {
  const Program& program = program_of(agent);
  const auto refuse = [&](Status status) { return fault(agent, status, Concern::message(name)); };
  const auto message = std::find_if(program.messages.begin(), program.messages.end(),
                                    [&](const MessageRecord& known) { return known.name == name; });
  if (message == program.messages.end()) return refuse(Status::unknown_name);
  if (fields.size() > message->types.size()) return refuse(Status::wrong_type);
  Order order{.kind = Order::Kind::message,
              .verb = verb,
              .index = static_cast<std::uint32_t>(message - program.messages.begin())};
  for (std::size_t field = 0; field < fields.size(); ++field) {
    const auto bits = to_bits(field_type(program, *message, field), fields[field]);
    if (!bits) return refuse(Status::wrong_type);
    order.fields[field] = *bits;
  }
  BuiltMessage built;
  if (const Status status = built.build(program, *message, order); status != Status::ok)
    return refuse(status);
  return submit(agent, context, order, built.payload);
}

}  // namespace flinch::detail
