#pragma once

#include "persist/save_schema.hpp"

namespace flinch::detail::format_1 {

/// A saved game's schema. That format names no members, effects or actions without data, so what `program`
/// has stands in for those.
Result<SaveSchema> read_schema(ByteReader& in, const Program& program);

}  // namespace flinch::detail::format_1
