#include "runtime/watchers.hpp"

#include <algorithm>
#include <bit>

#include "flinch/controller.hpp"
#include "program/access.hpp"
#include "program/numbers.hpp"
#include "runtime/executor.hpp"

namespace flinch {
namespace detail {
namespace {

/// Room in the log beyond two writes a parameter.
constexpr std::size_t spare_writes = 64;

void notify(Executor& executor, const Event& event) {
  detail::notify(*executor.agent().watchers, event, executor);
}

void report(Executor& executor, Watchers::Write write) {
  const Program& program = executor.program;
  const ParameterType type = program.parameters[write.parameter].type;
  Event event{.kind = Event::Kind::trigger_fired, .parameter = Access::parameter(program, write.parameter)};
  if (type != ParameterType::trigger) {
    std::uint32_t& reported = executor.agent().watchers->reported[write.parameter];
    if (reported == write.bits) return;
    event.kind = Event::Kind::parameter_changed;
    event.old_value = to_value(type, std::exchange(reported, write.bits));
    event.value = to_value(type, write.bits);
  }
  notify(executor, event);
}

void log_differences(Instance& agent) {
  const AgentView view{agent};
  Watchers& watchers = *agent.watchers;
  watchers.overflowed = false;
  for (std::uint32_t index = 0; index < view.program.parameters.count(); ++index) {
    const ParameterRecord& parameter = view.program.parameters[index];
    const std::uint32_t bits = view.bits(parameter);
    if (parameter.type != ParameterType::trigger && bits != watchers.reported[index])
      watchers.log_write({index, bits});
  }
}

void report_all(Executor& executor) {
  Watchers& watchers = *executor.agent().watchers;
  for (std::size_t left = limits::chain + 2 * watchers.log.size(); left != 0; --left) {
    if (watchers.oldest == watchers.newest && watchers.overflowed) log_differences(executor.agent());
    if (watchers.oldest == watchers.newest) return;
    report(executor, watchers.log[watchers.oldest++ & (watchers.log.size() - 1)]);
  }
  // Observers answer each write with another.
  resync_watchers(executor.agent());
  fault(executor.agent(), Status::endless_chain);
}

}  // namespace

void notify(Watchers& watchers, const Event& event, Step& step) {
  const auto& observers = watchers.observers;
  // NOLINTNEXTLINE(modernize-loop-convert): an observer may add others, which moves the array
  for (std::size_t i = 0, count = observers.size(); i < count; ++i) {
    if (observers[i] != nullptr) observers[i]->on_event(event, step);
  }
}

Watchers& watch(Instance& agent) {
  if (agent.watchers == nullptr) {
    agent.watchers =
        ::new (agent.memory->allocate(sizeof(Watchers), alignof(Watchers))) Watchers{agent.memory};
    resync_watchers(agent);
  }
  if (agent.call != nullptr) agent.call->alert = true;
  return *agent.watchers;
}

void stop_watching(Instance& agent, Observer& observer) {
  if (agent.watchers == nullptr) return;
  auto& observers = agent.watchers->observers;
  std::replace(observers.begin(), observers.end(), &observer, static_cast<Observer*>(nullptr));
  agent.watchers->has_gaps = true;
  prune_watchers(agent);
}

void free_watchers(Instance& agent) {
  if (agent.watchers == nullptr) return;
  if (agent.watchers->sink != nullptr) agent.watchers->sink->agent_destroyed();
  agent.watchers->~Watchers();
  agent.memory->deallocate(std::exchange(agent.watchers, nullptr), sizeof(Watchers), alignof(Watchers));
  agent.writable = agent.readable;
}

void prune_watchers(Instance& agent) {
  if (agent.watchers == nullptr || agent.call != nullptr || !std::exchange(agent.watchers->has_gaps, false))
    return;
  std::erase(agent.watchers->observers, nullptr);
  if (agent.watchers->observers.empty() && agent.watchers->debt == nullptr) free_watchers(agent);
}

void resync_watchers(Instance& agent) {
  if (agent.watchers == nullptr) return;
  const AgentView view{agent};
  Watchers& watchers = *agent.watchers;
  agent.writable = 0;
  watchers.log.resize(std::bit_ceil(2 * view.program.parameters.size() + spare_writes));
  watchers.oldest = watchers.newest = 0;
  watchers.overflowed = false;
  watchers.reported.clear();
  for (const ParameterRecord& parameter : view.program.parameters)
    watchers.reported.push_back(view.bits(parameter));
}

void announce_replaced(Instance& agent, Replacement how) {
  if (agent.watchers == nullptr) return;
  resync_watchers(agent);
  if (agent.watchers->sink != nullptr) agent.watchers->sink->replaced(agent, how);
}

void report_writes(Executor& executor) {
  if (executor.watched() && executor.agent().watchers->has_writes()) report_all(executor);
}

void emit(Executor& executor, const Event& event) {
  if (!executor.watched()) return;
  const Watchers& watchers = *executor.agent().watchers;
  if (watchers.has_writes()) report_all(executor);
  notify(executor, event);
  if (watchers.has_writes()) report_all(executor);
}

}  // namespace detail

void AnyController::add_observer(Observer& observer) {
  auto& observers = detail::watch(*instance_).observers;
  if (std::find(observers.begin(), observers.end(), &observer) == observers.end())
    observers.push_back(&observer);
}

void AnyController::remove_observer(Observer& observer) {
  if (instance_ != nullptr) detail::stop_watching(*instance_, observer);
}

}  // namespace flinch
