#include "runtime/tick/sample.hpp"

#include <algorithm>

#include "program/access.hpp"
#include "program/numbers.hpp"
#include "runtime/tick/evaluate.hpp"

namespace flinch::detail {
namespace {

std::uint32_t* used_words(Engine& engine) {
  return engine.work<std::uint32_t>(engine.program().block.work.used);
}

void announce(Engine& engine, Event::Kind kind, std::uint32_t trigger) {
  if (engine.watched())
    emit(engine, {.kind = kind, .parameter = Access::parameter(engine.program(), trigger)});
}

void sample_window(Engine& engine, std::uint32_t index) {
  const AgentView view = engine.view();
  const Window& window = view.program.windows[index];
  if (window.source != no_state && !view.is_active(window.source)) return;
  const std::int64_t now = view.agent.clock;
  const auto limit = limit_of(view.agent, window.interval);
  const bool truth = evaluate(engine, window.condition);
  std::int64_t& stamp = view.window_stamps()[index];
  if (window.held) {
    if (!truth || stamp == never) stamp = truth ? now : never;
    view.set_flag(window.answer, truth && limit && at_least(now - stamp, *limit));
  } else {
    if (truth) stamp = now;
    if (window.until != no_index && evaluate(engine, window.until)) stamp = never;
    view.set_flag(window.answer, stamp != never && limit && at_most(now - stamp, *limit));
  }
}

void sample_triggers(Engine& engine) {
  const AgentView view = engine.view();
  const Program& program = view.program;
  for (const std::uint32_t index : program.buffered) {
    const ParameterRecord& trigger = program.parameters[index];
    if (!view.flag(trigger.cell) || view.flag(AgentView::pending(trigger.cell))) continue;
    if (view.agent.clock - view.trigger_stamps()[trigger.stamp] <= trigger.buffer) continue;
    view.set_flag(trigger.cell, false);
    announce(engine, Event::Kind::trigger_lapsed, index);
  }
  for (const std::uint32_t index : program.buffered) {
    const ParameterRecord& trigger = program.parameters[index];
    if (view.flag(AgentView::pending(trigger.cell))) view.trigger_stamps()[trigger.stamp] = view.agent.clock;
  }
  std::uint32_t* cells = view.agent.cells();
  for (const TriggerWord& word : program.trigger_words)
    cells[word.cell] |= std::exchange(cells[word.cell + 1], 0U);
  engine.sampled = true;
}

void sample_windows(Engine& engine) {
  const AgentView view = engine.view();
  const Program& program = view.program;
  for (const std::uint32_t window : program.global_windows) {
    engine.owner = program.windows[window].source;
    sample_window(engine, window);
  }
  if (!program.has_state_windows) return;
  for (const LayerRecord& layer : program.layers) {
    view.for_each_active(layer.root, [&](StateIndex state) {
      engine.owner = state;
      for (const std::uint32_t window : program.lists[program.states[state].sampled_helds])
        sample_window(engine, window);
    });
  }
}

}  // namespace

void sample(Engine& engine) {
  sample_triggers(engine);
  begin_round(engine);
  sample_windows(engine);
}

void mark_used(Engine& engine, std::uint32_t trigger) {
  const ParameterRecord& record = engine.program().parameters[trigger];
  used_words(engine)[record.trigger_word] |= record.cell.mask();
}

void expire_triggers(Engine& engine) {
  const AgentView view = engine.view();
  const Program& program = view.program;
  const std::uint32_t* used = used_words(engine);
  if (engine.watched()) {
    for (const std::uint32_t index : program.triggers) {
      const ParameterRecord& trigger = program.parameters[index];
      const std::uint32_t mask = trigger.cell.mask();
      const bool was_used = (used[trigger.trigger_word] & mask) != 0;
      const bool lapses =
          view.flag(trigger.cell) && (program.trigger_words[trigger.trigger_word].fleeting & mask) != 0;
      if (!was_used && !lapses) continue;
      view.set_flag(trigger.cell, false);
      announce(engine, was_used ? Event::Kind::trigger_used : Event::Kind::trigger_lapsed, index);
    }
  }
  for (const TriggerWord& word : program.trigger_words)
    view.agent.cells()[word.cell] &= ~(word.fleeting | *used++);
  engine.sampled = false;
}

}  // namespace flinch::detail
