#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "flinch/result.hpp"
#include "persist/agent_state.hpp"
#include "program/program.hpp"

/// Snapshots of a bare agent, for controllers and crowds alike.
namespace flinch::detail {

/// As the public functions of the same names, envelope and fingerprint included.
Result<void> take_snapshot(Instance& agent, std::vector<std::byte>& bytes);
Result<void> restore_snapshot(Instance& agent, std::span<const std::byte> bytes);

/// Whether per-agent data is to be encoded, or copied within the process.
enum class Saving : std::uint8_t { encode, copy };

/// Names whatever would be missing from what is saved. `attempt` completes "cannot ...".
Result<void> check_savable(Instance& agent, Saving saving, const char* attempt);
/// The part of that which concerns the types of per-agent data.
Result<void> check_data_savable(const Program& program, Saving saving, const char* attempt);
[[nodiscard]] Diagnostic wrong_checkpoint(bool is_empty);

/// The agent's state and its actions' data, with no envelope. It must be savable.
void write_agent(Instance& agent, ByteWriter& out);
/// Reads what `write_agent` wrote, and says whether `load_agent` may be given the same bytes.
[[nodiscard]] bool check_agent(const Program& program, ByteReader& in);
void load_agent(Instance& agent, ByteReader& in);

/// Such as "the action 'Walk' of the state 'Brain/Patrol'".
[[nodiscard]] std::string describe_action(const Program& program, const ActionRecord& action);

}  // namespace flinch::detail
