#include "commands.hpp"
#include "console.hpp"
#include "flinch/io.hpp"
#include "flinch/unity.hpp"

namespace flinch::cli {
namespace {

/// So that a slip of the hand cannot put a definition in the place of the controller, or of a clip.
bool is_unity_asset(const std::string& path) {
  if (path.ends_with(".json")) return false;
  const Result<std::string> text = io::read_text(path);
  return text && text->starts_with("%YAML");
}

}  // namespace

Exit import_controller(const ImportOptions& options) {
  if (!options.output.empty() && is_unity_asset(options.output)) {
    report(Diagnostics{{.message = "this is a Unity asset; give -o another file, such as NAME.flinch.json",
                        .file = options.output}});
    return Exit::wrong_usage;
  }
  unity::Options settings;
  if (!options.assets.empty()) settings.assets.push_back(options.assets);
  for (const ImportOptions::Length& length : options.lengths)
    settings.lengths.push_back({length.name, length.seconds});

  const Result<unity::Import> imported = unity::import_file(options.controller, settings);
  report(imported.diagnostics());
  if (!imported) return Exit::bad_input;
  if (options.output.empty()) {
    print(io::to_text(imported->model));
  } else if (const Result<void> saved = io::save(imported->model, options.output); !saved) {
    report(saved.diagnostics());
    return Exit::bad_input;
  }
  report(unity::to_string(imported->summary));
  return Exit::success;
}

}  // namespace flinch::cli
