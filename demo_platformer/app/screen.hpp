#pragma once

#include <SDL.h>

#include <cstdint>
#include <memory>
#include <vector>

#include "view/canvas.hpp"

namespace demo {

/// Puts a canvas on an SDL renderer, as large as fits and with sharp pixels.
class Screen {
 public:
  explicit Screen(SDL_Renderer* renderer)
      : renderer_(renderer),
        texture_(SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING,
                                   Canvas::width, Canvas::height),
                 SDL_DestroyTexture) {}

  /// `area` is in window coordinates, each of which is `density` pixels.
  void show(const Canvas& canvas, const Palette& palette, const Box& area, float density) {
    const auto dense = [&](int length) { return static_cast<int>(static_cast<float>(length) * density); };
    int width = std::min(dense(area.width), dense(area.height) * Canvas::width / Canvas::height);
    // Pixels of uneven size would shimmer, so prefer a whole multiple unless that wastes much room.
    if (width % Canvas::width < width / 5) width -= width % Canvas::width;
    const int height = width * Canvas::height / Canvas::width;
    picture_ = {dense(area.centre().x) - width / 2, dense(area.centre().y) - height / 2, width, height};
    density_ = density;

    rgb_.clear();
    for (const Colour c : canvas.pixels()) rgb_.push_back(palette[c].rgb);
    SDL_UpdateTexture(texture_.get(), nullptr, rgb_.data(), Canvas::width * sizeof(std::uint32_t));
    SDL_SetRenderDrawColor(renderer_, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer_);
    SDL_RenderCopy(renderer_, texture_.get(), nullptr, &picture_);
  }

  /// The canvas's pixel at a point of the window. It may be outside the canvas.
  [[nodiscard]] Point canvas_point(Point in_window) const {
    const Point pixel = to_point({to_vec(in_window).x * density_, to_vec(in_window).y * density_});
    return {(pixel.x - picture_.x) * Canvas::width / std::max(picture_.w, 1),
            (pixel.y - picture_.y) * Canvas::height / std::max(picture_.h, 1)};
  }

 private:
  SDL_Renderer* renderer_;
  std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)> texture_;
  std::vector<std::uint32_t> rgb_;
  SDL_Rect picture_{};
  float density_ = 1;
};

}  // namespace demo
