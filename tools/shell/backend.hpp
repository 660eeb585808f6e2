#pragma once

#include <SDL.h>

#include <array>
#include <deque>
#include <vector>

struct ImDrawData;

/// Joins Dear ImGui to SDL. What differs between ImGui's versions is in backend.cpp, but for fonts.
namespace flinch::shell {

/// A key as shortcuts mean it: the Latin letter that it types, and on a layout of another script, the one
/// that a US keyboard has in its place. Both of its codes then say so, since ImGui's versions differ in which
/// they read.
[[nodiscard]] SDL_Keysym shortcut_key(SDL_Keysym key);

/// Call it inside a popup.
void close_popup_on_escape();

/// Hands SDL's events to the current ImGui context, at most one click or key a frame so that none is lost.
class Input {
 public:
  Input(SDL_Window* window, SDL_Renderer* renderer);
  Input(const Input&) = delete;
  Input& operator=(const Input&) = delete;
  ~Input();

  void feed(const SDL_Event& event) { events_.push_back(event); }
  [[nodiscard]] bool waiting() const { return !events_.empty(); }
  void begin_frame();
  /// Forgets what is waiting, but lets go of keys and buttons.
  void drop();

 private:
  void apply(const SDL_Event& event);

  std::deque<SDL_Event> events_;
  SDL_Point mouse_{-1, -1};
  std::array<bool, 3> buttons_{};
  Uint16 modifiers_ = 0;
};

/// While it lives, the renderer works in the output's own pixels, unclipped.
class PlainRenderer {
 public:
  explicit PlainRenderer(SDL_Renderer* renderer);
  PlainRenderer(const PlainRenderer&) = delete;
  PlainRenderer& operator=(const PlainRenderer&) = delete;
  ~PlainRenderer();

 private:
  SDL_Renderer* renderer_;
  SDL_FPoint scale_{};
  SDL_Rect viewport_{};
  SDL_Rect clip_{};
  SDL_BlendMode blend_{};
};

[[nodiscard]] bool is_software(SDL_Renderer* renderer);

/// Draws the current ImGui context's frames, and owns its textures. Debian 12's library lacks ImGui's own
/// SDL_Renderer back end.
class Renderer {
 public:
  explicit Renderer(SDL_Renderer* renderer);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  /// Call it when the context's fonts have been added anew.
  void take_fonts();
  /// `density` is pixels to an ImGui unit.
  void render(const ImDrawData& data, float density);

 private:
  /// Of RGBA pixels.
  SDL_Texture* create_texture(const void* pixels, int width, int height);
  void destroy_texture(SDL_Texture* texture);

  SDL_Renderer* renderer_;
  std::vector<SDL_Texture*> textures_;
};

}  // namespace flinch::shell
