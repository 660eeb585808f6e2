#include "stage.hpp"

#include <algorithm>
#include <cmath>
#include <glm/gtc/color_space.hpp>
#include <glm/gtc/matrix_transform.hpp>
#include <limits>

namespace skinned {
namespace {

const glm::vec3 to_light = normalize(glm::vec3{-0.2F, 1, 0.55F});
const glm::vec3 to_camera = normalize(glm::vec3{-1, 0.33F, 0.8F});

std::uint32_t to_pixel(glm::vec3 linear) {
  const glm::uvec3 bytes{convertLinearToSRGB(linear) * 255.0F};
  return bytes.x << 16U | bytes.y << 8U | bytes.z;
}

/// Twice the signed area of the triangle on the picture.
float area(const glm::vec3& a, const glm::vec3& b, float x, float y) {
  return (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
}

}  // namespace

Stage::Stage(const std::vector<glm::vec3>& standing) {
  glm::vec3 low = standing.front();
  glm::vec3 high = low;
  for (const glm::vec3& vertex : standing) {
    low = min(low, vertex);
    high = max(high, vertex);
  }
  floor_ = low.y;
  high.y += (high.y - low.y) * 0.4F;
  const glm::vec3 centre = (low + high) / 2.0F;
  camera_ = scale(glm::mat4{1}, glm::vec3{1, -1, -1} * 1.8F / distance(low, high)) *
            lookAt(centre, centre - to_camera * distance(low, high), glm::vec3{0, 1, 0});
}

void Stage::draw(SDL_Renderer* renderer, const std::vector<Triangle>& triangles,
                 const std::vector<glm::vec3>& vertices) {
  glm::ivec2 size{0};
  SDL_GetRendererOutputSize(renderer, &size.x, &size.y);
  if (size != size_)
    texture_.reset(
        SDL_CreateTexture(renderer, SDL_PIXELFORMAT_RGB888, SDL_TEXTUREACCESS_STREAMING, size.x, size.y));
  size_ = size;
  pixels_.assign(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y),
                 to_pixel({0.72F, 0.76F, 0.8F}));
  depths_.assign(pixels_.size(), std::numeric_limits<float>::max());

  const std::uint32_t shadow = to_pixel({0.46F, 0.5F, 0.56F});
  for (const Triangle& triangle : triangles) {
    Corners corners{vertices[triangle.vertices[0]], vertices[triangle.vertices[1]],
                    vertices[triangle.vertices[2]]};
    for (glm::vec3& corner : corners) corner -= to_light * ((corner.y - floor_) / to_light.y);
    fill(corners, shadow);
  }
  // The shadow hides nothing, even of a foot that dips below the floor.
  std::ranges::fill(depths_, std::numeric_limits<float>::max());
  for (const Triangle& triangle : triangles) {
    const Corners corners{vertices[triangle.vertices[0]], vertices[triangle.vertices[1]],
                          vertices[triangle.vertices[2]]};
    const glm::vec3 normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
    if (!(length(normal) > 0)) continue;
    const float light = 0.55F + 0.5F * dot(normalize(faceforward(normal, -to_camera, normal)), to_light);
    fill(corners, to_pixel(triangle.colour * light));
  }
  SDL_UpdateTexture(texture_.get(), nullptr, pixels_.data(), size.x * 4);
  SDL_RenderCopy(renderer, texture_.get(), nullptr, nullptr);
}

void Stage::fill(Corners corners, std::uint32_t colour) {
  const glm::vec3 middle{glm::vec2{size_} / 2.0F, 0};
  for (glm::vec3& corner : corners)
    corner = middle + glm::vec3{camera_ * glm::vec4{corner, 1}} * std::min(middle.x, middle.y);
  const auto& [a, b, c] = corners;
  const float whole = area(a, b, c.x, c.y);
  if (!std::isnormal(whole)) return;
  const glm::ivec2 from{clamp(glm::vec2{min(min(a, b), c)}, glm::vec2{0}, glm::vec2{size_})};
  const glm::ivec2 until{clamp(glm::vec2{max(max(a, b), c)} + 1.0F, glm::vec2{0}, glm::vec2{size_})};
  for (int row = from.y; row < until.y; ++row) {
    for (int column = from.x; column < until.x; ++column) {
      const auto x = static_cast<float>(column);
      const auto y = static_cast<float>(row);
      const float of_a = area(b, c, x, y) / whole;
      const float of_b = area(c, a, x, y) / whole;
      const float of_c = area(a, b, x, y) / whole;
      const float depth = of_a * a.z + of_b * b.z + of_c * c.z;
      const int at = row * size_.x + column;
      if (of_a < 0 || of_b < 0 || of_c < 0 || depth >= depths_[static_cast<std::size_t>(at)]) continue;
      depths_[static_cast<std::size_t>(at)] = depth;
      pixels_[static_cast<std::size_t>(at)] = colour;
    }
  }
}

}  // namespace skinned
