#include "offline/bake/bake.hpp"

#include "commands.hpp"
#include "console.hpp"
#include "definition_file.hpp"
#include "flinch/io.hpp"

namespace flinch::cli {
namespace {

/// As Make and Ninja read a path.
std::string in_rule(std::string_view path) {
  std::string escaped;
  for (const char letter : path) {
    if (letter == ' ' || letter == '#') escaped += '\\';
    escaped.append(letter == '$' ? 2 : 1, letter);
  }
  return escaped;
}

std::string rule_for(const BakeOptions& options, const Model& model) {
  std::string rule = in_rule(options.output) + ":";
  for (const std::string& file : files_of(model)) rule += " \\\n  " + in_rule(file);
  if (!options.types.empty()) rule += " \\\n  " + in_rule(options.types);
  return rule + "\n";
}

/// `mark` is in the first line of what an earlier bake wrote there.
Result<void> check_replaceable(const std::string& path, std::string_view mark) {
  if (path.empty() || !io::would_overwrite(path)) return {};
  const Result<std::string> present = io::read_text(path);
  if (present && present->find(mark) < present->find('\n')) return {};
  return Diagnostic{.message = "this was not made by flinch bake, so it is not replaced", .file = path};
}

/// A header that says the same keeps its time, so that tuning a number compiles none of the game again.
Result<void> update_file(const std::string& path, const std::string& text) {
  const Result<std::string> present = io::read_file(path);
  return present && *present == text ? Result<void>{} : io::write_file(path, text);
}

Result<void> bake_file(const BakeOptions& options) {
  const Result<std::optional<Catalog>> catalog = load_types(options.types);
  if (!catalog) return catalog.diagnostics();
  const Result<Definition<Rehearsal>> definition = rehearse_file(options.definition, *catalog);
  if (!definition) return definition.diagnostics();
  report(catalog.diagnostics());
  report(definition.diagnostics());

  const std::string header = options.output.substr(0, options.output.rfind('.')) + ".hpp";
  const Result<detail::BakedCode> code =
      detail::bake(*definition, {options.outer_namespace, header.substr(header.find_last_of("/\\") + 1)});
  if (!code) return code.diagnostics();
  for (const auto& [path, mark] :
       {std::pair{options.output, detail::baked_mark}, std::pair{header, detail::baked_mark},
        std::pair{options.depfile, std::string_view{": \\"}}}) {
    if (Result<void> replaceable = check_replaceable(path, mark); !replaceable) return replaceable;
  }
  if (Result<void> written = update_file(header, code->header); !written) return written;
  if (!options.depfile.empty()) {
    if (Result<void> written = io::write_file(options.depfile, rule_for(options, definition->model()));
        !written)
      return written;
  }
  // Last, since a build goes by its time.
  return io::write_file(options.output, code->source);
}

}  // namespace

Exit bake(const BakeOptions& options) {
  const Result<void> baked = bake_file(options);
  report(baked.diagnostics());
  return baked ? Exit::success : Exit::bad_input;
}

}  // namespace flinch::cli
