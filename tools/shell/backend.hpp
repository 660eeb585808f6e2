#pragma once

#include <SDL.h>

#include <array>
#include <deque>

struct ImDrawData;

/// Joins Dear ImGui to SDL. What differs between ImGui's versions is in backend.cpp alone.
namespace flinch::shell {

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

/// Makes a texture of the current font atlas, which the caller owns.
[[nodiscard]] SDL_Texture* upload_font(SDL_Renderer* renderer);

/// Debian 12's library lacks ImGui's own SDL_Renderer back end. `density` is pixels to an ImGui unit.
void render(const ImDrawData& data, SDL_Renderer* renderer, float density);

}  // namespace flinch::shell
