#include "runtime/events.hpp"

#include "program/access.hpp"
#include "program/numbers.hpp"

namespace flinch::detail {
namespace {

void report(Executor& executor, Watchers::Write write) {
  const Program& program = executor.program;
  const VariableType type = type_of(program, write.parameter);
  Watchers& watchers = *executor.agent().watchers;
  const Parameter parameter = Access::parameter(program, write.parameter);
  if (type.kind == ParameterType::trigger)
    return notify(executor, watchers, {.kind = Event::Kind::trigger_fired, .parameter = parameter});
  const Bits before = std::exchange(watchers.reported[write.parameter], write.bits);
  if (before == write.bits) return;
  notify(executor, watchers,
         {.kind = Event::Kind::parameter_changed,
          .parameter = parameter,
          .value = to_value(type, write.bits),
          .old_value = to_value(type, before)});
}

void log_differences(Instance& agent) {
  const AgentView view{agent};
  Watchers& watchers = *agent.watchers;
  watchers.overflowed = false;
  for (std::uint32_t index = 0; index < view.program.parameters.count(); ++index) {
    const ParameterRecord& parameter = view.program.parameters[index];
    const Bits bits = view.bits(parameter);
    if (parameter.type != ParameterType::trigger && bits != watchers.reported[index])
      watchers.log_write({index, bits});
  }
}

}  // namespace

void report_logged_writes(Executor& executor) {
  Watchers& watchers = *executor.agent().watchers;
  for (std::size_t left = limits::chain + 2 * watchers.log.size(); left != 0; --left) {
    if (watchers.oldest == watchers.newest && watchers.overflowed) log_differences(executor.agent());
    if (watchers.oldest == watchers.newest) {
      watchers.oldest = watchers.newest = 0;
      return;
    }
    report(executor, watchers.log[watchers.oldest++ & (watchers.log.size() - 1)]);
  }
  // Observers answer each write with another.
  resync_watchers(executor.agent());
  fault(executor.agent(), Status::endless_chain);
}

}  // namespace flinch::detail
