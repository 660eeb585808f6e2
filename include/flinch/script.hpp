#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "flinch/rehearsal.hpp"
#include "flinch/result.hpp"

namespace flinch::io {

/// Takes one line of a trace, with its `\n`. Returning false ends the run.
using TraceSink = std::function<bool(std::string_view line)>;

/// Runs a script on a fresh controller, as `flinch run` does. Link `flinch::io`. The whole script is checked
/// first, and one with errors runs nothing. `name` stands for its file in diagnostics.
Result<void> run_script(const Definition<Rehearsal>& definition, std::string_view script,
                        const TraceSink& sink, std::string name = {});

}  // namespace flinch::io
