#pragma once

#include <cstdint>

#include "flinch/detail/conversions.hpp"
#include "flinch/model.hpp"
#include "program/table.hpp"

/// Where an agent's values lie, and how conditions and effects refer to them.
namespace flinch::detail {

/// A number's cell, or one bit of a flag word.
struct Cell {
  std::uint16_t index = 0;
  std::uint8_t bit = 0;

  [[nodiscard]] std::uint32_t mask() const { return 1U << bit; }
  /// Where a trigger waits between being fired and the next sample.
  [[nodiscard]] Cell pending() const { return {static_cast<std::uint16_t>(index + 1), bit}; }
};

/// The type of a parameter, or of a message's field.
struct VariableType {
  VariableType(ParameterType type = ParameterType::boolean, std::span<const model::Text> its_values = {})
      : kind(type), values(its_values) {}

  /// Whether it takes only `==`, `!=` and `=`, with a name.
  [[nodiscard]] bool is_symbolic() const { return kind >= ParameterType::enumeration; }
  [[nodiscard]] std::uint32_t words() const { return kind == ParameterType::id ? 2 : 1; }
  /// What it holds unless it is given anything.
  [[nodiscard]] Bits blank() const { return kind == ParameterType::id ? no_id.as() : 0; }

  ParameterType kind;
  std::span<const model::Text> values;
};

/// These take two words for an id, low half first, and else one.
inline Bits load_bits(ParameterType type, const std::uint32_t* words) {
  return type == ParameterType::id ? Bits{words[1]} << 32U | words[0] : words[0];
}
inline void store_bits(ParameterType type, std::uint32_t* words, Bits bits) {
  words[0] = static_cast<std::uint32_t>(bits);
  if (type == ParameterType::id) words[1] = static_cast<std::uint32_t>(bits >> 32U);
}

struct ParameterRecord {
  ParameterType type = ParameterType::boolean;
  Cell cell{};
  bool latch = false;
  /// A trigger's place in `Program::trigger_words`.
  std::uint32_t trigger_word = 0;
  /// A buffered trigger's place in `Program::buffers`, and among the agent's trigger stamps.
  std::uint32_t stamp = no_index;

  [[nodiscard]] bool is_flag() const {
    return type == ParameterType::boolean || type == ParameterType::trigger;
  }
  /// Whether it is a trigger that can outlast a tick.
  [[nodiscard]] bool lasts() const { return latch || stamp != no_index; }
};

struct Buffer {
  /// The longest wait that it covers, in clock units, tolerance included.
  std::int64_t limit = 0;
  /// The trigger's bit in its word.
  std::uint32_t mask = 0;
  std::uint32_t parameter = 0;
  /// Its stamp, as an offset into the agent's block.
  std::uint32_t stamp = 0;
};

/// A flag word that holds triggers.
struct TriggerWord {
  std::uint32_t cell = 0;
  std::uint32_t all = 0;
  /// Those with neither buffer nor latch.
  std::uint32_t fleeting = 0;
  std::span<const Buffer> buffers{};
};

/// Something that yields 32 bits: an int, a float, an enum, 0 or 1, or half of an id.
struct Operand {
  enum class Kind : std::uint8_t { literal, number, flag, field, expression };

  /// For the lower half of an id.
  [[nodiscard]] Operand upper_half() const {
    return {
        kind, true, {static_cast<std::uint16_t>(cell.index + 1), 0}, kind == Kind::literal ? upper : value};
  }

  Kind kind = Kind::literal;
  bool is_upper = false;
  /// For a field, its index is the field's word in the message.
  Cell cell{};
  /// A literal's bits, a parameter's index, or a place in `Program::fields` or `Program::expressions`.
  std::uint32_t value = 0;
  /// The upper half of a literal id.
  std::uint32_t upper = 0;
};

/// The `s` of `after`, `every`, `held` or `within`.
struct Interval {
  /// Clock units, without tolerance. Unused if there is a parameter.
  std::int64_t units = 0;
  /// A float parameter.
  std::uint32_t parameter = no_index;
};

}  // namespace flinch::detail
