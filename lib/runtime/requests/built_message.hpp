#pragma once

#include <array>
#include <cstddef>

#include "program/numbers.hpp"
#include "program/program.hpp"
#include "program/workspace.hpp"

namespace flinch::detail {

inline Value value_of(const FieldRecord& field, const Order& order) {
  return to_value(field.type, load_bits(field.type.kind, &order.fields[field.word]));
}

/// The C++ object of a message that is sent by name, or has waited.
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
    for (const FieldRecord& field : program.fields[message.fields]) {
      if (!type.write(message.binding->prototype.get(), payload.object, field.bound, value_of(field, order)))
        return Status::too_wide;
    }
    return Status::ok;
  }

  Payload payload;

 private:
  alignas(std::max_align_t) std::array<std::byte, limits::payload_bytes> storage_{};
};

}  // namespace flinch::detail
