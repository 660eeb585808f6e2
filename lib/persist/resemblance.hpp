#pragma once

#include "flinch/result.hpp"
#include "persist/mapping.hpp"

namespace flinch::detail {

/// Refuses a saved game that is of another character, and not of another version of this one.
Result<void> check_resemblance(const SaveSchema& saved, const SaveSchema& present, const Mapping& mapping);

}  // namespace flinch::detail
