#include "flinch/inputs.hpp"

#include <bit>

#include "program/access.hpp"
#include "runtime/instance.hpp"
#include "runtime/watchers.hpp"

namespace flinch::detail {
namespace {

void add_flag(InputFlags& inputs, const ParameterRecord& flag, int place) {
  const int rotation = (flag.cell.bit - place + 32) % 32;
  FlagRun* run = inputs.other_runs.empty() ? &inputs.first_run : &inputs.other_runs.back();
  if (place != 0 && (run->cell != flag.cell.index || run->rotation != rotation))
    run = &inputs.other_runs.emplace_back();
  run->cell = flag.cell.index;
  run->rotation = rotation;
  (flag.type == ParameterType::trigger ? run->triggers : run->bools) |= flag.cell.mask();
}

/// Of the game's flags, those that would change the agent's.
std::uint32_t changes(const FlagRun& run, const std::uint32_t* cells, std::uint32_t flags) {
  flags = std::rotl(flags, run.rotation);
  return std::rotr(((cells[run.cell] ^ flags) & run.bools) | (~cells[run.cell + 1] & flags & run.triggers),
                   run.rotation);
}

/// The log must have room for them all.
void write_observed(Instance& agent, const InputFlags& inputs, std::uint32_t flags,
                    std::initializer_list<std::uint32_t> numbers) {
  Watchers& watchers = *agent.watchers;
  std::uint32_t changed = changes(inputs.first_run, agent.cells(), flags);
  for (const FlagRun& run : inputs.other_runs) changed |= changes(run, agent.cells(), flags);
  inputs.first_run.write(agent.cells(), flags);
  for (const FlagRun& run : inputs.other_runs) run.write(agent.cells(), flags);
  Watchers::Write* next = watchers.log.data() + watchers.newest;
  for (; changed != 0; changed &= changed - 1) {
    const auto place = static_cast<unsigned>(std::countr_zero(changed));
    *next++ = {index_hint(inputs.members[place]), flags >> place & 1U};
  }
  const ParameterRecord* records = program_of(agent).parameters.data();
  const Parameter* member = inputs.members.data() + inputs.members.size() - numbers.size();
  for (const std::uint32_t bits : numbers) {
    const std::uint32_t index = index_hint(*member++);
    *next = {index, bits};
    next += std::exchange(agent.cells()[records[index].cell.index], bits) != bits ? 1 : 0;
  }
  watchers.newest = static_cast<std::size_t>(next - watchers.log.data());
}

[[gnu::noinline]] Status write_each(Instance& agent, const InputFlags& inputs, std::uint32_t flags,
                                    std::initializer_list<std::uint32_t> numbers) {
  const Program& program = program_of(agent);
  for (const Parameter& member : inputs.members) {
    if (const Found found = find_or_fault(agent, ParameterId{member}); !found) return found.status;
  }
  const std::uint32_t* number = numbers.begin();
  for (const Parameter& member : inputs.members) {
    const std::uint32_t index = Access::find(program, ParameterId{member}).index;
    const ParameterRecord& record = program.parameters[index];
    const std::uint32_t bits = record.is_flag() ? flags & 1U : *number++;
    if (bits != 0 || record.type != ParameterType::trigger) write_parameter(agent, index, bits);
    flags >>= 1U;
  }
  return Status::ok;
}

}  // namespace

InputFlags::InputFlags(const AnyDefinition& owner) : definition(owner) {}

Result<InputFlags> find_inputs(const AnyDefinition& definition, std::span<const ParameterId> flags,
                               std::span<const ParameterId> numbers, std::span<const ParameterType> types,
                               std::span<std::uint32_t> cells) {
  if (flags.size() > 32) return Diagnostic{.message = "one word of inputs holds at most 32 flags"};
  const Program& program = Access::program(definition);
  InputFlags inputs{definition};
  inputs.program = &program;
  Diagnostics errors;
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
    if (is_flag) {
      add_flag(inputs, *record, static_cast<int>(i));
    } else {
      cells[i - flags.size()] = record->cell.index;
    }
  }
  if (!errors.empty()) return errors;
  return inputs;
}

Status write_inputs(Instance& agent, const InputFlags& inputs, std::uint32_t flags,
                    std::initializer_list<std::uint32_t> numbers) {
  if (inputs.program == agent.program && agent.watchers != nullptr &&
      agent.watchers->has_room(inputs.members.size())) {
    write_observed(agent, inputs, flags, numbers);
    return Status::ok;
  }
  return write_each(agent, inputs, flags, numbers);
}

}  // namespace flinch::detail
