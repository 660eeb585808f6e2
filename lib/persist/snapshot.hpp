#pragma once

#include <cstddef>
#include <cstring>
#include <span>
#include <vector>

#include "flinch/result.hpp"
#include "persist/agent_state.hpp"
#include "program/program.hpp"

/// Snapshots of a bare agent, for controllers and crowds alike.
namespace flinch::detail {

/// As the public functions of the same names, envelope and fingerprint included.
Result<void> take_snapshot(Instance& agent, std::vector<std::byte>& bytes);
Result<void> restore_snapshot(Instance& agent, std::span<const std::byte> bytes);

/// The agent's state and its actions' data, with no envelope. It must be savable.
void write_agent(Instance& agent, ByteWriter& out);
/// Whether the rest of `in` is just what `write_agent` could have written, and so may be given to
/// `load_agent`.
[[nodiscard]] bool check_agent(const Program& program, ByteReader in);
void load_agent(Instance& agent, ByteReader in);

/// Copies an agent's state as it lies in memory, without its actions' data.
inline void copy_state(const Program& program, const Instance& from, Instance& to) {
  constexpr std::size_t first = offsetof(Instance, clock);
  to.life = from.life;
  std::memcpy(to.at<std::byte>(first), from.at<std::byte>(first), program.layout.plain_size - first);
}

}  // namespace flinch::detail
