#pragma once

#include <map>
#include <string>

#include "flinch/flinch.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/script.hpp"
#include "io/helpers.hpp"

namespace flinch::test {

inline constexpr double frame = 1 / 60.0;

/// `keys` are those of a file's top level, but for its version.
inline std::string file_of(const std::string& keys) { return "{\"flinch\": 1, " + keys + '}'; }

inline Model model_of(const std::string& keys) { return must(io::parse(file_of(keys), "test.flinch.json")); }

/// The keys of each file, by its path.
using Files = std::map<std::string, std::string>;

inline Result<Model> load_from(const Files& files, const std::string& path) {
  return io::load(path, [&](const std::string& wanted) -> Result<std::string> {
    const auto found = files.find(wanted);
    if (found == files.end()) return Diagnostics{{.message = "not in the archive", .file = wanted}};
    return file_of(found->second);
  });
}

/// The trace, and then any errors.
inline std::string trace_of(const Model& model, const std::string& script) {
  std::string trace;
  const Result<void> outcome = io::run_script(must(rehearse(model)), script, [&](std::string_view line) {
    trace += line;
    return true;
  });
  return trace + brief(outcome.diagnostics());
}

/// The errors of a script, which are mostly its failed `expect` lines.
inline std::string failures_of(const Model& model, const std::string& script) {
  return brief(
      io::run_script(must(rehearse(model)), script, [](std::string_view) { return true; }).diagnostics());
}

}  // namespace flinch::test
