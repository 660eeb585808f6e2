#include "view/scenery.hpp"

#include <cstdlib>

namespace demo {
namespace {

/// From 0 to 1, the same for the same arguments.
float chance(int index, int salt) {
  return static_cast<float>(scramble(static_cast<std::uint32_t>(index * 131 + salt)) & 0xFFFFU) / 0xFFFF;
}

float fraction(int part, int whole) { return static_cast<float>(part) / static_cast<float>(whole); }
int scaled(int size, float factor) { return static_cast<int>(static_cast<float>(size) * factor); }

/// Random heights every `period` pixels, with straight or rounded slopes between.
float slopes(int x, int period, int salt, bool rounded) {
  float along = fraction(x % period, period);
  if (rounded) along = along * along * (3 - 2 * along);
  return chance(x / period, salt) * (1 - along) + chance(x / period + 1, salt) * along;
}

/// A row of spires, one every `period` pixels.
float spires(int x, int period, int salt) {
  const float from_middle = fraction(std::abs(x % period - period / 2), period / 2);
  return (0.5F + 0.5F * chance(x / period, salt)) * (1 - 0.75F * from_middle);
}

float battlements(int x, int salt) {
  constexpr int tower_width = 28;
  return 0.2F + 0.75F * chance(x / tower_width, salt) + (x % tower_width / 4 % 2 == 0 ? 0.05F : 0);
}

/// The height of a ridge at `x`, from 0 to 1.
float profile(Ridge::Shape shape, int x, int salt) {
  switch (shape) {
    case Ridge::Shape::hills: return slopes(x, 60, salt, true);
    case Ridge::Shape::peaks: return 0.8F * slopes(x, 38, salt, false) + 0.2F * slopes(x, 9, salt, false);
    case Ridge::Shape::pines:
      return 0.35F * slopes(x, 70, salt, true) +
             0.65F * std::max(spires(x, 14, salt), spires(x + 5, 22, -salt));
    case Ridge::Shape::towers: return battlements(x, salt);
    case Ridge::Shape::roof: return 0.5F * slopes(x, 40, salt, true) + 0.5F * spires(x, 12, salt);
  }
  return 0;
}

void draw_sky(Canvas& canvas, const Theme& theme, int tick) {
  const int band = Canvas::height * 5 / 6 / static_cast<int>(theme.sky.size()) + 1;
  int top = 0;
  canvas.fill(Canvas::bounds, theme.sky.back());
  for (const Colour c : theme.sky) {
    for (int step = 1; step <= 3; ++step)
      canvas.dither({0, top - step * 3, Canvas::width, 3}, c, 16 - 4 * step);
    canvas.fill({0, top, Canvas::width, band}, c);
    top += band;
  }
  for (int star = 0; star < theme.stars; ++star) {
    const bool bright = (tick / 20 + star * 7) % 11 < 2;
    const float depth = chance(star, 2);
    canvas.plot(scaled(Canvas::width, chance(star, 1)), scaled(Canvas::height / 2, depth * depth),
                bright ? colour::white : colour::grey);
  }
  if (const int radius = theme.moon_radius; radius > 0) {
    const Point moon = theme.moon;
    canvas.disc(moon, radius, colour::cream);
    canvas.disc({moon.x + 1, moon.y - 1}, radius - 2, colour::white);
    canvas.disc({moon.x - radius / 4, moon.y - radius / 3}, radius / 5, colour::cream);
    canvas.disc({moon.x + radius / 3, moon.y + radius / 4}, radius / 4, colour::cream);
    canvas.disc({moon.x - radius / 3, moon.y + radius / 3}, radius / 9, colour::cream);
  }
}

class TilePainter {
 public:
  TilePainter(Canvas& canvas, const Art& art, const Level& level)
      : canvas_(canvas),
        level_(level),
        rock_(art.sprite(level.theme + "_rock")),
        deep_(art.sprite(level.theme + "_deep")),
        top_(art.sprite(level.theme + "_top")),
        decor_(art.sprite(level.theme + "_decor")),
        platform_(art.sprite(level.theme + "_platform")),
        spikes_(art.sprite("spikes")) {}

  void paint(int column, int row, Point at) {
    const std::uint32_t seed = scramble(static_cast<std::uint32_t>(column * 4099 + row));
    switch (level_.at(column, row)) {
      case Tile::solid: return paint_solid(column, row, at, seed);
      case Tile::platform: return canvas_.draw(platform_.variant(seed), at);
      case Tile::spikes: return canvas_.draw(spikes_.variant(seed), at);
      case Tile::empty:
        if (solid(column, row + 1) && seed % 5 < 2) canvas_.draw(decor_.variant(seed / 5), at);
    }
  }

 private:
  [[nodiscard]] bool solid(int column, int row) const { return level_.at(column, row) == Tile::solid; }

  [[nodiscard]] bool buried(int column, int row) const {
    for (int i = 0; i < 9; ++i) {
      if (!solid(column + i % 3 - 1, row + i / 3 - 1)) return false;
    }
    return true;
  }

  void paint_solid(int column, int row, Point at, std::uint32_t seed) {
    canvas_.draw((buried(column, row) ? deep_ : rock_).variant(seed), at);
    if (!solid(column, row - 1)) canvas_.draw(top_.variant(seed), at);
    if (!solid(column - 1, row)) canvas_.fill({at.x, at.y, 1, tile_size}, colour::ink);
    if (!solid(column + 1, row)) canvas_.fill({at.x + tile_size - 1, at.y, 1, tile_size}, colour::ink);
    if (!solid(column, row + 1)) canvas_.fill({at.x, at.y + tile_size - 1, tile_size, 1}, colour::ink);
  }

  Canvas& canvas_;
  const Level& level_;
  const Sprite& rock_;
  const Sprite& deep_;
  const Sprite& top_;
  const Sprite& decor_;
  const Sprite& platform_;
  const Sprite& spikes_;
};

}  // namespace

void draw_backdrop(Canvas& canvas, const Theme& theme, Point scroll, int tick) {
  constexpr int margin = 1000;  // Keeps x positive while the camera shakes.
  draw_sky(canvas, theme, tick);
  int salt = 0;
  for (const Ridge& ridge : theme.ridges) {
    const int left = margin + scroll.x * ridge.scroll_percent / 100;
    const int base = ridge.base - scroll.y * ridge.scroll_percent / 200;
    salt += 17;
    for (int x = 0; x < Canvas::width; ++x) {
      const int rise = scaled(ridge.height, profile(ridge.shape, left + x, salt));
      const bool hangs = ridge.shape == Ridge::Shape::roof;
      canvas.fill(hangs ? Box{x, 0, 1, base + rise} : Box{x, base - rise, 1, 2 * Canvas::height},
                  ridge.colour);
    }
  }
}

void draw_tiles(Canvas& canvas, const Art& art, const Level& level, Point camera) {
  TilePainter painter(canvas, art, level);
  for (int row = camera.y / tile_size - 1; row * tile_size < camera.y + Canvas::height; ++row) {
    for (int column = camera.x / tile_size - 1; column * tile_size < camera.x + Canvas::width; ++column) {
      painter.paint(column, row, {column * tile_size - camera.x, row * tile_size - camera.y});
    }
  }
}

}  // namespace demo
