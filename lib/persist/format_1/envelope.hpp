#pragma once

#include "persist/envelope.hpp"

/// Reads what the first release stored. docs/stored-bytes.md says how that format differs.
namespace flinch::detail::format_1 {

/// Whether they say so. They may yet be anything.
inline bool is_format_1(std::span<const std::byte> bytes) {
  return bytes.size() >= label_size && bytes[label_size - 1] == std::byte{1};
}

/// What lies between the label and the CRC-32, if the bytes are whole and of this kind.
Result<std::span<const std::byte>> open(std::span<const std::byte> bytes, Stored kind);

/// The contents of a snapshot or a saved game, in `room`, with the agent as the present format has it.
Result<std::span<const std::byte>> upgrade(std::span<const std::byte> bytes, Stored kind,
                                           std::vector<std::byte>& room);

/// The same for any bytes that end with an agent, which had no sections.
std::span<const std::byte> upgrade_agent(std::span<const std::byte> bytes, std::vector<std::byte>& room);

}  // namespace flinch::detail::format_1
