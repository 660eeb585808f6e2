#pragma once

#include <optional>
#include <string>

#include "flinch/rehearsal.hpp"

namespace flinch::cli {

/// Loads and compiles a file with no game code bound. The diagnostics are those of both steps, in the file's
/// order.
Result<Definition<Rehearsal>> rehearse_file(const std::string& path,
                                            const std::optional<Catalog>& catalog = {});

/// The file that `--types` names, or nothing if it was not given.
Result<std::optional<Catalog>> load_types(const std::string& path);

}  // namespace flinch::cli
