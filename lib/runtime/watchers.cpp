#include "runtime/watchers.hpp"

#include <algorithm>
#include <bit>

#include "runtime/agent_view.hpp"
#include "runtime/call.hpp"

namespace flinch {
namespace detail {
namespace {

/// Room in the log beyond two writes a parameter.
constexpr std::size_t spare_writes = 64;

}  // namespace

Watchers& watch(Instance& agent) {
  if (agent.watchers == nullptr) {
    agent.watchers =
        ::new (agent.memory->allocate(sizeof(Watchers), alignof(Watchers))) Watchers{agent.memory};
    resync_watchers(agent);
  }
  if (agent.call != nullptr) {
    agent.call->alert = true;
    agent.call->audience = agent.watchers;
  }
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

}  // namespace detail

}  // namespace flinch
