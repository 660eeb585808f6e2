#include "runtime/tick/triggers.hpp"

#include "runtime/events.hpp"

#include "program/access.hpp"

namespace flinch::detail {
namespace {

void announce(Executor& executor, Event::Kind kind, std::uint32_t trigger) {
  executor.view().set_flag(executor.program.parameters[trigger].cell, false);
  emit(executor, {.kind = kind, .parameter = Access::parameter(executor.program, trigger)});
}

}  // namespace

void announce_lapsed_buffers(Executor& executor) {
  const AgentView view = executor.view();
  for (std::uint32_t index = 0; index < view.program.buffers.count(); ++index) {
    const Buffer& buffer = view.program.buffers[index];
    const Cell cell = view.program.parameters[buffer.parameter].cell;
    if (view.flag(cell) && !view.flag(cell.pending()) &&
        view.agent.clock - view.trigger_stamps()[index] > buffer.limit)
      announce(executor, Event::Kind::trigger_lapsed, buffer.parameter);
  }
}

bool announce_expired_triggers(Executor& executor) {
  const AgentView view = executor.view();
  const Program& program = view.program;
  const std::uint32_t* used = executor.used_triggers();
  const auto expires = [&](const TriggerWord& word) {
    return (*used++ | (view.agent.cells()[word.cell] & word.fleeting)) != 0;
  };
  bool any = false;
  for (const TriggerWord& word : program.trigger_words) any |= expires(word);
  if (!any) return false;
  for (const std::uint32_t index : program.triggers) {
    const ParameterRecord& trigger = program.parameters[index];
    if ((executor.used_triggers()[trigger.trigger_word] & trigger.cell.mask()) != 0) {
      announce(executor, Event::Kind::trigger_used, index);
    } else if (view.flag(trigger.cell) && !trigger.lasts()) {
      announce(executor, Event::Kind::trigger_lapsed, index);
    }
  }
  return true;
}

}  // namespace flinch::detail
