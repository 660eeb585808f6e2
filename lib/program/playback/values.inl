// What parameters and expressions give a *batch*: agents whose playheads are in one state. An executor
// includes the files of this folder in its own namespace, after its wide numbers; see one_wide.hpp. Its
// `Batch` has:
//
//   places()                   those that have an agent
//   number(operand)            each agent's float parameter
//   bits(operand)              a `Row` of the bits of any number parameter
//   rank()                     which of each agent's playheads it is
//   playheads()                those playheads, for `read(member)` and `write(member, value)`
//   player(place)              an agent's `PlayerView`
//   answer(index, places)      sets an answer for some
//   raise(event, places)       hears that they have raised an event
//   lent()                     itself or a copy, to pass out of line, so that a controller's own can
//                              stay in registers
//   numbers()                  the same, but it need only have this and the first three, and `plane_weigher`
//   plane_weigher(program)     `weigh_plane`, which a controller links only if it is needed

FLINCH_INLINE Floats limited(const Floats& value, const Floats& low, const Floats& high) {
  return lesser_of(greater_of(value, low), high);
}
FLINCH_INLINE Doubles limited(const Doubles& value, const Doubles& low, const Doubles& high) {
  return lesser_of(greater_of(value, low), high);
}

FLINCH_INLINE std::size_t first_place(Places places) {
  return static_cast<std::size_t>(std::countr_zero(places)) % batch_width;
}

/// For what has no wide form. The loop may still become vector code.
template <class Function>
FLINCH_INLINE Floats for_each_place(const Function& function, const Floats& one, const Floats& other) {
  Row<float> results = to_row(one);
  const Row<float> others = to_row(other);
  for (std::size_t place = 0; place < batch_width; ++place)
    results[place] = function(results[place], others[place]);
  return to_wide(results);
}

template <class Batch>
[[gnu::noinline]] Row<float> run_expression(const Program& program, const Batch& batch,
                                            std::uint32_t expression) {
  std::array<std::uint32_t, (limits::playback_nesting + 2) * batch_width> stack;
  std::fill_n(stack.data(), batch_width, 0);
  for (const Instruction& instruction : program.instructions[program.expressions[expression]]) {
    std::uint32_t* values = &stack[instruction.slot * batch_width];
    const Operand& operand = instruction.operand;
    if (instruction.code != Instruction::Code::load) {
      apply_to_rows<batch_width>(instruction.code, values, 0);
    } else if (operand.kind == Operand::Kind::literal) {
      std::fill_n(values, batch_width, operand.value);
    } else {
      std::memcpy(values, batch.bits(operand).data(), sizeof(Row<std::uint32_t>));
    }
  }
  Row<float> results;
  std::memcpy(results.data(), stack.data(), sizeof results);
  return results;
}

template <class Batch>
FLINCH_INLINE Floats values_of(const Program& program, const Batch& batch, const Operand& operand) {
  if (operand.kind == Operand::Kind::literal) return std::bit_cast<float>(operand.value);
  if (operand.kind == Operand::Kind::expression)
    return to_wide(run_expression(program, batch.numbers(), operand.value));
  return batch.number(operand);
}

/// The square of this is still a float.
inline constexpr float largest_input = 1e15F;

/// NaN counts as 0.
template <class Batch>
FLINCH_INLINE Floats finite_values_of(const Program& program, const Batch& batch, const Operand& operand,
                                      float bound = largest_input) {
  const Floats values = values_of(program, batch, operand);
  return limited(values, 0, bound) + greater_of(lesser_of(values, Floats{0}), Floats{-bound});
}
