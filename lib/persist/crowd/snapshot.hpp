#pragma once

#include "crowd/population.hpp"
#include "persist/crowd/chunk_writer.hpp"

/// What a crowd's snapshots, checkpoints and checksums share.
namespace flinch::detail::crowd {

/// XXH3, since a CRC would take several times as long as all the rest of a snapshot.
[[nodiscard]] std::uint64_t xxh3(std::span<const std::byte> contents);

/// `attempt` completes "cannot ...".
Result<void> check_idle(const Population& population, const char* attempt);

/// All of a snapshot but its envelope.
void write_contents(const Store& store, ChunkWriter& out);

inline Diagnostic of_another_definition() {
  return {.message = "the crowd's snapshot is of another definition"};
}

}  // namespace flinch::detail::crowd
