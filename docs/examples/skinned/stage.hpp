#pragma once

#include <SDL.h>

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

#include "rig.hpp"

namespace skinned {

/// Draws a mesh and its shadow. It fills the pixels itself, since SDL's renderer has no depth buffer.
class Stage {
 public:
  /// Aims the camera at those vertices, with room for a jump. The floor is at the lowest.
  explicit Stage(const std::vector<glm::vec3>& standing);

  void draw(SDL_Renderer* renderer, const std::vector<Triangle>& triangles,
            const std::vector<glm::vec3>& vertices);

 private:
  using Corners = std::array<glm::vec3, 3>;

  void fill(Corners corners, std::uint32_t colour);

  /// To a picture that runs from -1 to 1 on its shorter side, with z as the distance.
  glm::mat4 camera_{1};
  float floor_ = 0;
  glm::ivec2 size_{0};
  std::vector<std::uint32_t> pixels_;
  std::vector<float> depths_;
  std::unique_ptr<SDL_Texture, void (*)(SDL_Texture*)> texture_{nullptr, SDL_DestroyTexture};
};

}  // namespace skinned
