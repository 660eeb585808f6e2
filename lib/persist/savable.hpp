#pragma once

#include <cstdint>

#include "flinch/result.hpp"
#include "program/program.hpp"

/// Why an agent cannot be saved or restored now. `attempt` completes "cannot ...".
namespace flinch::detail {

/// Whether per-agent data is to be encoded, or copied within the process.
enum class Saving : std::uint8_t { encode, copy };

Result<void> check_outside_callbacks(const Instance& agent, const char* attempt);
/// Also refuses, by name, a change or a request that waits on a coroutine.
Result<void> check_at_rest(const Instance& agent, const char* attempt);
/// Also names whatever would be missing from what is saved.
Result<void> check_savable(Instance& agent, Saving saving, const char* attempt);
/// The part of that which concerns the types of per-agent data.
Result<void> check_data_savable(const Program& program, Saving saving, const char* attempt);

// What those call through `Features`.
void list_unsavable_data(const Program& program, Saving saving, const char* attempt, Diagnostics& errors);
Result<void> check_nothing_waits(const Instance& agent, const char* attempt);
void list_suspended_bodies(Instance& agent, const char* attempt, Diagnostics& errors);

[[nodiscard]] Diagnostic wrong_checkpoint(bool is_empty);

}  // namespace flinch::detail
