#include "runtime/events.hpp"

#include "program/access.hpp"
#include "program/numbers.hpp"
#include "runtime/requests/requests.hpp"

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

void announce_tick(Executor& executor, Event::Kind kind) {
  executor.owner = no_state;
  static constexpr Event began{.kind = Event::Kind::tick_began};
  static constexpr Event ended{.kind = Event::Kind::tick_ended};
  emit(executor, kind == Event::Kind::tick_began ? began : ended);
  run_requests(executor);
}

void announce_trigger(Executor& executor, Event::Kind kind, std::uint32_t trigger) {
  executor.view().set_flag(executor.program.parameters[trigger].cell, false);
  emit(executor, {.kind = kind, .parameter = Access::parameter(executor.program, trigger)});
}

void announce_lapsed_buffers(Executor& executor) {
  const AgentView view = executor.view();
  for (std::uint32_t index = 0; index < view.program.buffers.count(); ++index) {
    const Buffer& buffer = view.program.buffers[index];
    const Cell cell = view.program.parameters[buffer.parameter].cell;
    if (view.flag(cell) && !view.flag(cell.pending()) &&
        view.agent.clock - view.trigger_stamps()[index] > buffer.limit)
      announce_trigger(executor, Event::Kind::trigger_lapsed, buffer.parameter);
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
      announce_trigger(executor, Event::Kind::trigger_used, index);
    } else if (view.flag(trigger.cell) && !trigger.lasts()) {
      announce_trigger(executor, Event::Kind::trigger_lapsed, index);
    }
  }
  return true;
}

void announce_clip_events(Executor& executor) {
  const AgentView view = executor.view();
  for (const PlayerRecord& record : view.program.players) {
    for_each_raised(view.program, view, record, [&](const Raising& raising, std::uint32_t mark) {
      const ClipEvent& event = view.program.clip_events[mark];
      executor.owner = raising.state;
      emit(executor, {.kind = Event::Kind::clip_event,
                      .state = Access::state(view.program, executor.owner),
                      .name = event.name,
                      .clip_event = &event});
    });
  }
}

void announce_reaction(Executor& executor, const ReactionRecord& reaction) {
  const auto index = static_cast<std::uint32_t>(&reaction - executor.program.reactions.data());
  emit(executor, {.kind = Event::Kind::reaction, .reaction = Access::reaction(executor.program, index)});
}

void announce_call(Executor& executor, const Op& op) {
  emit(executor, {.kind = Event::Kind::call, .name = op.name});
}

void announce_firing(Executor& executor, std::uint32_t index) {
  if (TraceSink* sink = executor.sink()) sink->firing(executor, index);
  const Transition& transition = executor.program.transitions[index];
  emit(executor, {.kind = Event::Kind::transition,
                  .state = Access::state(executor.program, transition.source),
                  .transition = transition.declared});
}

void announce_step(Executor& executor, const PlanStep& step) {
  executor.owner = step.state;
  emit(executor,
       {.kind = step.kind == PlanStep::Kind::enter ? Event::Kind::state_entered : Event::Kind::state_exited,
        .state = Access::state(executor.program, step.state)});
}

}  // namespace

constinit const WatcherCode watcher_code{.writes = report_logged_writes,
                                         .tick = announce_tick,
                                         .lapsed_buffers = announce_lapsed_buffers,
                                         .expired_triggers = announce_expired_triggers,
                                         .clip_events = announce_clip_events,
                                         .reaction = announce_reaction,
                                         .call = announce_call,
                                         .firing = announce_firing,
                                         .step = announce_step,
                                         .pay_debt = pay_debt,
                                         .replaced = announce_replaced,
                                         .prune = prune_watchers,
                                         .free = free_watchers};

}  // namespace flinch::detail
