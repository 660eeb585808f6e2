#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "flinch/result.hpp"

/// What all stored bytes share: a signature, their kind and its version before, and a checksum after.
namespace flinch::detail {

enum class Stored : char { snapshot = 's', saved_game = 'g', crowd = 'c' };

/// Replaces `bytes` with the header. The contents are appended, and then `seal` is called.
void begin_envelope(std::vector<std::byte>& bytes, Stored kind);
void seal(std::vector<std::byte>& bytes);
/// Overwrites the checksum that `bytes` end with. Does nothing if they are too few to hold one.
void reseal(std::span<std::byte> bytes);

/// The contents, if the bytes are whole and of this kind and version.
Result<std::span<const std::byte>> open_envelope(std::span<const std::byte> bytes, Stored kind);

/// For contents that pass the checksum and yet make no sense.
[[nodiscard]] Diagnostic malformed(Stored kind);

}  // namespace flinch::detail
