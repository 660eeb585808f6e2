#include <algorithm>
#include <filesystem>

#include "base/utf8_path.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "definition_file.hpp"
#include "flinch/io.hpp"
#include "flinch/script.hpp"
#include "io/script/use.hpp"

namespace flinch::cli {
namespace {

namespace fs = std::filesystem;

/// In the order of their paths. Finding none is an error, since a test run must be able to fail.
Result<std::vector<fs::path>> find_scripts(const std::string& given) {
  std::error_code error;
  if (!fs::is_directory(to_path(given), error)) {
    if (to_path(given).extension() == ".script") return std::vector{to_path(given)};
    return Diagnostic{.message = "this is neither a folder nor a *.script file", .file = given};
  }
  std::vector<fs::path> scripts;
  for (fs::recursive_directory_iterator entry{to_path(given), error}; !error && entry != fs::end(entry);
       entry.increment(error)) {
    if (entry->path().extension() == ".script") scripts.push_back(entry->path());
  }
  if (error) return Diagnostic{.message = "cannot search the folder: " + error.message(), .file = given};
  if (scripts.empty())
    return Diagnostic{.message = "there is no *.script file in this folder", .file = given};
  std::ranges::sort(scripts);
  return scripts;
}

Result<void> run_test(const fs::path& path) {
  const Result<std::string> script = io::read_file(to_utf8(path));
  if (!script) return script.diagnostics();
  const auto use = io::find_use(*script, to_utf8(path));
  if (!use) return use.diagnostics();
  const fs::path file =
      *use ? path.parent_path() / to_path(**use) : fs::path{path}.replace_extension(".flinch.json");
  const Result<Definition<Rehearsal>> definition = rehearse_file(to_utf8(file));
  if (definition) return io::run_script(*definition, *script, {}, to_utf8(path));
  Diagnostics errors = definition.diagnostics();
  errors.back().notes.push_back("used by " + to_utf8(path) +
                                (*use ? "" : R"(, which has no use "FILE" line)"));
  return errors;
}

}  // namespace

Exit test(const TestOptions& options) {
  std::size_t passed = 0;
  std::size_t failed = 0;
  for (const std::string& given : options.paths) {
    const auto scripts = find_scripts(given);
    report(scripts.diagnostics());
    if (!scripts) {
      ++failed;
      continue;
    }
    for (const fs::path& script : *scripts) {
      const Result<void> outcome = run_test(script);
      report(outcome.diagnostics());
      ++(outcome ? passed : failed);
    }
  }
  print(std::to_string(passed) + " passed, " + std::to_string(failed) + " failed\n");
  return failed == 0 ? Exit::success : Exit::bad_input;
}

}  // namespace flinch::cli
