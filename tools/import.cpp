#include <algorithm>
#include <filesystem>
#include <system_error>

#include "base/utf8_path.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "flinch/io.hpp"
#include "flinch/unity.hpp"
#include "import_stamp.hpp"

namespace flinch::cli {
namespace {

namespace fs = std::filesystem;

bool is_controller(const ImportOptions& options) {
  std::error_code ignored;
  return options.output.ends_with(".controller") || options.output.ends_with(".overrideController") ||
         (io::would_overwrite(options.output) &&
          fs::equivalent(to_path(options.output), to_path(options.controller), ignored));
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

/// A base that is there may have been edited, or imported with other options, so it is never replaced.
Result<void> provide_base(const Model& variant, const std::string& output) {
  const fs::path place = (to_path(output).parent_path() / to_path(variant.extends.text)).lexically_normal();
  const std::string path = to_utf8(place);
  if (to_path(variant.extends.text).has_root_path() || place == to_path(output).lexically_normal())
    return Diagnostic{
        .message = "a variant's base is another file, with a relative path; name one with --base",
        .file = path};

  Model base = *variant.files.front().model;
  if (!io::would_overwrite(path)) {
    stamp(base);
    Result<void> saved = io::save(base, path);
    if (saved) report("Wrote its base, " + path + ".\n");
    return saved;
  }
  const Result<Model> loaded = io::load(path);
  const Result<Model> existing = loaded ? expand(*loaded) : loaded;
  if (!existing) return existing.diagnostics();
  for (const model::Clip& clip : variant.clips) {
    const auto named = [&](const model::Clip& other) { return other.name.text == clip.name.text; };
    const auto found = std::ranges::find_if(existing->clips, named);
    if (found != existing->clips.end() &&
        (found->meta["guid"].is_null() ||
         found->meta["guid"] == std::ranges::find_if(base.clips, named)->meta["guid"]))
      continue;
    return Diagnostic{
        .message = "this base lacks the clip '" + clip.name.text +
                   "' that the override swaps; import its controller again, or name another file with --base",
        .file = path};
  }
  report("Its base, " + path + ", is left as it is.\n");
  return {};
}

Result<void> write_definition(const Model& model, const ImportOptions& options) {
  if (options.output.empty()) {
    print(io::to_text(model));
    if (!model.extends.empty())
      report("It extends " + model.extends.text + ", which is written only with -o.\n");
    return {};
  }
  Result<void> allowed = options.force ? Result<void>() : check_replaceable(options.output);
  if (allowed && !model.extends.empty()) allowed = provide_base(model, options.output);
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
  unity::Options settings{.assets = options.assets, .base = options.base};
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
