#include "definition_file.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "flinch/io.hpp"
#include "flinch/rehearsal.hpp"

namespace flinch::cli {

Result<Definition<Rehearsal>> rehearse_file(const std::string& path, const std::optional<Catalog>& catalog) {
  const Result<std::string> bytes = io::read_file(path);
  if (!bytes) return bytes.diagnostics();
  io::Salvage read = io::salvage(*bytes, path);
  if (!read.model) return std::move(read.diagnostics);
  if (const Result<void> used = io::read_used_files(*read.model); !used) {
    read.diagnostics.insert(read.diagnostics.end(), used.diagnostics().begin(), used.diagnostics().end());
    return std::move(read.diagnostics);
  }
  Result<Definition<Rehearsal>> definition = rehearse(*read.model, catalog ? &*catalog : nullptr);
  if (read.diagnostics.empty()) return definition;

  // Where the form was wrong, the compiler sees a stand-in, and what it says of that is no news.
  Diagnostics all = std::move(read.diagnostics);
  std::set<Place> reported;
  for (const Diagnostic& diagnostic : all) reported.insert(diagnostic.place);
  for (const Diagnostic& diagnostic : definition.diagnostics()) {
    if (diagnostic.severity == Severity::error && !reported.contains(diagnostic.place))
      all.push_back(diagnostic);
  }
  std::stable_sort(all.begin(), all.end(),
                   [](const Diagnostic& a, const Diagnostic& b) { return a.place < b.place; });
  return all;
}

Result<std::optional<Catalog>> load_types(const std::string& path) {
  if (path.empty()) return std::optional<Catalog>{};
  const Result<Catalog> loaded = io::load_catalog(path);
  if (!loaded) return loaded.diagnostics();
  return {*loaded, loaded.diagnostics()};
}

}  // namespace flinch::cli
