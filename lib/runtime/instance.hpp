#pragma once

#include <cstdint>
#include <memory>
#include <memory_resource>

#include "program/faults.hpp"
#include "program/program.hpp"

/// An agent's block, from birth to death.
namespace flinch::detail {

/// A fresh agent, which counts as a reference to `program`.
[[nodiscard]] Instance* create_instance(const Program& program, std::pmr::memory_resource* memory);
/// The same without per-agent data, for a crowd to point at an agent's own.
[[nodiscard]] Instance* create_bare_instance(const Program& program, std::pmr::memory_resource* memory);
void destroy_instance(Instance* agent);

struct InstanceDisposer {
  void operator()(Instance* agent) const { destroy_instance(agent); }
};
using OwnedInstance = std::unique_ptr<Instance, InstanceDisposer>;

/// Forgets states, reactions, time, windows, history, stacks and the triggers already seen.
void clear_state(Instance& agent);

/// Destroys every coroutine, and drops the changes and requests that were waiting on them.
void drop_unfinished_work(Instance& agent);

/// Whether a change in the layer is waiting on a coroutine.
[[nodiscard]] bool is_changing(const Instance& agent, const LayerRecord& layer);
/// Between calls: whether any request waits for a change to finish.
[[nodiscard]] bool has_waiting_requests(const Instance& agent);

/// Reports `status`, and keeps it for the call under way and for a tick to return, unless an earlier one is
/// kept.
Status fault(Instance& agent, Status status, const Concern& concern);
Status fault(Instance& agent, Status status);

/// As `Access::find`, and a failure is a fault.
template <class Picked>
Found find_or_fault(Instance& agent, const Pick<Picked>& id) {
  const Found found = Access::find(program_of(agent), id);
  if (!found) fault(agent, found.status, Concern::missing(id));
  return found;
}

/// As the game writes a parameter. For a trigger, 1 fires it and 0 resets it.
void write_parameter(Instance& agent, std::uint32_t parameter, Bits bits);

/// All its actions' per-agent data, or null.
inline std::byte* agent_data(const Instance& agent) {
  const std::uint32_t pointer = program_of(agent).layout.data_pointer;
  return pointer != 0 ? *agent.at<std::byte*>(pointer) : nullptr;
}
inline void point_at_data(Instance& agent, std::byte* data) {
  if (const std::uint32_t pointer = program_of(agent).layout.data_pointer; pointer != 0)
    *agent.at<std::byte*>(pointer) = data;
}

/// Makes all of one agent's per-agent data at `data`. If a constructor throws, none is left.
void construct_data(const Program& program, std::byte* data);
void destroy_data(const Program& program, std::byte* data);

}  // namespace flinch::detail
