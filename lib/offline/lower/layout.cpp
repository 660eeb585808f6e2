#include <algorithm>
#include <cstddef>

#include "offline/lower/compilation.hpp"
#include "program/workspace.hpp"
#include "runtime/agent_view.hpp"
#include "runtime/coroutines/tasks.hpp"

namespace flinch::detail {
namespace {

constexpr std::uint32_t default_stack = 8;
constexpr std::uint32_t default_queue = 16;

/// Hands out offsets. They are meaningless once `size` has passed the limit, which the caller checks.
struct Packer {
  std::uint32_t take(std::uint64_t bytes, std::uint64_t alignment) {
    const std::uint64_t offset = (size + alignment - 1) / alignment * alignment;
    size = offset + bytes;
    return static_cast<std::uint32_t>(offset);
  }
  template <class T>
  std::uint32_t take(std::uint64_t count) {
    return take(count * sizeof(T), alignof(T));
  }

  std::uint64_t size = 0;
};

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
      state.memory = static_cast<std::uint16_t>(program.block.memory_count++);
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
  const bool has_code =
      std::any_of(program.ops.begin(), program.ops.end(), [](const Op& op) { return op.call; }) ||
      !program.handlers.empty();
  program.queue_capacity = unit.model.queue.value_or(has_code ? default_queue : 0);
  if (program.queue_capacity > limits::queue) {
    unit.error(Place::none, "the \"queue\" has room for at most " + std::to_string(limits::queue));
  }
}

std::uint32_t trigger_mentions(const Program& program, const Transition& transition) {
  if (transition.condition == no_index || !program.nodes[transition.condition].uses_trigger) return 0;
  const auto nodes = program.nodes[Range{transition.condition, program.nodes[transition.condition].end}];
  return static_cast<std::uint32_t>(std::count_if(
      nodes.begin(), nodes.end(), [](const Node& node) { return node.kind == Node::Kind::trigger; }));
}

std::uint32_t take_change(Packer& packer, std::uint32_t slots) {
  return packer.take(sizeof(Change) + (2 * std::uint64_t{slots} + 1) * sizeof(Change::Action),
                     alignof(Change));
}

std::uint64_t lay_out_workspace(Program& program) {
  WorkLayout& work = program.block.work;
  Packer packer;
  packer.take<RequestQueue>(1);
  work.queue = packer.take<Request>(program.queue_capacity);

  std::uint32_t widest = 0;
  for (const LayerRecord& layer : program.layers) widest = std::max(widest, slot_width(program, layer));
  const std::uint32_t shared_change = take_change(packer, widest);
  for (LayerRecord& layer : program.layers) {
    layer.change = layer.has_async_changes ? take_change(packer, slot_width(program, layer)) : shared_change;
  }

  // Twice over: a request's rounds can run while the tick's own choices wait to fire.
  const std::uint64_t uses =
      heaviest_configuration(program, [&](const Transition& r) { return trigger_mentions(program, r); });
  work.use_count = static_cast<std::uint32_t>(uses);
  work.uses = packer.take<std::uint32_t>(2 * uses);
  work.chosen = packer.take<Choice>(2 * std::uint64_t{program.block.slot_count});
  work.candidates =
      packer.take<Candidate>(heaviest_configuration(program, [](const Transition&) { return 1U; }));
  work.holds = packer.take<std::uint32_t>(
      heaviest_configuration(program, [](const Transition& r) { return r.hold ? 1U : 0U; }));
  work.used = packer.take<std::uint32_t>(program.trigger_words.size());
  work.reacting = packer.take<std::uint32_t>(program.block.reaction_words);
  work.groups = packer.take<std::uint32_t>(words_for(program.group_count));
  work.asked = packer.take<std::uint32_t>(words_for(program.decisions.size()));
  work.answers = packer.take<std::uint32_t>(words_for(program.decisions.size()));
  work.visited = packer.take<std::uint32_t>(words_for(program.instant_count));
  work.arrivals =
      packer.take<StateIndex>(program.instant_count == 0 ? 0 : 2 * std::uint64_t{program.block.slot_count});
  work.size = static_cast<std::uint32_t>(packer.size);
  return packer.size;
}

void lay_out_plain_data(Program& program, Packer& packer) {
  BlockLayout& block = program.block;
  packer.size = sizeof(Instance) + program.initial_cells.size() * sizeof(std::uint32_t);
  block.reacting = block.reaction_words <= 1 ? offsetof(Instance, few_reactions)
                                             : packer.take<std::uint32_t>(block.reaction_words);
  block.active = packer.take<StateIndex>(block.slot_count);
  block.leaves = program.layers.size() <= 1 ? offsetof(Instance, only_leaf)
                                            : packer.take<StateIndex>(program.layers.size());
  block.previous = packer.take<StateIndex>(program.layers.size());
  block.memories = packer.take<StateIndex>(block.memory_count);
  const auto stack_entries = [&](const LayerRecord& layer) {
    return std::uint64_t{layer.stack_capacity} * slot_width(program, layer);
  };
  for (LayerRecord& layer : program.layers) {
    if (layer.stack_capacity != 0) layer.stack_states = packer.take<StateIndex>(1 + stack_entries(layer));
  }
  block.bodies = packer.take<Body>(block.body_count);
  block.entered = packer.take<std::int64_t>(block.timer_count);
  block.trigger_stamps = packer.take<std::int64_t>(program.buffered.size());
  block.window_stamps = packer.take<std::int64_t>(program.windows.size());
  for (LayerRecord& layer : program.layers) {
    if (layer.stack_capacity != 0) layer.stack_times = packer.take<std::int64_t>(stack_entries(layer));
  }
  block.plain_size = static_cast<std::uint32_t>(packer.size);
}

void place_action_data(Program& program, std::uint32_t base) {
  for (Op& op : program.ops) op.data += base;
  for (ActionRecord& action : program.actions) action.data += base;
  for (HandlerRecord& handler : program.handlers) handler.data += base;
}

}  // namespace

void compile_layout(Compilation& unit) {
  Program& program = unit.program;
  BlockLayout& block = program.block;
  program.initial_cells.resize(unit.cells.count());
  block.reaction_words = words_for(program.reactions.size());
  assign_memories(program);
  assign_capacities(unit);

  Packer packer;
  lay_out_plain_data(program, packer);
  place_action_data(program, packer.take(unit.data_size, unit.data_alignment));
  std::size_t alignment = std::max(alignof(Instance), unit.data_alignment);
  const std::uint64_t workspace = lay_out_workspace(program);
  if (program.has_coroutines || workspace > stack_workspace_bytes) {
    alignment = std::max(alignment, alignof(std::max_align_t));
    block.workspace = packer.take(workspace, alignof(std::max_align_t));
  }
  if (program.has_coroutines) {
    const std::size_t frames = std::min(unit.linkage.bindings.coroutine_bytes, limits::controller_bytes);
    block.tasks = packer.take(TaskList::bytes_for(frames), alignof(std::max_align_t));
  }
  if (packer.size > limits::controller_bytes) {
    unit.error(Place::none, "each controller would take more than " +
                                std::to_string(limits::controller_bytes >> 20U) +
                                " MB; use a shallower \"stack\" or less per-agent data");
  }
  block.size = static_cast<std::uint32_t>(packer.size);
  block.alignment = static_cast<std::uint32_t>(alignment);
}

}  // namespace flinch::detail
