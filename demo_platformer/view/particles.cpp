#include "view/particles.hpp"

namespace demo {

void Particles::emit(const Burst& burst, const Box& source, int facing) {
  constexpr std::size_t most_sparks = 4000;
  constexpr std::uint32_t quarter_turn = 0x4000;
  const bool on_ground = burst.origin == Burst::Origin::feet;
  Point origin = on_ground ? source.feet() : source.centre();
  if (burst.origin == Burst::Origin::front) origin.x += facing * source.width / 2;

  for (int i = 0; i < burst.count && sparks_.size() < most_sparks; ++i) {
    const std::uint32_t angle = scramble(++emitted_);
    const float vigour = 0.3F + 0.7F * static_cast<float>(angle >> 24U) / 255;
    const float speed = vigour * static_cast<float>(burst.speed);
    const float rise = wave(angle) * speed;
    sparks_.push_back(
        {.position = to_vec(origin),
         .velocity = {wave(angle + quarter_turn) * speed, on_ground ? std::min(rise, -rise) / 2 : rise},
         .gravity = static_cast<float>(burst.gravity),
         .seconds_left = vigour * static_cast<float>(burst.milliseconds) / 1000,
         .colour = burst.colours[emitted_ % burst.colours.size()]});
  }
}

void Particles::trail(const Image& image, Point top_left, Brush brush) {
  constexpr int lifetime = 9;
  ghosts_.push_back({image, top_left, brush, lifetime});
}

void Particles::tick() {
  constexpr float drag = 0.96F;
  for (Spark& spark : sparks_) {
    spark.velocity = {spark.velocity.x * drag, spark.velocity.y * drag + spark.gravity * tick_seconds};
    spark.position.x += spark.velocity.x * tick_seconds;
    spark.position.y += spark.velocity.y * tick_seconds;
    spark.seconds_left -= tick_seconds;
  }
  for (Ghost& ghost : ghosts_) --ghost.ticks_left;
  std::erase_if(sparks_, [](const Spark& spark) { return spark.seconds_left <= 0; });
  std::erase_if(ghosts_, [](const Ghost& ghost) { return ghost.ticks_left <= 0; });
}

void Particles::draw_trails(Canvas& canvas, const Palette& palette, Point camera) const {
  for (const Ghost& ghost : ghosts_) {
    Brush brush = ghost.brush;
    for (int age = 6; age >= ghost.ticks_left; age -= 3) brush.tint = palette[brush.tint].shade;
    canvas.draw(ghost.image, {ghost.top_left.x - camera.x, ghost.top_left.y - camera.y}, brush);
  }
}

void Particles::draw_sparks(Canvas& canvas, Point camera) const {
  for (const Spark& spark : sparks_) {
    const int size = spark.seconds_left > 0.15F ? 2 : 1;
    const Point at = to_point(spark.position);
    canvas.fill({at.x - camera.x, at.y - camera.y - 1, size, size}, spark.colour);
  }
}

}  // namespace demo
