#pragma once

#include <array>
#include <cmath>

#include "base/bytes.hpp"
#include "persist/save_schema.hpp"
#include "program/values.hpp"
#include "program/waiting.hpp"

/// The values of parameters and of waiting messages, as bytes. They are read by a `Program` or a
/// `SaveSchema`.
namespace flinch::detail {

/// What bits must be to make sense.
struct StoredType {
  ParameterType kind;
  std::size_t values;
};

inline StoredType stored_type(const VariableType& type) { return {type.kind, type.values.size()}; }
inline StoredType stored_type(const FieldRecord& field) { return stored_type(field.type); }
inline StoredType stored_type(const SaveSchema::Parameter& variable) {
  return {variable.type, variable.values.size()};
}
inline StoredType stored_type(const Program& program, std::size_t parameter) {
  return stored_type(type_of(program, parameter));
}
inline StoredType stored_type(const SaveSchema& schema, std::size_t parameter) {
  return stored_type(schema.parameters[parameter]);
}

inline std::span<const FieldRecord> deferred_fields(const Program& program, std::size_t message) {
  return program.fields[program.messages[program.deferred[message]].fields];
}
inline std::span<const SaveSchema::Parameter> deferred_fields(const SaveSchema& schema, std::size_t message) {
  return schema.deferred[message].fields;
}

template <class Out>
void write_bits(ParameterType type, Bits bits, Out& out) {
  const bool is_nan =
      type == ParameterType::real && std::isnan(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
  out.fixed(is_nan ? quiet_nan : bits, type == ParameterType::id ? 8 : 4);
}

inline Bits read_bits(StoredType type, ByteReader& in) {
  const Bits bits = in.fixed(type.kind == ParameterType::id ? 8 : 4);
  const std::size_t count = type.kind == ParameterType::boolean ? 2 : type.values;
  return in.expect((type.kind != ParameterType::enumeration && type.kind != ParameterType::boolean) ||
                   bits < count)
             ? bits
             : 0;
}

struct WaitingMessage {
  /// Its place among the messages that are deferred.
  std::size_t message = 0;
  /// The layer that it waits for.
  StateIndex root = 0;
  std::array<Bits, limits::message_fields> fields{};
};

template <class Out>
void write_waiting(const Program& program, const WaitingView& waiting, Out& out) {
  for (std::uint32_t index = 0; index < waiting.size(); ++index) {
    const auto message = static_cast<std::size_t>(
        std::ranges::find(program.deferred, waiting.message(index)) - program.deferred.begin());
    out.number(message);
    out.number(program.layers[waiting.layer(index)].root);
    for (const FieldRecord& field : deferred_fields(program, message))
      write_bits(field.type.kind, load_bits(field.type.kind, &waiting.fields(index)[field.word]), out);
  }
}

/// One of them. It means nothing if `in` has failed.
template <class Tree>
WaitingMessage read_waiting(const Tree& tree, ByteReader& in) {
  WaitingMessage read{in.index(tree.deferred.size()), static_cast<StateIndex>(in.index(tree.states.size()))};
  if (!in.expect(in.ok() && tree.states[read.root].parent == no_state)) return read;
  Bits* bits = read.fields.data();
  for (const auto& field : deferred_fields(tree, read.message)) *bits++ = read_bits(stored_type(field), in);
  return read;
}

/// False if there is no room for it.
inline bool add_waiting(const Program& program, const WaitingView& waiting, const WaitingMessage& added) {
  if (waiting.size() >= program.queue_capacity) return false;
  std::array<std::uint32_t, limits::message_fields> words{};
  const Bits* bits = added.fields.data();
  for (const FieldRecord& field : deferred_fields(program, added.message))
    store_bits(field.type.kind, &words[field.word], *bits++);
  waiting.push(program.deferred[added.message], program.states[added.root].layer, words.data());
  return true;
}

}  // namespace flinch::detail
