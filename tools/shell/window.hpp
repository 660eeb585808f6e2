#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "flinch/result.hpp"

struct SDL_Renderer;
struct SDL_Window;
union SDL_Event;

namespace flinch::shell {

struct WindowOptions {
  std::string title{};
  int width = 1280;
  int height = 720;
  /// Draw into memory, with no display and no input.
  bool offscreen = false;
  /// Offscreen only: draw this many times as large and shrink when saving. SDL's software renderer has whole
  /// pixels only, so lines and scaled text need 2 or 3 to look smooth.
  int supersample = 1;
};

/// A resizable SDL window with a renderer and a Dear ImGui context. One at a time.
///
/// A frame is: `feed` every event; draw with `renderer()`; if there is UI, `begin_ui`, ImGui calls, `end_ui`;
/// perhaps `save_png`; `present`.
class Window {
 public:
  /// An error if a window is wanted and there is no display.
  [[nodiscard]] static Result<Window> open(const WindowOptions& options);

  Window(Window&& other) noexcept;
  Window& operator=(Window&& other) noexcept;
  ~Window();

  [[nodiscard]] SDL_Renderer* renderer() const;
  /// Null when offscreen.
  [[nodiscard]] SDL_Window* handle() const;

  /// Gives the UI an event. Those fed during a frame that has no UI are dropped.
  void feed(SDL_Event event);
  /// The UI takes one click or key a frame; this says that more are waiting, so do not sleep.
  [[nodiscard]] bool input_waiting() const;

  /// Loads the glyphs for this UTF-8 text. Latin, Greek, Cyrillic and what is typed or pasted need no call.
  void include_glyphs(std::string_view text);
  /// The same for a definition file and those that it uses.
  void include_glyphs_of(const std::string& definition);

  void begin_ui();
  /// Draws the UI over what is there, and leaves the renderer's scale, viewport and clip as they were.
  void end_ui();
  /// In place of `end_ui`: lets the UI settle without the cost of drawing it.
  void discard_ui();

  /// Saves what has been drawn since the last `present`. Replaces nothing but a PNG picture.
  Result<void> save_png(const std::string& path) const;
  /// Waits for the display's refresh where the driver can; cap the frame rate yourself as well.
  void present();

 private:
  struct Parts;
  explicit Window(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace flinch::shell
