#include <algorithm>
#include <cstddef>

#include "compile/compilation.hpp"
#include "runtime/agent_view.hpp"
#include "runtime/tasks.hpp"
#include "runtime/workspace.hpp"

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

std::uint32_t slot_width(const Tables& tables, const LayerRecord& layer) {
  return static_cast<std::uint32_t>(tables.states[layer.root].slot_end - tables.states[layer.root].slot);
}

/// Only the states that some transition's history could ask about remember a child.
void assign_memories(Tables& tables) {
  std::vector<model::History> asked(tables.states.size(), model::History::none);
  for (const Rule& rule : tables.rules) {
    if (rule.target != no_state) asked[rule.target] = std::max(asked[rule.target], rule.history);
  }
  for (std::size_t index = 0; index < tables.states.size(); ++index) {
    StateRecord& state = tables.states[index];
    if (state.parent != no_state && asked[state.parent] == model::History::deep)
      asked[index] = model::History::deep;
    if (asked[index] != model::History::none && state.initial != no_state) {
      state.memory = static_cast<std::uint16_t>(tables.block.memory_count++);
    }
  }
}

void assign_capacities(Compilation& unit) {
  Tables& tables = unit.tables;
  for (LayerRecord& layer : tables.layers) {
    const auto rules = tables.rules[layer.rules];
    const bool pushes = std::any_of(rules.begin(), rules.end(),
                                    [](const Rule& rule) { return rule.move == model::Move::push; });
    layer.stack_capacity = tables.states[layer.root].model->stack.value_or(pushes ? default_stack : 0);
  }
  const bool has_code =
      std::any_of(tables.ops.begin(), tables.ops.end(), [](const Op& op) { return op.call; }) ||
      !tables.handlers.empty();
  tables.queue_capacity = unit.model.queue.value_or(has_code ? default_queue : 0);
  if (tables.queue_capacity > limits::queue) {
    unit.error(Place::none, "the \"queue\" has room for at most " + std::to_string(limits::queue));
  }
}

std::uint32_t trigger_mentions(const Tables& tables, const Rule& rule) {
  if (rule.condition == no_index || !tables.nodes[rule.condition].uses_trigger) return 0;
  const auto nodes = tables.nodes[Range{rule.condition, tables.nodes[rule.condition].end}];
  return static_cast<std::uint32_t>(std::count_if(
      nodes.begin(), nodes.end(), [](const Node& node) { return node.kind == Node::Kind::trigger; }));
}

std::uint32_t take_change(Packer& packer, std::uint32_t slots) {
  return packer.take(sizeof(Change) + (2 * std::uint64_t{slots} + 1) * sizeof(Change::Action),
                     alignof(Change));
}

std::uint64_t lay_out_workspace(Tables& tables) {
  WorkLayout& work = tables.block.work;
  Packer packer;
  packer.take<RequestQueue>(1);
  work.queue = packer.take<Request>(tables.queue_capacity);

  std::uint32_t widest = 0;
  for (const LayerRecord& layer : tables.layers) widest = std::max(widest, slot_width(tables, layer));
  const std::uint32_t shared_change = take_change(packer, widest);
  for (LayerRecord& layer : tables.layers) {
    layer.change = layer.has_async_changes ? take_change(packer, slot_width(tables, layer)) : shared_change;
  }

  // Twice over: a request's rounds can run while the tick's own choices wait to fire.
  const std::uint64_t uses =
      heaviest_configuration(tables, [&](const Rule& r) { return trigger_mentions(tables, r); });
  work.use_count = static_cast<std::uint32_t>(uses);
  work.uses = packer.take<std::uint32_t>(2 * uses);
  work.chosen = packer.take<Choice>(2 * std::uint64_t{tables.block.slot_count});
  work.candidates = packer.take<Candidate>(heaviest_configuration(tables, [](const Rule&) { return 1U; }));
  work.holds = packer.take<std::uint32_t>(
      heaviest_configuration(tables, [](const Rule& r) { return r.hold ? 1U : 0U; }));
  work.used = packer.take<std::uint32_t>(tables.trigger_words.size());
  work.reacting = packer.take<std::uint32_t>(tables.block.reaction_words);
  work.groups = packer.take<std::uint32_t>(words_for(tables.group_count));
  work.asked = packer.take<std::uint32_t>(words_for(tables.decisions.size()));
  work.answers = packer.take<std::uint32_t>(words_for(tables.decisions.size()));
  work.visited = packer.take<std::uint32_t>(words_for(tables.instant_count));
  work.arrivals =
      packer.take<StateIndex>(tables.instant_count == 0 ? 0 : 2 * std::uint64_t{tables.block.slot_count});
  work.size = static_cast<std::uint32_t>(packer.size);
  return packer.size;
}

void lay_out_plain_data(Tables& tables, Packer& packer) {
  BlockLayout& block = tables.block;
  packer.size = sizeof(Instance) + tables.initial_cells.size() * sizeof(std::uint32_t);
  block.reacting = block.reaction_words <= 1 ? offsetof(Instance, few_reactions)
                                             : packer.take<std::uint32_t>(block.reaction_words);
  block.active = packer.take<StateIndex>(block.slot_count);
  block.leaves = tables.layers.size() <= 1 ? offsetof(Instance, only_leaf)
                                           : packer.take<StateIndex>(tables.layers.size());
  block.previous = packer.take<StateIndex>(tables.layers.size());
  block.memories = packer.take<StateIndex>(block.memory_count);
  const auto stack_entries = [&](const LayerRecord& layer) {
    return std::uint64_t{layer.stack_capacity} * slot_width(tables, layer);
  };
  for (LayerRecord& layer : tables.layers) {
    if (layer.stack_capacity != 0) layer.stack_states = packer.take<StateIndex>(1 + stack_entries(layer));
  }
  block.bodies = packer.take<Body>(block.body_count);
  block.entered = packer.take<std::int64_t>(block.timer_count);
  block.trigger_stamps = packer.take<std::int64_t>(tables.buffered.size());
  block.window_stamps = packer.take<std::int64_t>(tables.windows.size());
  for (LayerRecord& layer : tables.layers) {
    if (layer.stack_capacity != 0) layer.stack_times = packer.take<std::int64_t>(stack_entries(layer));
  }
  block.plain_size = static_cast<std::uint32_t>(packer.size);
}

void place_action_data(Tables& tables, std::uint32_t base) {
  for (Op& op : tables.ops) op.data += base;
  for (ActionRecord& action : tables.actions) action.data += base;
  for (HandlerRecord& handler : tables.handlers) handler.data += base;
}

}  // namespace

void compile_layout(Compilation& unit) {
  Tables& tables = unit.tables;
  BlockLayout& block = tables.block;
  tables.initial_cells.resize(unit.cells.count());
  block.reaction_words = words_for(tables.reactions.size());
  assign_memories(tables);
  assign_capacities(unit);

  Packer packer;
  lay_out_plain_data(tables, packer);
  place_action_data(tables, packer.take(unit.data_size, unit.data_alignment));
  std::size_t alignment = std::max(alignof(Instance), unit.data_alignment);
  const std::uint64_t workspace = lay_out_workspace(tables);
  if (tables.has_coroutines || workspace > stack_workspace_bytes) {
    alignment = std::max(alignment, alignof(std::max_align_t));
    block.workspace = packer.take(workspace, alignof(std::max_align_t));
  }
  if (tables.has_coroutines) {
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
