#include "runtime/watchers.hpp"

#include <algorithm>

#include "flinch/controller.hpp"
#include "program/access.hpp"
#include "program/numbers.hpp"
#include "runtime/engine.hpp"

namespace flinch {
namespace detail {
namespace {

/// Room in the log beyond two writes a parameter.
constexpr std::size_t spare_writes = 64;

void notify(Engine& engine, const Event& event) {
  const auto& observers = engine.agent().watchers->observers;
  // NOLINTNEXTLINE(modernize-loop-convert): an observer may add others, which moves the array
  for (std::size_t i = 0, count = observers.size(); i < count; ++i) {
    if (observers[i] != nullptr) observers[i]->on_event(event, engine);
  }
}

void report(Engine& engine, Watchers::Write write) {
  const Program& program = engine.program();
  const ParameterType type = program.parameters[write.parameter].type;
  Event event{.kind = Event::Kind::trigger_fired, .parameter = Access::parameter(program, write.parameter)};
  if (type != ParameterType::trigger) {
    std::uint32_t& reported = engine.agent().watchers->reported[write.parameter];
    if (reported == write.bits) return;
    event.kind = Event::Kind::parameter_changed;
    event.old_value = to_value(type, std::exchange(reported, write.bits));
    event.value = to_value(type, write.bits);
  }
  notify(engine, event);
}

void log_write(Watchers& watchers, Watchers::Write write) {
  if (watchers.logged == watchers.log.size()) watchers.overflowed = true;
  if (!watchers.overflowed) watchers.log[(watchers.oldest + watchers.logged++) % watchers.log.size()] = write;
}

void log_differences(Instance& agent) {
  const AgentView view{agent};
  Watchers& watchers = *agent.watchers;
  watchers.overflowed = false;
  for (std::uint32_t index = 0; index < view.program.parameters.count(); ++index) {
    const ParameterRecord& parameter = view.program.parameters[index];
    const std::uint32_t bits = view.bits(parameter);
    if (parameter.type != ParameterType::trigger && bits != watchers.reported[index])
      log_write(watchers, {index, bits});
  }
}

}  // namespace

void store(Instance& agent, std::uint32_t parameter, std::uint32_t bits) {
  const AgentView view{agent};
  const ParameterRecord& record = view.program.parameters[parameter];
  const Cell cell = record.type == ParameterType::trigger ? AgentView::pending(record.cell) : record.cell;
  const std::uint32_t before = agent.cells()[cell.index];
  if (record.is_flag()) {
    view.set_flag(cell, bits != 0);
  } else {
    agent.cells()[cell.index] = bits;
  }
  if (agent.watchers != nullptr && agent.cells()[cell.index] != before)
    log_write(*agent.watchers, {parameter, bits});
}

Watchers& watch(Instance& agent) {
  if (agent.watchers == nullptr) {
    agent.watchers =
        ::new (agent.memory->allocate(sizeof(Watchers), alignof(Watchers))) Watchers{agent.memory};
    resync_watchers(agent);
  }
  return *agent.watchers;
}

void free_watchers(Instance& agent) {
  if (agent.watchers == nullptr) return;
  if (agent.watchers->probe != nullptr) agent.watchers->probe->agent_destroyed();
  agent.watchers->~Watchers();
  agent.memory->deallocate(std::exchange(agent.watchers, nullptr), sizeof(Watchers), alignof(Watchers));
}

void prune_watchers(Instance& agent) {
  if (agent.watchers == nullptr || agent.engine != nullptr) return;
  std::erase(agent.watchers->observers, nullptr);
  if (agent.watchers->observers.empty() && agent.watchers->probe == nullptr) free_watchers(agent);
}

void resync_watchers(Instance& agent) {
  if (agent.watchers == nullptr) return;
  const AgentView view{agent};
  Watchers& watchers = *agent.watchers;
  watchers.log.resize(2 * view.program.parameters.size() + spare_writes);
  watchers.oldest = 0;
  watchers.logged = 0;
  watchers.overflowed = false;
  watchers.reported.clear();
  for (const ParameterRecord& parameter : view.program.parameters)
    watchers.reported.push_back(view.bits(parameter));
}

void announce_replaced(Instance& agent, Replacement how) {
  if (agent.watchers == nullptr) return;
  resync_watchers(agent);
  if (agent.watchers->probe != nullptr) agent.watchers->probe->replaced(agent, how);
}

void report_writes(Engine& engine) {
  if (!engine.watched()) return;
  Watchers& watchers = *engine.agent().watchers;
  for (std::size_t left = limits::chain + 2 * watchers.log.size(); left != 0; --left) {
    if (watchers.logged == 0 && watchers.overflowed) log_differences(engine.agent());
    if (watchers.logged == 0) return;
    const Watchers::Write write = watchers.log[watchers.oldest];
    watchers.oldest = (watchers.oldest + 1) % watchers.log.size();
    --watchers.logged;
    report(engine, write);
  }
  // Observers answer each write with another.
  resync_watchers(engine.agent());
  fault(engine.agent(), Status::endless_chain);
}

void emit(Engine& engine, const Event& event) {
  if (!engine.watched()) return;
  report_writes(engine);
  notify(engine, event);
  report_writes(engine);
}

}  // namespace detail

void AnyController::add_observer(Observer& observer) {
  auto& observers = detail::watch(*instance_).observers;
  if (std::find(observers.begin(), observers.end(), &observer) == observers.end())
    observers.push_back(&observer);
}

void AnyController::remove_observer(Observer& observer) {
  if (instance_ == nullptr || instance_->watchers == nullptr) return;
  auto& observers = instance_->watchers->observers;
  std::replace(observers.begin(), observers.end(), &observer, static_cast<Observer*>(nullptr));
  detail::prune_watchers(*instance_);
}

}  // namespace flinch
