#include "runtime/coroutines/tasks.hpp"

// First fit over the storage behind an agent's task list. An agent has few frames at a time.
namespace flinch::detail {
namespace {

struct alignas(std::max_align_t) Chunk {
  /// In chunks, this head included. 0 marks the end.
  std::uint32_t length = 0;
  bool taken = false;
};

Chunk* first_chunk(Instance& agent) { return reinterpret_cast<Chunk*>(&tasks_of(agent) + 1); }

}  // namespace

void reset_tasks(Instance& agent) {
  const AgentLayout& block = program_of(agent).layout;
  ::new (agent.at<std::byte>(block.tasks)) TaskList;
  const auto length =
      static_cast<std::uint32_t>((block.size - block.tasks - sizeof(TaskList)) / sizeof(Chunk) - 1);
  ::new (first_chunk(agent)) Chunk{length};
  ::new (first_chunk(agent) + length) Chunk{0, true};
}

void* allocate_frame(Instance& agent, std::size_t size) noexcept {
  const std::size_t length = 1 + (size + sizeof(Chunk) - 1) / sizeof(Chunk);
  for (Chunk* chunk = program_of(agent).has_coroutines() ? first_chunk(agent) : nullptr;
       chunk != nullptr && chunk->length != 0; chunk += chunk->length) {
    if (chunk->taken) continue;
    while (!chunk[chunk->length].taken) chunk->length += chunk[chunk->length].length;
    if (chunk->length < length) continue;
    if (chunk->length > length)
      ::new (chunk + length) Chunk{static_cast<std::uint32_t>(chunk->length - length)};
    *chunk = {static_cast<std::uint32_t>(length), true};
    return chunk + 1;
  }
  fault(agent, Status::out_of_frames, Concern::state(agent.call != nullptr ? agent.call->owner : no_state));
  return nullptr;
}

void free_frame(void* frame) noexcept { (static_cast<Chunk*>(frame) - 1)->taken = false; }

}  // namespace flinch::detail
