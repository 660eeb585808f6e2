#include "commands.hpp"
#include "console.hpp"
#include "definition_file.hpp"
#include "flinch/diagram.hpp"
#include "flinch/rehearsal.hpp"

namespace flinch::cli {

Exit graph(const GraphOptions& options) {
  const Result<Definition<Rehearsal>> definition = rehearse_file(options.definition);
  report(definition.diagnostics());
  if (!definition) return Exit::bad_input;
  print(options.format == "mermaid" ? io::to_mermaid(*definition) : io::to_dot(*definition));
  return Exit::success;
}

}  // namespace flinch::cli
