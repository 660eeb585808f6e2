#pragma once

#include <cstdint>

#include "program/program.hpp"

namespace flinch::detail {

/// Stands for all that a model says about behaviour, and for what its actions save. Stored snapshots carry
/// it, so it never changes for a model: a key that is added later may count only where it is used.
/// The compiler keeps it in `Program::fingerprint`.
[[nodiscard]] std::uint64_t compute_fingerprint(const Program& program);

/// The same for the fields of one action.
[[nodiscard]] std::uint64_t fingerprint_of(const Json& fields);

}  // namespace flinch::detail
