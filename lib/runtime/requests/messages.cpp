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

void announce(Executor& executor, const Order& order, Payload payload) {
  Event event{.kind = Event::Kind::message};
  FieldValues values;
  if (order.index == no_index) {
    event.name = payload.type->name;
  } else {
    const MessageRecord& message = executor.program.messages[order.index];
    for (std::size_t field = 0; field < message.types.size(); ++field) {
      values[field] = to_value(field_type(executor.program, message, field), order.fields[field]);
    }
    event.name = message.name;
    event.fields = {values.data(), message.types.size()};
  }
  emit(executor, event);
}

/// A message of a bound C++ type, built from the fields of an order.
class BuiltMessage {
 public:
  BuiltMessage(const Program& program, const MessageRecord& message, const Order& order) {
    const Binding* binding = message.binding;
    if (binding == nullptr || binding->message.make == nullptr) return;
    FieldValues values;
    const auto& infos = binding->info.fields;
    std::transform(infos.begin(), infos.end(), values.begin(), [](const FieldInfo& info) -> Value {
      if (info.type == FieldType::boolean) return info.default_value.as_bool();
      if (info.type == FieldType::integer) return to_int32(info.default_value.as_integer());
      return static_cast<float>(info.default_value.as_number());
    });
    for (std::size_t field = 0; field < message.types.size(); ++field) {
      values[program.lists[message.bound_fields][field]] =
          to_value(field_type(program, message, field), order.fields[field]);
    }
    binding->message.make(binding->prototype.get(), storage_.data(), {values.data(), infos.size()});
    payload = {binding->message.payload, storage_.data()};
  }
  BuiltMessage(const BuiltMessage&) = delete;
  BuiltMessage& operator=(const BuiltMessage&) = delete;
  ~BuiltMessage() {
    if (payload.type != nullptr) payload.type->destroy(payload.object);
  }

  Payload payload;

 private:
  alignas(std::max_align_t) std::array<std::byte, limits::payload_bytes> storage_{};
};

}  // namespace

void deliver(Executor& executor, const Order& order, Payload payload) {
  if (executor.watched()) announce(executor, order, payload);
  executor.delivering = true;
  Round round = open_round(executor, RoundKind::message);
  for (const LayerRecord& layer : executor.program.layers)
    Delivery{executor, layer, round, order.index, payload}.offer(layer.root);
  close_round(executor, RoundKind::message);
  executor.delivering = false;
  fire_round(executor, round);
  if (executor.program.has_coroutines) continue_changes(executor, false);
}

Status send(Instance& agent, void* context, Payload payload) {
  const Program& program = program_of(agent);
  Order order{.kind = Order::Kind::message};
  const auto message =
      std::find_if(program.messages.begin(), program.messages.end(), [&](const MessageRecord& known) {
        return known.binding != nullptr && known.binding->message.payload->id == payload.type->id;
      });
  if (message != program.messages.end()) {
    order.index = static_cast<std::uint32_t>(message - program.messages.begin());
    const Binding& binding = *message->binding;
    for (std::size_t field = 0; field < message->types.size(); ++field) {
      const Value value = binding.message.read(binding.prototype.get(), payload.object,
                                               program.lists[message->bound_fields][field]);
      order.fields[field] = to_bits(field_type(program, *message, field), value).value_or(0);
    }
  }
  return submit(agent, context, order, payload);
}

Status send(Instance& agent, void* context, std::string_view name, std::span<const Value> fields) {
  const Program& program = program_of(agent);
  const auto message = std::find_if(program.messages.begin(), program.messages.end(),
                                    [&](const MessageRecord& known) { return known.name == name; });
  if (message == program.messages.end()) return fault(agent, Status::unknown_name);
  if (fields.size() > message->types.size()) return fault(agent, Status::wrong_type);
  Order order{.kind = Order::Kind::message,
              .index = static_cast<std::uint32_t>(message - program.messages.begin())};
  for (std::size_t field = 0; field < fields.size(); ++field) {
    const auto bits = to_bits(field_type(program, *message, field), fields[field]);
    if (!bits) return fault(agent, Status::wrong_type);
    order.fields[field] = *bits;
  }
  const BuiltMessage built{program, *message, order};
  return submit(agent, context, order, built.payload);
}

}  // namespace flinch::detail
