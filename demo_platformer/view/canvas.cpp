#include "view/canvas.hpp"

namespace demo {
namespace {

/// Calls `visit(x, y)` for each pixel of the box that is on the canvas.
template <class Visit>
void for_each_pixel(const Box& box, Visit visit) {
  const int left = std::max(box.x, 0);
  const int right = std::min(box.right(), Canvas::width);
  const int bottom = std::min(box.bottom(), Canvas::height);
  for (int y = std::max(box.y, 0); y < bottom; ++y) {
    for (int x = left; x < right; ++x) visit(x, y);
  }
}

/// The 4 by 4 Bayer matrix.
int dither_rank(int x, int y) {
  const auto two_by_two = [](int column, int row) { return ((column ^ row) & 1) * 2 + (row & 1); };
  return two_by_two(x, y) * 4 + two_by_two(x / 2, y / 2);
}

}  // namespace

void Canvas::fill(const Box& box, Colour c) {
  for_each_pixel(box, [&](int x, int y) { pixels_[index(x, y)] = c; });
}

void Canvas::dither(const Box& box, Colour c, int sixteenths) {
  for_each_pixel(box, [&](int x, int y) {
    if (dither_rank(x, y) < sixteenths) pixels_[index(x, y)] = c;
  });
}

void Canvas::disc(Point centre, int radius, Colour c) {
  for_each_pixel(Box{centre.x, centre.y, 1, 1}.grown(radius, radius), [&](int x, int y) {
    const Point from{x - centre.x, y - centre.y};
    if (from.x * from.x + from.y * from.y < radius * radius + radius) pixels_[index(x, y)] = c;
  });
}

void Canvas::draw(const Image& image, Point top_left, Brush brush) {
  const Box box{top_left.x, top_left.y, image.width * brush.scale, image.height * brush.scale};
  for_each_pixel(box, [&](int x, int y) {
    const int column = (brush.mirrored ? box.right() - 1 - x : x - box.x) / brush.scale;
    const int source = (y - box.y) / brush.scale * image.width + column;
    const Colour c = image.pixels[static_cast<std::size_t>(source)];
    if (c != colour::none) pixels_[index(x, y)] = brush.tint == colour::none ? c : brush.tint;
  });
}

void Canvas::darken(const Box& box, const Palette& palette) {
  for_each_pixel(box, [&](int x, int y) { pixels_[index(x, y)] = palette[pixels_[index(x, y)]].shade; });
}

}  // namespace demo
