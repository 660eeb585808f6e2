#include "runtime/instance.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>

#include "flinch/controller.hpp"
#include "program/access.hpp"
#include "runtime/coroutines/tasks.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/change.hpp"

namespace flinch {
namespace detail {
namespace {

/// Frees the block and the first `constructed` actions' data, unless it is released.
struct BlockOwner {
  BlockOwner(const BlockOwner&) = delete;
  BlockOwner& operator=(const BlockOwner&) = delete;
  BlockOwner(Instance* block, std::size_t actions) : agent(block), constructed(actions) {}
  ~BlockOwner() {
    if (agent == nullptr) return;
    const Program& program = program_of(*agent);
    while (constructed != 0) {
      const ActionRecord& action = program.actions[--constructed];
      const DataType& type = program.behaviours[action.behaviour].data;
      if (type.size != 0) type.destroy(agent->at<std::byte>(action.data));
    }
    agent->memory->deallocate(agent, program.block.size, program.block.alignment);
    release(program);
  }

  Instance* agent;
  std::size_t constructed;
};

}  // namespace

Instance* create_instance(const Program& program, std::pmr::memory_resource* memory) {
  void* block = memory->allocate(program.block.size, program.block.alignment);
  retain(program);
  BlockOwner owner{::new (block) Instance{&program, memory}, 0};
  Instance& agent = *owner.agent;
  std::memset(agent.cells(), 0, program.block.plain_size - sizeof(Instance));
  std::copy(program.initial_cells.begin(), program.initial_cells.end(), agent.cells());
  clear_progress(agent);
  reset_workspace(agent);
  if (program.has_coroutines) reset_tasks(agent);
  for (const ActionRecord& action : program.actions) {
    const Behaviour& behaviour = program.behaviours[action.behaviour];
    if (behaviour.data.size != 0)
      behaviour.data.construct(behaviour.target.get(), agent.at<std::byte>(action.data));
    ++owner.constructed;
  }
  return std::exchange(owner.agent, nullptr);
}

void destroy_instance(Instance* agent) {
  if (agent == nullptr) return;
  assert(agent->engine == nullptr && "a controller must not be destroyed from its own callback");
  drop_unfinished_work(*agent);
  free_watchers(*agent);
  const BlockOwner owner{agent, program_of(*agent).actions.size()};
}

void clear_progress(Instance& agent) {
  const AgentView view{agent};
  const Program& program = view.program;
  const BlockLayout& block = program.block;
  agent.clock = 0;
  for (const TriggerWord& word : program.trigger_words) agent.cells()[word.cell] &= ~word.all;
  for (const Window& window : program.windows) view.set_flag(window.answer, false);
  for (const LayerRecord& layer : program.layers) view.stack(layer).set_depth(0);
  std::fill_n(view.reacting(), block.reaction_words, 0U);
  std::fill_n(view.active(), block.slot_count, no_state);
  std::fill_n(view.previous(), program.layers.size(), no_state);
  std::fill_n(view.memories(), block.memory_count, no_state);
  std::fill_n(view.window_stamps(), program.windows.size(), never);
  std::fill_n(view.bodies(), block.body_count, Body::waiting);
}

void drop_unfinished_work(Instance& agent) {
  const Program& program = program_of(agent);
  if (!program.has_coroutines) return;
  while (Promise* task = tasks_of(agent).first) destroy_task(agent, *task);
  drop_requests(*agent.at<RequestQueue>(program.block.workspace));
  for (const LayerRecord& layer : program.layers) {
    if (Change* change = waiting_change(agent, layer)) change->argument.clear();
  }
  reset_workspace(agent);
}

}  // namespace detail

AnyController::AnyController(const AnyDefinition& definition, std::pmr::memory_resource* memory)
    : Agent(detail::create_instance(detail::Access::program(definition), memory)) {}

AnyController& AnyController::operator=(AnyController&& other) noexcept {
  detail::destroy_instance(std::exchange(instance_, std::exchange(other.instance_, nullptr)));
  return *this;
}

AnyController::~AnyController() { detail::destroy_instance(instance_); }

}  // namespace flinch
