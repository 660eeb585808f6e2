#pragma once

#include <string>

#include "flinch/rehearsal.hpp"

namespace flinch::cli {

/// Loads and compiles a file with no game code bound. The diagnostics are those of both steps, in the file's
/// order.
Result<Definition<Rehearsal>> rehearse_file(const std::string& path, const Catalog* catalog = nullptr);

}  // namespace flinch::cli
