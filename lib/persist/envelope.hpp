#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "flinch/result.hpp"

/// What all stored bytes begin with: a signature, their kind, its version, and a hash of the contents.
/// The hash comes first because all bytes that end in their own CRC have the same CRC, which would blind a
/// game that hashes snapshots.
namespace flinch::detail {

enum class Stored : char { snapshot = 's', saved_game = 'g', crowd = 'c' };

/// The signature, the kind and the version, which every format has.
inline constexpr std::size_t label_size = 4;

using Hasher = std::uint64_t (*)(std::span<const std::byte> contents);
[[nodiscard]] std::uint64_t crc_64(std::span<const std::byte> contents);

/// Replaces `bytes` with an envelope. The contents are appended, and then `seal` is called.
void begin_envelope(std::vector<std::byte>& bytes, Stored kind);
/// Does nothing if the bytes are too few to hold an envelope.
void seal(std::span<std::byte> bytes, Hasher hash = crc_64);

/// Refuses fewer bytes than `least_size`, another kind, and a format that is not known.
Result<void> check_label(std::span<const std::byte> bytes, Stored kind, std::size_t least_size);
/// The contents, if the bytes are whole and of this kind.
Result<std::span<const std::byte>> open_envelope(std::span<const std::byte> bytes, Stored kind,
                                                 Hasher hash = crc_64);

[[nodiscard]] Diagnostic wrong_hash(Stored kind);
/// For contents that have the right hash and yet make no sense.
[[nodiscard]] Diagnostic malformed(Stored kind);

}  // namespace flinch::detail
