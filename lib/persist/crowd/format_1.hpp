#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "flinch/result.hpp"
#include "program/program.hpp"

namespace flinch::detail::format_1 {

/// The envelope, around the fingerprint, the extent and the hash of the body that follows.
inline constexpr std::size_t crowd_head_size = 8 + 3 * 8;

[[nodiscard]] std::uint64_t hash_body(std::span<const std::byte> body);

/// The contents that the present format has for a crowd's snapshot of `program`, in `room`. They have yet to
/// be checked.
Result<std::span<const std::byte>> upgrade_crowd(std::span<const std::byte> bytes, const Program& program,
                                                 std::vector<std::byte>& room);

}  // namespace flinch::detail::format_1
