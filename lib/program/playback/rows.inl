// Playback is written once, over a *batch*: agents whose playheads are in one state. A controller's batch has
// one agent, and a crowd's has enough for vector code. An executor includes these files in its own namespace.
// Its `Batch` has:
//
//   width, size()              how many places a row has, and how many are in use. The rest repeat the last.
//   load(operand, row)         each agent's bits of a number parameter
//   player(place)              each agent's `PlayerView`
//   playhead(place)            its playhead in that state
//   answer(index, places)      sets an answer for those of a `Places`
//   raise(event, places)       hears that they have raised an event

template <class T, class Batch>
using Row = std::array<T, Batch::width>;

/// A bit for each place in a batch.
using Places = std::uint32_t;

template <class Batch, class Test>
FLINCH_INLINE Places places_where(const Batch& batch, const Test& test) {
  static constexpr auto bits = [] {
    Row<Places, Batch> row{};
    for (std::uint32_t place = 0; place < Batch::width; ++place) row[place] = Places{1} << place;
    return row;
  }();
  Places places = 0;
  for (std::uint32_t place = 0; place < Batch::width; ++place)
    places |= bits[place] & (test(place) ? ~Places{0} : 0);
  return places & ~Places{0} >> (32 - batch.size());
}

template <class Batch>
FLINCH_INLINE void load_operand(const Batch& batch, const Operand& operand, Row<std::uint32_t, Batch>& row) {
  operand.kind == Operand::Kind::literal ? row.fill(operand.value) : batch.load(operand, row);
}

template <class Batch>
Row<std::uint32_t, Batch> run_expression(const Program& program, const Batch& batch,
                                         std::uint32_t expression) {
  std::array<Row<std::uint32_t, Batch>, limits::playback_nesting + 2> stack;
  stack[0] = {};
  for (const Instruction& instruction : program.instructions[program.expressions[expression]]) {
    Row<std::uint32_t, Batch>* values = &stack[instruction.slot];
    if (instruction.code == Instruction::Code::load) {
      load_operand(batch, instruction.operand, values[0]);
      continue;
    }
    with_code(instruction.code, [&](auto code) {
      for (std::size_t place = 0; place < Batch::width; ++place) {
        values[0][place] = apply<code.value>(values[0][place], arity_of(code) > 1 ? values[1][place] : 0,
                                             arity_of(code) > 2 ? values[2][place] : 0, 0);
      }
    });
  }
  return stack[0];
}

template <class Batch>
FLINCH_INLINE Row<float, Batch> values_of(const Program& program, const Batch& batch,
                                          const Operand& operand) {
  Row<std::uint32_t, Batch> bits;
  if (operand.kind == Operand::Kind::expression) {
    bits = run_expression(program, batch, operand.value);
  } else {
    load_operand(batch, operand, bits);
  }
  return std::bit_cast<Row<float, Batch>>(bits);
}

/// The square of this is still a float.
inline constexpr float largest_input = 1e15F;

template <class Batch>
FLINCH_INLINE Row<float, Batch> finite_values_of(const Program& program, const Batch& batch,
                                                 const Operand& operand, float bound = largest_input) {
  Row<float, Batch> values = values_of(program, batch, operand);
  for (float& value : values) value = tamed(value, bound);
  return values;
}

/// The batch of one agent, whose view has `number(operand)` and the like.
template <class Agent>
struct LoneBatch {
  static constexpr std::size_t width = 1;

  static std::size_t size() { return 1; }
  void load(const Operand& operand, std::array<std::uint32_t, 1>& row) const {
    row[0] = agent.number(operand);
  }
  [[nodiscard]] const PlayerView& player(std::size_t /*place*/) const { return its_player; }
  [[nodiscard]] Playhead& playhead(std::size_t /*place*/) const { return its_player.playhead(rank); }
  void answer(std::uint32_t index, Places places) const { agent.add_answer(index, places != 0); }
  static void raise(std::uint32_t /*event*/, Places /*places*/) {}

  const Agent& agent;
  PlayerView its_player;
  std::size_t rank = 0;
};
