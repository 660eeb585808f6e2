#include <array>

#include "runtime/agent_view.hpp"
#include "runtime/instance.hpp"

namespace flinch::detail {

std::uint32_t AgentView::evaluate(Range instructions, const std::uint32_t* fields, Duration dt) const {
  using Code = Instruction::Code;
  std::array<std::uint32_t, most_stack_height> stack;
  stack[0] = 0;
  for (const Instruction& instruction : program.instructions[instructions]) {
    std::uint32_t* values = &stack[instruction.slot];
    if (instruction.code == Code::load) {
      values[0] = bits(instruction.operand, fields);
    } else if (instruction.code < Code::load) {
      apply_to_rows(instruction.code, values, instruction.code == Code::damp ? seconds_of(dt) : 0);
    } else if (instruction.code == Code::dt) {
      values[0] = std::bit_cast<std::uint32_t>(seconds_of(dt));
    } else {
      if (generator().seeded == 0) fault(agent, Status::unseeded);
      values[0] = generator().between(instruction.code, values[0], values[1]);
    }
  }
  return stack[0];
}

}  // namespace flinch::detail
