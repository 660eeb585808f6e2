#include <algorithm>
#include <cstddef>

#include "link/linker.hpp"
#include "program/generator.hpp"
#include "program/player.hpp"
#include "program/workspace.hpp"

// The parts of an agent's block and of its workspace that depend on the game's code or on the platform.
namespace flinch::detail {
namespace {

constexpr std::uint32_t default_queue = 16;

std::uint32_t slot_width(const Program& program, const LayerRecord& layer) {
  return static_cast<std::uint32_t>(program.states[layer.root].slot_end - program.states[layer.root].slot);
}

std::uint32_t take_change(Packer& packer, std::uint32_t slots) {
  return packer.take(sizeof(Change) + (2 * std::uint64_t{slots} + 1) * sizeof(Change::Item), alignof(Change));
}

void size_queue(Program& program) {
  bool can_request = !program.handlers.empty();
  for (const Op& op : program.ops) can_request |= op.code.call != nullptr;
  program.has_code = can_request || !program.decisions.empty();
  if (program.queue_capacity == no_index)
    program.queue_capacity = can_request || !program.deferred.empty() ? default_queue : 0;
}

std::uint64_t finish_workspace(Program& program) {
  WorkLayout& work = program.layout.work;
  Packer packer{work.size};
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

void lay_out_agent(Linker& linker) {
  Program& program = linker.program;
  AgentLayout& layout = program.layout;
  size_queue(program);
  Packer packer{layout.reacting + program.reaction_banks.size() * sizeof(ClauseMask)};
  layout.bodies = packer.take<Body>(layout.body_count);
  lay_out_stacks(program, packer);
  layout.plain_size = static_cast<std::uint32_t>(packer.size);
  if (layout.data_size != 0) layout.data_pointer = packer.take<std::byte*>(1);
  layout.data = packer.take(layout.data_size, layout.data_alignment);

  std::size_t alignment = std::max<std::size_t>(alignof(Instance), layout.data_alignment);
  const std::uint64_t workspace = finish_workspace(program);
  if (program.has_coroutines() || workspace > stack_workspace_bytes || layout.work.cleared > cleared_bytes) {
    alignment = std::max(alignment, alignof(std::max_align_t));
    layout.workspace = packer.take(workspace, alignof(std::max_align_t));
  }
  if (program.has_coroutines()) {
    const std::size_t frames = std::min(linker.linkage.bindings.coroutine_bytes, limits::controller_bytes);
    layout.tasks = packer.take(TaskList::bytes_for(frames), alignof(std::max_align_t));
  }
  static_assert(limits::controller_bytes == 64 << 20);
  if (packer.size > limits::controller_bytes) {
    linker.error(
        Place::none,
        "each controller would take more than 64 MB; use a shallower \"stack\" or less per-agent data");
  }
  layout.size = static_cast<std::uint32_t>(packer.size);
  layout.alignment = static_cast<std::uint32_t>(alignment);
}

}  // namespace flinch::detail
