#include <optional>
#include <utility>

#include "commands.hpp"
#include "console.hpp"
#include "definition_file.hpp"
#include "flinch/analysis.hpp"
#include "flinch/io.hpp"
#include "flinch/rehearsal.hpp"

namespace flinch::cli {
namespace {

bool passes(const std::string& path, const Catalog* catalog, bool strict) {
  const Result<Definition<Rehearsal>> definition = rehearse_file(path, catalog);
  report(definition.diagnostics());
  if (!definition) return false;
  const Diagnostics warnings = analyse(*definition);
  report(warnings);
  return !strict || (definition.diagnostics().empty() && warnings.empty());
}

}  // namespace

Exit check(const CheckOptions& options) {
  std::optional<Catalog> catalog;
  if (!options.types.empty()) {
    Result<Catalog> loaded = io::load_catalog(options.types);
    report(loaded.diagnostics());
    if (!loaded) return Exit::bad_input;
    catalog = *std::move(loaded);
  }
  Exit exit = Exit::success;
  for (const std::string& path : options.definitions) {
    if (!passes(path, catalog ? &*catalog : nullptr, options.strict)) exit = Exit::bad_input;
  }
  return exit;
}

}  // namespace flinch::cli
