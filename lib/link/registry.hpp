#pragma once

#include "flinch/detail/prototype.hpp"

namespace flinch::detail {

/// One use of a prototype, whose `object` is its own or a copy with other fields.
[[nodiscard]] Behaviour behaviour_of(const Shared<const Prototype>& prototype, const Shared<void>& object);

}  // namespace flinch::detail
