#include <algorithm>
#include <cstddef>

#include "offline/lower/compilation.hpp"
#include "program/tree.hpp"
#include "program/workspace.hpp"

// The parts of an agent's block and of its workspace that the model alone decides. link/layout.cpp goes on.
namespace flinch::detail {
namespace {

constexpr std::uint32_t default_stack = 8;

/// Only the states that some transition's history could ask about remember a child.
void assign_memories(Program& program) {
  std::vector<model::History> asked(program.states.size(), model::History::none);
  for (const Transition& transition : program.transitions) {
    if (transition.target != no_state)
      asked[transition.target] = std::max(asked[transition.target], transition.history);
  }
  for (std::size_t index = 0; index < program.states.size(); ++index) {
    StateRecord& state = program.states[index];
    if (state.parent != no_state && asked[state.parent] == model::History::deep)
      asked[index] = model::History::deep;
    if (asked[index] != model::History::none && state.initial != no_state) {
      state.memory = static_cast<std::uint16_t>(program.layout.memory_count++);
    }
  }
}

void assign_capacities(Compilation& unit) {
  Program& program = unit.program;
  for (LayerRecord& layer : program.layers) {
    const auto transitions = program.transitions[layer.transitions];
    const bool pushes = std::any_of(transitions.begin(), transitions.end(), [](const Transition& transition) {
      return transition.move == model::Move::push;
    });
    layer.stack_capacity = program.written(layer.root).stack.value_or(pushes ? default_stack : 0);
  }
  program.queue_capacity = unit.model.queue.value_or(no_index);
  if (unit.model.queue > limits::queue) {
    unit.error(Place::none, "the \"queue\" has room for at most " + std::to_string(limits::queue));
  }
}

void begin_workspace(Program& program) {
  WorkLayout& work = program.layout.work;
  const std::uint64_t tracks = program.layout.track_count;
  Packer packer;
  packer.take<std::uint32_t>(program.trigger_words.size());
  work.asked = packer.take<std::uint32_t>(words_for(program.decisions.size()));
  work.answers = packer.take<std::uint32_t>(words_for(program.decisions.size()));
  work.cleared = packer.take(0, cleared_bytes);
  work.reacting = packer.take<ClauseMask>(program.reaction_banks.size());
  for (std::uint32_t index = 0; index < program.reaction_banks.count(); ++index) {
    program.reaction_banks[index].reacting =
        program.layout.reacting + index * std::uint32_t{sizeof(ClauseMask)};
  }
  work.groups = packer.take<bool>(program.group_count);

  const std::uint64_t tried = heaviest_configuration(program, [](const Transition&) { return 1U; });
  work.ranked = packer.take<std::uint32_t>(tried);
  work.holds = packer.take<Hold>(
      heaviest_configuration(program, [](const Transition& t) { return t.hold ? 1U : 0U; }));
  work.claims = packer.take<bool>(tracks);
  // Twice over: a request's rounds can run while the tick's own choices wait to fire.
  const std::uint64_t uses =
      heaviest_configuration(program, [&](const Transition& t) { return program.guards[t.guard].uses; });
  work.use_count = static_cast<std::uint32_t>(uses);
  work.uses = packer.take<std::uint32_t>(2 * uses);
  const std::uint64_t choices =
      tracks + heaviest_configuration(program, [](const Transition& t) { return t.stays() ? 1U : 0U; });
  work.choice_count = static_cast<std::uint32_t>(choices);
  work.chosen = packer.take<Choice>(2 * choices);
  work.offers = packer.take<bool>(program.most_options);
  work.weights = packer.take<float>(program.most_options);
  work.visited = packer.take<std::uint32_t>(words_for(program.instant_count));
  work.arrivals =
      packer.take<StateIndex>(program.instant_count == 0 ? 0 : 2 * std::uint64_t{program.layout.slot_count});
  work.size = static_cast<std::uint32_t>(std::min<std::uint64_t>(packer.size, UINT32_MAX));
}

}  // namespace

void lay_out_stamps(Compilation& unit) {
  Program& program = unit.program;
  AgentLayout& layout = program.layout;
  program.initial_cells.resize(unit.cells.count());
  assign_memories(program);
  assign_capacities(unit);

  Packer packer{sizeof(Instance) + program.initial_cells.size() * sizeof(std::uint32_t)};
  layout.tips = packer.take<StateIndex>(layout.track_count);
  layout.previous = packer.take<StateIndex>(program.layers.size());
  layout.memories = packer.take<StateIndex>(layout.memory_count);
  layout.entered = packer.take<std::int64_t>(layout.timer_count);
  layout.trigger_stamps = packer.take<std::int64_t>(program.buffers.size());
  for (Buffer& buffer : program.buffers) {
    const ParameterRecord& trigger = program.parameters[buffer.parameter];
    buffer.stamp = layout.trigger_stamps + trigger.stamp * std::uint32_t{sizeof(std::int64_t)};
    std::span<const Buffer>& of_word = program.trigger_words[trigger.trigger_word].buffers;
    of_word = {&buffer - of_word.size(), of_word.size() + 1};
  }
  layout.window_stamps = packer.take<std::int64_t>(program.windows.size());
  layout.reacting = packer.take<ClauseMask>(0);
}

void lay_out_workspace(Compilation& unit) {
  begin_workspace(unit.program);
  if (unit.cells.count() > UINT16_MAX)
    unit.error(Place::none, "there are too many ids, and uses of in, held and within, together");
}

}  // namespace flinch::detail
