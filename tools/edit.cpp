#include <SDL.h>

#include <utility>

#include "commands.hpp"
#include "console.hpp"
#include "flinch/io.hpp"
#include "flinch/ui/editor.hpp"
#include "shell/editing.hpp"
#include "shell/window.hpp"

namespace flinch::cli {
namespace {

/// An immediate-mode UI takes a few frames to settle after its last input.
constexpr int settling_frames = 4;
constexpr Uint64 frame_milliseconds = 16;
/// While idle it still wakes to look at the files and to back them up.
constexpr int idle_milliseconds = 500;

Exit fail(const Diagnostics& diagnostics) {
  report(diagnostics);
  return Exit::bad_input;
}

/// False once the editor has closed.
bool draw(shell::Window& window, ui::Editor& editor) {
  window.begin_ui();
  const bool open = editor.show();
  window.end_ui();
  return open;
}

Exit take_screenshot(shell::Window& window, ui::Editor& editor, const std::string& path) {
  for (int frame = 1; frame < settling_frames; ++frame) {
    window.begin_ui();
    editor.show();
    window.discard_ui();
  }
  draw(window, editor);
  const Result<void> saved = window.save_png(path);
  return saved ? Exit::success : fail(saved.diagnostics());
}

void interact(shell::Window& window, ui::Editor& editor) {
  std::string path;
  for (int unsettled = settling_frames;; unsettled = std::max(unsettled - 1, 0)) {
    if (std::exchange(path, editor.path()) != editor.path()) {
      window.include_glyphs_of(path);
      SDL_SetWindowTitle(window.handle(), (path + " - flinch").c_str());
    }
    if (window.input_waiting()) unsettled = settling_frames;
    if (unsettled == 0 && !editor.is_playing()) SDL_WaitEventTimeout(nullptr, idle_milliseconds);
    const Uint64 due = SDL_GetTicks64() + frame_milliseconds;
    for (SDL_Event event; SDL_PollEvent(&event) != 0; unsettled = settling_frames) {
      if (event.type == SDL_QUIT) editor.request_close();
      window.feed(event);
    }
    if (!draw(window, editor)) return;
    window.present();
    if (const Uint64 now = SDL_GetTicks64(); now < due) SDL_Delay(static_cast<Uint32>(due - now));
  }
}

}  // namespace

Exit edit(const EditOptions& options) {
  const bool screenshot = !options.screenshot.empty();
  std::optional<Catalog> catalog;
  if (!options.types.empty()) {
    Result<Catalog> loaded = io::load_catalog(options.types);
    if (!loaded) return fail(loaded.diagnostics());
    catalog = *std::move(loaded);
  }
  if (screenshot) {
    if (const Result<Model> model = io::load(options.definition); !model) return fail(model.diagnostics());
  }
  const std::string type_names = io::to_text(catalog.value_or(Catalog{}));
  auto editor =
      ui::Editor::open(options.definition, {.catalog = std::move(catalog),
                                            .fill_viewport = true,
                                            .recent_list = screenshot ? "" : shell::recent_list_path(),
                                            .picture = shell::SheetPictures{}});
  if (!editor) return fail(editor.diagnostics());

  auto window = shell::Window::open({.title = options.definition + " - flinch",
                                     .width = 1600,
                                     .height = 900,
                                     .offscreen = screenshot,
                                     .supersample = 3});
  if (!window) {
    report(window.diagnostics());
    if (!screenshot) report("--screenshot FILE.png draws the file with no display.\n");
    return Exit::bad_input;
  }
  window->include_glyphs(type_names);
  window->include_glyphs_of(options.definition);
  if (screenshot) return take_screenshot(*window, *editor, options.screenshot);
  interact(*window, *editor);
  return Exit::success;
}

}  // namespace flinch::cli
