#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "flinch/result.hpp"
#include "persist/bytes.hpp"
#include "program/program.hpp"

/// Snapshots of a bare agent, for controllers and crowds alike.
namespace flinch::detail {

/// As the public functions of the same names, envelope and fingerprint included.
Result<void> take_snapshot(Instance& agent, std::vector<std::byte>& bytes);
Result<void> restore_snapshot(Instance& agent, std::span<const std::byte> bytes);

/// Names whatever would be missing from the agent's bytes. `attempt` completes "cannot ...".
Result<void> check_savable(Instance& agent, const char* attempt);

/// The agent's progress and its actions' data, with no envelope. It must be savable.
void write_agent(Instance& agent, ByteWriter& out);
/// Reads what `write_agent` wrote, and says whether `load_agent` may be given the same bytes.
[[nodiscard]] bool check_agent(const Program& program, ByteReader& in);
void load_agent(Instance& agent, ByteReader& in);

/// Such as "the action 'Walk' of the state 'Brain/Patrol'".
[[nodiscard]] std::string describe_action(const Program& program, const ActionRecord& action);

/// Calls `visit(action, type, target)` for each action that has per-agent data, in the model's order.
template <class Visit>
void for_each_data(const Program& program, const Visit& visit) {
  for (const ActionRecord& action : program.actions) {
    const Behaviour& behaviour = program.behaviours[action.behaviour];
    if (behaviour.data.size != 0) visit(action, behaviour.data, behaviour.target.get());
  }
}

}  // namespace flinch::detail
