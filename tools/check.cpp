#include <optional>

#include "commands.hpp"
#include "console.hpp"
#include "definition_file.hpp"
#include "flinch/analysis.hpp"
#include "flinch/rehearsal.hpp"

namespace flinch::cli {
namespace {

bool passes(const std::string& path, const std::optional<Catalog>& catalog, bool strict) {
  const Result<Definition<Rehearsal>> definition = rehearse_file(path, catalog);
  report(definition.diagnostics());
  if (!definition) return false;
  const Diagnostics warnings = analyse(*definition);
  report(warnings);
  return !strict || (definition.diagnostics().empty() && warnings.empty());
}

}  // namespace

Exit check(const CheckOptions& options) {
  const Result<std::optional<Catalog>> catalog = load_types(options.types);
  report(catalog.diagnostics());
  if (!catalog) return Exit::bad_input;
  Exit exit = Exit::success;
  for (const std::string& path : options.definitions) {
    if (!passes(path, *catalog, options.strict)) exit = Exit::bad_input;
  }
  return exit;
}

}  // namespace flinch::cli
