// Expressions, for the 64 lanes of one word at a time.

template <Instruction::Code Code>
void apply_to_word(WordValues* values, float seconds) {
  std::uint32_t* HWY_RESTRICT first = values[0].lanes;
  const std::uint32_t* HWY_RESTRICT second = values[1].lanes;
  const std::uint32_t* HWY_RESTRICT third = values[2].lanes;
  for (std::size_t lane = 0; lane < 64; ++lane)
    first[lane] = apply<Code>(first[lane], second[lane], third[lane], seconds);
}

FLINCH_INLINE void load_word(const BlockRun& run, const Operand& operand, std::size_t word,
                             WordValues& values) {
  if (operand.kind == Operand::Kind::number) {
    const auto* cells = run.block.at<std::uint32_t>(run.layout.column_of(operand)) + 64 * word;
    for (std::size_t lane = 0; lane < 64; lane += vector_cells)
      hn::Store(hn::Load(CellTag{}, cells + lane), CellTag{}, values.lanes + lane);
  } else {
    for (std::size_t lane = 0; lane < 64; lane += vector_cells)
      hn::Store(hn::Set(CellTag{}, operand.value), CellTag{}, values.lanes + lane);
  }
}

/// The generator of an agent that is drawing from it.
Generator& generator_of(const BlockRun& run, Lane lane) {
  Generator& generator = run.worker.view(lane).generator();
  if (generator.seeded == 0) run.worker.report(lane, Status::unseeded);
  return generator;
}

/// A number's values, which last until the next call. Only the lanes of `who` draw on chance.
const WordValues& evaluate(const BlockRun& run, const Operand& operand, std::size_t word, std::uint64_t who) {
  using Code = Instruction::Code;
  WordValues* const stack = run.scratch.stack.data();
  if (operand.kind != Operand::Kind::expression) {
    load_word(run, operand, word, stack[0]);
    return stack[0];
  }
  const float seconds = seconds_of(run.worker.elapsed());
  for (const Instruction& instruction : run.program.instructions[run.program.expressions[operand.value]]) {
    WordValues* values = stack + instruction.slot;
    if (instruction.code < Code::load) {
      with_code(instruction.code, [&](auto code) HWY_ATTR { apply_to_word<code.value>(values, seconds); });
    } else if (instruction.code == Code::load) {
      load_word(run, instruction.operand, word, *values);
    } else if (instruction.code == Code::dt) {
      load_word(run, {.value = std::bit_cast<std::uint32_t>(seconds)}, word, *values);
    } else {
      for (std::uint64_t rest = who; rest != 0; rest &= rest - 1) {
        const auto lane = static_cast<Lane>(std::countr_zero(rest));
        values[0].lanes[lane] = generator_of(run, static_cast<Lane>(64 * word) + lane)
                                    .between(instruction.code, values[0].lanes[lane], values[1].lanes[lane]);
      }
    }
  }
  return stack[0];
}

/// Works out a comparison's plane.
HWY_NOINLINE void refresh(const BlockRun& run, const Comparison& comparison) {
  const auto column_of = [&](const Operand& operand, std::size_t side) HWY_ATTR -> const std::uint32_t* {
    if (operand.kind == Operand::Kind::literal) return nullptr;
    if (operand.kind == Operand::Kind::number)
      return run.block.at<std::uint32_t>(run.layout.column_of(operand));
    std::uint32_t* column = run.scratch.sides[side].lanes;
    for (std::size_t word = 0; word < plane_words; ++word)
      std::memcpy(column + 64 * word, &evaluate(run, operand, word, 0), sizeof(WordValues));
    return column;
  };
  compare_columns(comparison, column_of(comparison.left, 0), column_of(comparison.right, 1), run.block);
}

void write_column(const BlockRun& run, Offset column, const Operand& value, const LaneSet& who) {
  run.block.preserve(run.layout, run.frame.shared.epoch, column, column_bytes);
  std::uint32_t words = 0;
  for (std::size_t word = 0; word < plane_words; ++word) words |= (who.words[word] != 0 ? 1U : 0U) << word;
  for (; words != 0; words &= words - 1) {
    const auto word = static_cast<std::size_t>(std::countr_zero(words));
    const WordValues& values = evaluate(run, value, word, who.words[word]);
    std::uint32_t* cells = run.block.at<std::uint32_t>(column) + 64 * word;
    for (std::size_t lane = 0; lane < 64; lane += vector_cells) {
      hn::Store(hn::IfThenElse(mask_of(CellTag{}, who.words[word] >> lane),
                               hn::Load(CellTag{}, values.lanes + lane), hn::Load(CellTag{}, cells + lane)),
                CellTag{}, cells + lane);
    }
  }
}

void write_number(const BlockRun& run, const Op& op, const LaneSet& who) {
  const ParameterPlanes& number = run.layout.parameters[op.parameter];
  write_column(run, number.value, op.value, who);
  if (run.program.parameters[op.parameter].type == ParameterType::id)
    write_column(run, number.value + column_bytes, op.value.upper_half(), who);
  run.block.mark_stale(run.layout, number);
}
