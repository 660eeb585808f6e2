#pragma once

#include "base/bytes.hpp"
#include "flinch/baked.hpp"
#include "program/program.hpp"

namespace flinch::detail::baked {

/// Fills an empty program, as lowering would, and gives its `family`. False if another release baked it.
[[nodiscard]] bool read_program(const Baked& baked, Program& program, std::uint64_t& family);

[[nodiscard]] Json read_json(ByteReader& in);

}  // namespace flinch::detail::baked
