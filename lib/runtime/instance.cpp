#include "runtime/instance.hpp"

#include <algorithm>
#include <cstring>

#include "flinch/controller.hpp"
#include "flinch/failure.hpp"
#include "program/access.hpp"
#include "runtime/coroutines/tasks.hpp"
#include "runtime/playback/playback.hpp"

namespace flinch {
namespace detail {
namespace {

/// Destroys the first `count` actions' data, unless it is released.
struct DataOwner {
  DataOwner(const Program& its_program, std::byte* its_data, std::size_t actions)
      : program(its_program), data(its_data), count(actions) {}
  DataOwner(const DataOwner&) = delete;
  DataOwner& operator=(const DataOwner&) = delete;
  ~DataOwner() {
    while (count != 0) {
      const ActionRecord& action = program.actions[--count];
      const DataType& type = program.behaviours[action.behaviour].data;
      if (type.size != 0) type.destroy(data + action.data);
    }
  }

  const Program& program;
  std::byte* data;
  std::size_t count;
};

}  // namespace

void construct_data(const Program& program, std::byte* data) {
  if (program.layout.data_size == 0) return;
  DataOwner made{program, data, 0};
  for (const ActionRecord& action : program.actions) {
    const Behaviour& behaviour = program.behaviours[action.behaviour];
    if (behaviour.data.size != 0) behaviour.data.construct(behaviour.target.get(), data + action.data);
    ++made.count;
  }
  made.count = 0;
}

void destroy_data(const Program& program, std::byte* data) {
  const DataOwner all{program, data, program.layout.data_size == 0 ? 0 : program.actions.size()};
}

Instance* create_bare_instance(const Program& program, std::pmr::memory_resource* memory) {
  Instance& agent =
      *::new (memory->allocate(program.layout.size, program.layout.alignment)) Instance{&program, memory};
  retain(program);
  agent.readable = agent.writable = static_cast<std::uint16_t>(program.parameters.size());
  std::memset(agent.cells(), 0, program.layout.plain_size - sizeof(Instance));
  std::copy(program.initial_cells.begin(), program.initial_cells.end(), agent.cells());
  point_at_data(agent, nullptr);
  clear_state(agent);
  reset_workspace(agent);
  if (program.has_coroutines()) program.features.coroutines->reset(agent);
  return &agent;
}

Instance* create_instance(const Program& program, std::pmr::memory_resource* memory) {
  OwnedInstance agent{create_bare_instance(program, memory)};
  if (program.layout.data_size == 0) return agent.release();
  program.features.construct_data(program, agent->at<std::byte>(program.layout.data));
  point_at_data(*agent, agent->at<std::byte>(program.layout.data));
  return agent.release();
}

void destroy_instance(Instance* agent) {
  if (agent == nullptr) return;
  if (agent->call != nullptr) fail("a controller was destroyed or assigned to from its own callback");
  const Program& program = program_of(*agent);
  drop_unfinished_work(*agent);
  if (agent->watchers != nullptr) agent->watchers->code.free(*agent);
  if (agent_data(*agent) == agent->at<std::byte>(program.layout.data))
    program.features.destroy_data(program, agent_data(*agent));
  agent->memory->deallocate(agent, program.layout.size, program.layout.alignment);
  release(program);
}

Status fault(Instance& agent, Status status) { return fault(agent, status, {}); }

Status fault(Instance& agent, Status status, const Concern& concern) {
  report_fault(program_of(agent), status, concern);
  if (agent.hosted) {
    host_of(agent).note_fault(status);
  } else if (agent.fault == Status::ok) {
    agent.fault = status;
  }
  return status;
}

void write_parameter(Instance& agent, std::uint32_t parameter, Bits bits) {
  if (agent.hosted) return host_of(agent).write(parameter, bits);
  const ParameterRecord& record = program_of(agent).parameters[parameter];
  if (record.type != ParameterType::trigger || bits != 0) return store(agent, parameter, bits);
  AgentView{agent}.set_flag(record.cell, false);
  AgentView{agent}.set_flag(record.cell.pending(), false);
}

void clear_state(Instance& agent) {
  const AgentView view{agent};
  const Program& program = view.program;
  const AgentLayout& layout = program.layout;
  agent.clock = 0;
  for (const TriggerWord& word : program.trigger_words) agent.cells()[word.cell] &= ~word.all;
  for (const Window& window : program.windows) view.set_flag(window.answer, false);
  for (const Cell cell : program.active_cells) view.set_flag(cell, false);
  for (const LayerRecord& layer : program.layers) view.stack(layer).set_depth(0);
  view.waiting().clear();
  clear_playback(view);
  std::fill_n(view.reacting(), program.reaction_banks.size(), ClauseMask{0});
  std::fill_n(view.tips(), layout.track_count, no_state);
  std::fill_n(view.previous(), program.layers.size(), no_state);
  std::fill_n(view.memories(), layout.memory_count, no_state);
  std::fill_n(view.window_stamps(), program.windows.size(), never);
  std::fill_n(view.bodies(), layout.body_count, Body::waiting);
}

void drop_unfinished_work(Instance& agent) {
  if (const CoroutineCode* coroutines = program_of(agent).features.coroutines) coroutines->drop_work(agent);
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
