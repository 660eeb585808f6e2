#include <algorithm>
#include <array>

#include "program/numbers.hpp"
#include "runtime/coroutines/tasks.hpp"
#include "runtime/events.hpp"
#include "runtime/requests/built_message.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/change.hpp"
#include "runtime/tick/guards.hpp"
#include "runtime/tick/rounds.hpp"

namespace flinch::detail {
namespace {

using FieldValues = std::array<Value, limits::message_fields>;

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
    if (view_.program.has_coroutines() && hand_to_task(executor_, state, payload_)) return true;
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
      const Transition& record = view_.program.transitions[transition];
      return record.message == message_ && !record.stays() && round_.test(transition);
    });
  }

  Executor& executor_;
  AgentView view_;
  LayerRound round_;
  std::uint32_t message_;
  Payload payload_;
};

Value read_field(const MessageRecord& message, const FieldRecord& field, Payload payload) {
  return message.binding->message.read(message.binding->prototype.get(), payload.object, field.bound);
}

void announce(Executor& executor, const Order& order, Payload payload) {
  Event event{.kind = Event::Kind::message};
  FieldValues values;
  if (order.index == no_index) {
    event.name = payload.type->name;
  } else {
    const MessageRecord& message = executor.program.messages[order.index];
    Value* value = values.data();
    for (const FieldRecord& field : executor.program.fields[message.fields])
      *value++ = payload.type != nullptr ? read_field(message, field, payload) : value_of(field, order);
    event.name = message.name;
    event.fields = {values.data(), message.fields.size()};
  }
  emit(executor, event);
}

bool has_handler(const Program& program, TypeId type) {
  return std::any_of(program.handlers.begin(), program.handlers.end(),
                     [&](const HandlerRecord& record) { return record.handler.message == type; });
}

/// Whether any condition or effect reads the field, or the message may have to wait as its fields.
bool is_read(const Program& program, const FieldRecord& field) {
  const auto reads = [&](const Operand& operand) {
    return operand.kind == Operand::Kind::field && program.fields[operand.value].message == field.message &&
           program.fields[operand.value].word == field.word;
  };
  return !program.messages[field.message].deferrers.empty() ||
         std::ranges::any_of(program.nodes,
                             [&](const Node& node) { return reads(node.left) || reads(node.right); }) ||
         std::ranges::any_of(program.ops, reads, &Op::value) ||
         std::ranges::any_of(program.transitions, reads, &Transition::weight) ||
         std::ranges::any_of(program.instructions, reads, &Instruction::operand);
}

bool is_meant(const Program& program, const Order& order, std::uint32_t layer) {
  return order.state == no_state || program.states[order.state].layer == layer;
}

bool is_deferred(const AgentView& view, const Order& order, std::uint32_t layer) {
  return order.index != no_index && defers(view.program, view, layer, order.index);
}

/// Has the message wait for each layer that defers it, and returns whether any does.
bool put_off(Executor& executor, const Order& order) {
  const AgentView view = executor.view();
  bool waits = false;
  for (std::uint32_t layer = 0; layer < view.program.layers.count(); ++layer) {
    if (!is_meant(view.program, order, layer) || !is_deferred(view, order, layer)) continue;
    if (is_queue_full(executor)) {
      fault(view.agent, Status::queue_full, concern_of(view.program, order, {}));
    } else {
      view.waiting().push(order.index, layer, order.fields.data());
      waits = executor.alert = true;
    }
  }
  return waits;
}

/// Runs the layer's transitions on the message that have no destination, and returns whether any ran.
bool act_in_place(Executor& executor, const LayerRecord& layer, std::uint32_t message) {
  const AgentView view = executor.view();
  bool acted = false;
  view.for_each_active(layer.root, [&](StateIndex state) {
    for (const std::uint32_t index : view.program.lists[view.program.states[state].message_transitions]) {
      const Transition& transition = view.program.transitions[index];
      if (transition.message != message || !transition.stays()) continue;
      Round round = empty_round(executor, RoundKind::message);
      if (!LayerRound{executor, round, layer}.test(index)) continue;
      fire_round(executor, round);
      forget_answers(executor);
      acted = true;
    }
  });
  return acted;
}

}  // namespace

bool deliver(Executor& executor, const Order& order, Payload payload) {
  if (executor.watched()) announce(executor, order, payload);
  executor.delivering = true;
  Round round = open_round(executor, RoundKind::message);
  const Program& program = executor.program;
  const auto for_each_layer = [&](const auto& offer) {
    bool any = false;
    for (std::uint32_t layer = 0; layer < program.layers.count(); ++layer) {
      if (is_meant(program, order, layer) && !is_deferred(executor.view(), order, layer))
        any |= offer(program.layers[layer]);
    }
    return any;
  };
  bool handled = program.layout.waiting_words != 0 && put_off(executor, order);
  if (order.index != no_index && program.messages[order.index].acts_in_place)
    handled |=
        for_each_layer([&](const LayerRecord& layer) { return act_in_place(executor, layer, order.index); });
  handled |= for_each_layer([&](const LayerRecord& layer) {
    return Delivery{executor, layer, round, order.index, payload}.offer(layer.root);
  });
  close_round(executor, RoundKind::message);
  executor.delivering = false;
  // What a coroutine awaits is not known beforehand, so a type is judged only once nothing has taken it.
  if (!handled && order.verb == Verb::send && order.index == no_index &&
      !has_handler(executor.program, payload.type->id))
    fault(executor.agent(), Status::unknown_message, Concern::message(payload.type->name));
  fire_round(executor, round);
  if (executor.program.has_coroutines()) continue_changes(executor, false);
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
    for (const FieldRecord& field : program.fields[message->fields]) {
      const Value value = read_field(*message, field, payload);
      const auto bits = to_bits(field.type, value);
      if (!bits && is_read(program, field))
        return fault(agent, why_unsuited(field.type.kind, value), Concern::message(message->name));
      store_bits(field.type.kind, &order.fields[field.word], bits.value_or(0));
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
  if (fields.size() > message->fields.size()) return refuse(Status::wrong_type);
  Order order{.kind = Order::Kind::message,
              .verb = verb,
              .index = static_cast<std::uint32_t>(message - program.messages.begin())};
  std::size_t given = 0;
  for (const FieldRecord& field : program.fields[message->fields]) {
    const auto bits = given < fields.size() ? to_bits(field.type, fields[given]) : field.type.blank();
    if (!bits)
      return refuse(field.type.is_symbolic() ? why_unsuited(field.type.kind, fields[given])
                                             : Status::wrong_type);
    store_bits(field.type.kind, &order.fields[field.word], *bits);
    ++given;
  }
  BuiltMessage built;
  if (const Status status = built.build(program, *message, order); status != Status::ok)
    return refuse(status);
  return submit(agent, context, order, built.payload);
}

}  // namespace flinch::detail
