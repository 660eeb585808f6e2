#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "game/geometry.hpp"

namespace demo {

/// A symbol from art/palette.art.
using Colour = char;

/// The colours that the code itself draws with.
namespace colour {
inline constexpr Colour none = '.';
inline constexpr Colour ink = 'k';
inline constexpr Colour night = 'n';
inline constexpr Colour plum = 'p';
inline constexpr Colour salmon = 's';
inline constexpr Colour cream = 'c';
inline constexpr Colour white = 'w';
inline constexpr Colour yellow = 'y';
inline constexpr Colour orange = 'o';
inline constexpr Colour red = 'r';
inline constexpr Colour aqua = 'a';
inline constexpr Colour silver = 'e';
inline constexpr Colour grey = 'E';
}  // namespace colour

struct Swatch {
  std::uint32_t rgb = 0;
  /// A darker colour. `none` if the palette lacks this swatch.
  Colour shade = colour::none;
};

struct Palette {
  [[nodiscard]] Swatch& operator[](Colour c) { return swatches[static_cast<unsigned char>(c)]; }
  [[nodiscard]] const Swatch& operator[](Colour c) const { return swatches[static_cast<unsigned char>(c)]; }

  std::vector<Swatch> swatches = std::vector<Swatch>(256);
};

struct Image {
  int width = 0;
  int height = 0;
  /// Row by row.
  std::string pixels{};
};

struct Brush {
  bool mirrored = false;
  /// Replaces every colour of the image.
  Colour tint = colour::none;
  int scale = 1;
};

/// The picture of one frame, in palette colours. What falls outside is clipped.
class Canvas {
 public:
  static constexpr int width = 320;
  static constexpr int height = 180;
  static constexpr Box bounds{0, 0, width, height};

  void plot(int x, int y, Colour c) {
    if (x >= 0 && x < width && y >= 0 && y < height) pixels_[index(x, y)] = c;
  }
  void fill(const Box& box, Colour c);
  /// Fills `sixteenths` of the box's pixels, in an even pattern.
  void dither(const Box& box, Colour c, int sixteenths);
  void disc(Point centre, int radius, Colour c);
  void draw(const Image& image, Point top_left, Brush brush = {});
  void darken(const Box& box, const Palette& palette);

  [[nodiscard]] const std::string& pixels() const { return pixels_; }

 private:
  static std::size_t index(int x, int y) {
    return static_cast<std::size_t>(y) * width + static_cast<std::size_t>(x);
  }

  std::string pixels_ = std::string(index(0, height), colour::ink);
};

}  // namespace demo
