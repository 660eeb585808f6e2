#include "commands.hpp"
#include "console.hpp"
#include "flinch/io.hpp"
#include "flinch/unity.hpp"

namespace flinch::cli {

Exit import_controller(const ImportOptions& options) {
  // A slip of the hand must not put the definition in the place of the controller.
  if (options.output == options.controller || options.output.ends_with(".controller")) {
    report(Diagnostics{
        {.message = "this would replace a controller; give -o another file, such as NAME.flinch.json",
         .file = options.output}});
    return Exit::wrong_usage;
  }
  unity::Options settings{.assets = options.assets};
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
