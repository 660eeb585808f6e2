#pragma once

#include <cstdint>

#include "flinch/value.hpp"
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

/// Something that yields 32 bits: an int, a float, or 0 or 1.
struct Operand {
  enum class Kind : std::uint8_t { literal, number, flag, field, expression };

  Kind kind = Kind::literal;
  Cell cell{};
  /// A literal's bits, a parameter's index, a field's place in its message, or a place in
  /// `Program::expressions`.
  std::uint32_t value = 0;
  /// The message of a field.
  std::uint32_t message = no_index;
};

/// The `s` of `after`, `every`, `held` or `within`.
struct Interval {
  /// Clock units, without tolerance. Unused if there is a parameter.
  std::int64_t units = 0;
  /// A float parameter.
  std::uint32_t parameter = no_index;
};

}  // namespace flinch::detail
