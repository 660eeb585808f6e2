#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <vector>

#include "flinch/playback.hpp"
#include "game/game.hpp"
#include "view/camera.hpp"
#include "view/cue_wiring.hpp"
#include "view/lettering.hpp"
#include "view/particles.hpp"

namespace demo {

/// Shows a game, and never changes it. The game and the art must outlive it.
class Scene {
 public:
  Scene(Game& game, const Art& art);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;
  ~Scene();

  /// Call it after each tick of the game.
  void tick();
  /// `marked` is a character to draw a frame round, and `news` a line to show above the controls.
  const Canvas& draw(const ButtonLabels& labels, std::optional<std::size_t> marked = {},
                     std::string_view news = {});

  /// The visible character nearest to a point on the canvas, if any is near.
  [[nodiscard]] std::optional<std::size_t> character_at(Point point);

  std::function<void(const std::vector<Tone>&)> on_sound;

 private:
  void begin_level();
  void set_off(std::string_view cue, const Actor* source);
  /// Null if it plays nothing, and so cannot be seen.
  [[nodiscard]] const Image* image_of(const flinch::Agent& character);
  [[nodiscard]] bool in_view(const Box& box) const;
  [[nodiscard]] Point on_canvas(Point point) const;
  void draw_standing(const Image& image, Point feet, Brush brush = {});
  void draw_characters();
  void draw_swarm();
  void draw_signs(const Lettering& lettering);
  void draw_marker(const Box& box);

  Game* game_;
  const Art* art_;
  CueWiring wiring_;
  Camera camera_;
  Particles particles_;
  Canvas canvas_;
  std::vector<flinch::Sample> sample_room_;
  int ticks_ = 0;
  int ticks_in_level_ = 0;
};

}  // namespace demo
