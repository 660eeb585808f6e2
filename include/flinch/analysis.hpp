#pragma once

#include "flinch/definition.hpp"
#include "flinch/diagnostic.hpp"

namespace flinch {

/// Warnings about what is valid but surely not meant, such as a condition that can never hold, in the order
/// of the file. It calls no user code, and takes time about linear in the size of the definition.
///
/// Each message ends with its kind, as in `[unreachable]`. `"meta": {"allow": ["unreachable"]}` silences that
/// kind on an element and on all that it holds.
[[nodiscard]] Diagnostics analyse(const AnyDefinition& definition);

}  // namespace flinch
