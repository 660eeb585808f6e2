#include <algorithm>
#include <cstddef>

#include "offline/lower/compilation.hpp"
#include "program/generator.hpp"
#include "program/player.hpp"
#include "program/tree.hpp"
#include "program/workspace.hpp"

namespace flinch::detail {
namespace {

constexpr std::uint32_t default_stack = 8;
constexpr std::uint32_t default_queue = 16;

std::uint32_t slot_width(const Program& program, const LayerRecord& layer) {
  return static_cast<std::uint32_t>(program.states[layer.root].slot_end - program.states[layer.root].slot);
}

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
    layer.stack_capacity = program.states[layer.root].model->stack.value_or(pushes ? default_stack : 0);
  }
  const bool can_request =
      std::any_of(program.ops.begin(), program.ops.end(), [](const Op& op) { return op.code.call; }) ||
      !program.handlers.empty();
  program.has_code = can_request || !program.decisions.empty();
  program.queue_capacity =
      unit.model.queue.value_or(can_request || !unit.deferrers.empty() ? default_queue : 0);
  if (program.queue_capacity > limits::queue) {
    unit.error(Place::none, "the \"queue\" has room for at most " + std::to_string(limits::queue));
  }
}

std::uint32_t take_change(Packer& packer, std::uint32_t slots) {
  return packer.take(sizeof(Change) + (2 * std::uint64_t{slots} + 1) * sizeof(Change::Item), alignof(Change));
}

std::uint64_t lay_out_workspace(Program& program) {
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

  std::uint32_t widest = 0;
  for (const LayerRecord& layer : program.layers) widest = std::max(widest, slot_width(program, layer));
  const std::uint32_t shared_change = take_change(packer, widest);
  for (LayerRecord& layer : program.layers) {
    layer.change = layer.has_async_changes ? take_change(packer, slot_width(program, layer)) : shared_change;
  }
  work.queue = packer.take<RequestQueue>(1);
  work.requests = packer.take<Request>(program.queue_capacity);
  work.size = static_cast<std::uint32_t>(packer.size);
  return packer.size;
}

void lay_out_stacks(Program& program, Packer& packer) {
  AgentLayout& layout = program.layout;
  layout.players = packer.take<std::int64_t>(0);
  for (PlayerRecord& player : program.players)
    player.offset = packer.take(PlayerView::bytes(player, layer_of(program, player.root).stack_capacity),
                                alignof(Playhead)) -
                    layout.players;
  layout.stacks = packer.take<std::int64_t>(0);
  if (program.has_chance) layout.generator = packer.take<Generator>(1) - layout.stacks;
  for (const MessageRecord& message : program.messages) {
    if (!message.deferrers.empty()) layout.waiting_words = std::max(layout.waiting_words, 2 + message.words);
  }
  if (layout.waiting_words != 0) {
    layout.waiting =
        packer.take<std::uint32_t>(1 + std::uint64_t{layout.waiting_words} * program.queue_capacity) -
        layout.stacks;
    // In a crowd the next agent's generator follows.
    packer.take<std::int64_t>(0);
  }
  for (LayerRecord& layer : program.layers) {
    if (layer.stack_capacity == 0) continue;
    const std::uint64_t entries = std::uint64_t{layer.stack_capacity} * slot_width(program, layer);
    layer.stack_states = packer.take<StateIndex>(1 + entries) - program.layout.stacks;
    layer.stack_times = packer.take<std::int64_t>(entries) - program.layout.stacks;
  }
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
  layout.bodies = packer.take<Body>(layout.body_count);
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

void lay_out_the_rest(Compilation& unit) {
  Program& program = unit.program;
  AgentLayout& layout = program.layout;
  Packer packer{layout.reacting + program.reaction_banks.size() * sizeof(ClauseMask)};
  lay_out_stacks(program, packer);
  layout.plain_size = static_cast<std::uint32_t>(packer.size);
  if (unit.data_size != 0) layout.data_pointer = packer.take<std::byte*>(1);
  layout.data_alignment = static_cast<std::uint32_t>(unit.data_alignment);
  layout.data = packer.take(unit.data_size, unit.data_alignment);
  layout.data_size = packer.take(0, unit.data_alignment) - layout.data;

  std::size_t alignment = std::max(alignof(Instance), unit.data_alignment);
  const std::uint64_t workspace = lay_out_workspace(program);
  if (program.has_coroutines || workspace > stack_workspace_bytes || layout.work.cleared > cleared_bytes) {
    alignment = std::max(alignment, alignof(std::max_align_t));
    layout.workspace = packer.take(workspace, alignof(std::max_align_t));
  }
  if (program.has_coroutines) {
    const std::size_t frames = std::min(unit.linkage.bindings.coroutine_bytes, limits::controller_bytes);
    layout.tasks = packer.take(TaskList::bytes_for(frames), alignof(std::max_align_t));
  }
  if (unit.cells.count() > UINT16_MAX)
    unit.error(Place::none, "there are too many ids, and uses of in, held and within, together");
  if (packer.size > limits::controller_bytes) {
    unit.error(Place::none, "each controller would take more than " +
                                std::to_string(limits::controller_bytes >> 20U) +
                                " MB; use a shallower \"stack\" or less per-agent data");
  }
  layout.size = static_cast<std::uint32_t>(packer.size);
  layout.alignment = static_cast<std::uint32_t>(alignment);
}

}  // namespace flinch::detail
