#include "flinch/inputs.hpp"

#include "program/access.hpp"
#include "runtime/instance.hpp"

namespace flinch::detail {

Result<InputFlags> find_inputs(const AnyDefinition& definition, std::span<const ParameterId> flags,
                               std::span<const ParameterId> numbers, std::span<const ParameterType> types,
                               std::span<std::uint32_t> cells) {
  if (flags.size() > 32) return Diagnostic{.message = "one word of inputs holds at most 32 flags"};
  const Program& program = Access::program(definition);
  InputFlags inputs{definition};
  Diagnostics errors;
  bool consecutive = !flags.empty();
  for (std::size_t i = 0; i < flags.size() + numbers.size(); ++i) {
    const bool is_flag = i < flags.size();
    const ParameterId& id = is_flag ? flags[i] : numbers[i - flags.size()];
    const Found found = Access::find(program, id);
    const ParameterRecord* record = found ? &program.parameters[found.index] : nullptr;
    if (record == nullptr || (is_flag ? !record->is_flag() : record->type != types[i - flags.size()])) {
      errors.push_back(not_found(program, id, found ? Status::wrong_type : found.status));
      continue;
    }
    inputs.members.push_back(Access::parameter(program, found.index));
    if (!is_flag) {
      cells[i - flags.size()] = record->cell.index;
      continue;
    }
    if (i == 0) {
      inputs.cell = record->cell.index;
      inputs.shift = record->cell.bit;
    }
    consecutive = consecutive && record->cell.index == inputs.cell && record->cell.bit == inputs.shift + i;
    (record->type == ParameterType::trigger ? inputs.triggers : inputs.bools) |= record->cell.mask();
  }
  if (!errors.empty()) return errors;
  if (consecutive) inputs.program = &program;
  return inputs;
}

Status write_inputs(Instance& agent, const InputFlags& inputs, std::uint32_t flags,
                    std::initializer_list<std::uint32_t> numbers) {
  const Program& program = program_of(agent);
  for (const Parameter& member : inputs.members) {
    if (const Found found = Access::find(program, ParameterId{member}); !found)
      return fault(agent, found.status);
  }
  const std::uint32_t* number = numbers.begin();
  for (const Parameter& member : inputs.members) {
    const std::uint32_t index = Access::find(program, ParameterId{member}).index;
    const ParameterRecord& record = program.parameters[index];
    const std::uint32_t bits = record.is_flag() ? flags & 1U : *number++;
    if (bits != 0 || record.type != ParameterType::trigger) store(agent, index, bits);
    flags >>= 1U;
  }
  return Status::ok;
}

}  // namespace flinch::detail
