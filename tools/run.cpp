#include "commands.hpp"
#include "console.hpp"
#include "definition_file.hpp"
#include "flinch/io.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/script.hpp"

namespace flinch::cli {

Exit run(const RunOptions& options) {
  const Result<Definition<Rehearsal>> definition = rehearse_file(options.definition);
  const Result<std::string> script = io::read_file(options.script);
  report(definition.diagnostics());
  report(script.diagnostics());
  if (!definition || !script) return Exit::bad_input;
  const Result<void> outcome = io::run_script(*definition, *script, print, options.script);
  report(outcome.diagnostics());
  return outcome ? Exit::success : Exit::bad_input;
}

}  // namespace flinch::cli
