#include <filesystem>
#include <system_error>

#include "commands.hpp"
#include "console.hpp"
#include "flinch/io.hpp"
#include "flinch/unity.hpp"
#include "import_stamp.hpp"

namespace flinch::cli {
namespace {

bool is_controller(const ImportOptions& options) {
  const auto path = [](const std::string& text) { return std::u8string(text.begin(), text.end()); };
  std::error_code ignored;
  return options.output.ends_with(".controller") ||
         (io::would_overwrite(options.output) &&
          std::filesystem::equivalent(path(options.output), path(options.controller), ignored));
}

/// An error if writing to `path` would lose somebody's work.
Result<void> check_replaceable(const std::string& path) {
  if (!io::would_overwrite(path)) return {};
  const Result<std::string> text = io::read_text(path);
  if (text && has_intact_stamp(*text)) return {};
  return Diagnostic{.message =
                        "this file has been edited since it was imported, or no import wrote it; give -o "
                        "another file, or --force to replace it",
                    .file = path};
}

Result<void> write_definition(const Model& model, const ImportOptions& options) {
  if (options.output.empty()) {
    print(io::to_text(model));
    return {};
  }
  const Result<void> allowed = options.force ? Result<void>() : check_replaceable(options.output);
  return allowed ? io::save(model, options.output) : allowed;
}

}  // namespace

Exit import_controller(const ImportOptions& options) {
  // Not even --force puts the definition in the place of the controller.
  if (is_controller(options)) {
    report(Diagnostics{
        {.message = "this would replace a controller; give -o another file, such as NAME.flinch.json",
         .file = options.output}});
    return Exit::wrong_usage;
  }
  unity::Options settings{.assets = options.assets};
  for (const ImportOptions::Length& length : options.lengths)
    settings.lengths.push_back({length.name, length.seconds});

  Result<unity::Import> imported = unity::import_file(options.controller, settings);
  report(imported.diagnostics());
  if (!imported) return Exit::bad_input;
  stamp(imported->model);
  if (const Result<void> written = write_definition(imported->model, options); !written) {
    report(written.diagnostics());
    return Exit::bad_input;
  }
  report(unity::to_string(imported->summary));
  return Exit::success;
}

}  // namespace flinch::cli
