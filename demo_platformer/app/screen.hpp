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

  void set(const Canvas& canvas, const Palette& palette) {
    rgb_.clear();
    for (const Colour c : canvas.pixels()) rgb_.push_back(palette[c].rgb);
    SDL_UpdateTexture(texture_.get(), nullptr, rgb_.data(), Canvas::width * sizeof(std::uint32_t));
  }

  /// Where the picture goes in that area.
  [[nodiscard]] static Box fit(const Box& area) {
    int width = std::max(std::min(area.width, area.height * Canvas::width / Canvas::height), 1);
    // Pixels of uneven size would shimmer, so prefer a whole multiple unless that wastes much room.
    if (width % Canvas::width < width / 5) width -= width % Canvas::width;
    const int height = std::max(width * Canvas::height / Canvas::width, 1);
    return {area.x + (area.width - width) / 2, area.y + (area.height - height) / 2, width, height};
  }

  /// In the renderer's present units.
  void draw(const Box& picture) const {
    const SDL_Rect rect{picture.x, picture.y, picture.width, picture.height};
    SDL_RenderCopy(renderer_, texture_.get(), nullptr, &rect);
  }

  /// Over all of the output, with black bars.
  void fill() const {
    Box output;
    SDL_GetRendererOutputSize(renderer_, &output.width, &output.height);
    SDL_SetRenderDrawColor(renderer_, 0, 0, 0, SDL_ALPHA_OPAQUE);
    SDL_RenderClear(renderer_);
    draw(fit(output));
  }

 private:
  SDL_Renderer* renderer_;
  std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)> texture_;
  std::vector<std::uint32_t> rgb_;
};

}  // namespace demo
