#include "runtime/instance.hpp"

#include <algorithm>
#include <cassert>
#include <cstring>

#include "flinch/controller.hpp"
#include "runtime/access.hpp"
#include "runtime/change.hpp"
#include "runtime/requests.hpp"
#include "runtime/tasks.hpp"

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
    const Tables& tables = tables_of(*agent);
    while (constructed != 0) {
      const ActionRecord& action = tables.actions[--constructed];
      const DataType& type = tables.behaviours[action.behaviour].data;
      if (type.size != 0) type.destroy(agent->at<std::byte>(action.data));
    }
    agent->memory->deallocate(agent, tables.block.size, tables.block.alignment);
    release(tables);
  }

  Instance* agent;
  std::size_t constructed;
};

}  // namespace

Instance* create_instance(const Tables& tables, std::pmr::memory_resource* memory) {
  void* block = memory->allocate(tables.block.size, tables.block.alignment);
  retain(tables);
  BlockOwner owner{::new (block) Instance{&tables, memory}, 0};
  Instance& agent = *owner.agent;
  std::memset(agent.cells(), 0, tables.block.plain_size - sizeof(Instance));
  std::copy(tables.initial_cells.begin(), tables.initial_cells.end(), agent.cells());
  clear_progress(agent);
  reset_workspace(agent);
  if (tables.has_coroutines) reset_tasks(agent);
  for (const ActionRecord& action : tables.actions) {
    const Behaviour& behaviour = tables.behaviours[action.behaviour];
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
  const BlockOwner owner{agent, tables_of(*agent).actions.size()};
}

void clear_progress(Instance& agent) {
  const AgentView view{agent};
  const Tables& tables = view.tables;
  const BlockLayout& block = tables.block;
  agent.clock = 0;
  for (const TriggerWord& word : tables.trigger_words) agent.cells()[word.cell] &= ~word.all;
  for (const Window& window : tables.windows) view.set_flag(window.answer, false);
  for (const LayerRecord& layer : tables.layers) view.stack(layer).set_depth(0);
  std::fill_n(view.reacting(), block.reaction_words, 0U);
  std::fill_n(view.active(), block.slot_count, no_state);
  std::fill_n(view.previous(), tables.layers.size(), no_state);
  std::fill_n(view.memories(), block.memory_count, no_state);
  std::fill_n(view.window_stamps(), tables.windows.size(), never);
  std::fill_n(view.bodies(), block.body_count, Body::waiting);
}

void drop_unfinished_work(Instance& agent) {
  const Tables& tables = tables_of(agent);
  if (!tables.has_coroutines) return;
  while (Promise* task = tasks_of(agent).first) destroy_task(agent, *task);
  drop_requests(*agent.at<RequestQueue>(tables.block.workspace));
  for (const LayerRecord& layer : tables.layers) {
    if (Change* change = waiting_change(agent, layer)) change->argument.clear();
  }
  reset_workspace(agent);
}

}  // namespace detail

AnyController::AnyController(const AnyDefinition& definition, std::pmr::memory_resource* memory)
    : Agent(detail::create_instance(detail::Access::tables(definition), memory)) {}

AnyController& AnyController::operator=(AnyController&& other) noexcept {
  detail::destroy_instance(std::exchange(instance_, std::exchange(other.instance_, nullptr)));
  return *this;
}

AnyController::~AnyController() { detail::destroy_instance(instance_); }

}  // namespace flinch
