#include "view/scene.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>

#include "view/look.hpp"
#include "view/overlay.hpp"
#include "view/scenery.hpp"

namespace demo {

Scene::Scene(Game& game, const Art& art)
    : game_(&game),
      art_(&art),
      wiring_(game, [this](std::string_view cue, const Actor* source) { set_off(cue, source); }) {
  game.world().on_entered = [this] { begin_level(); };
  game.world().on_spawned = [this] { wiring_.watch_characters(); };
  begin_level();
}

Scene::~Scene() { game_->world().on_entered = game_->world().on_spawned = nullptr; }

void Scene::begin_level() {
  const Stage& stage = game_->world().stage();
  wiring_.watch_characters();
  camera_.jump_to(stage.hero().body.box, stage.level.bounds());
  particles_ = {};
  ticks_in_level_ = 0;
}

void Scene::set_off(std::string_view cue, const Actor* source) {
  const auto found = art_->cues.find(cue);
  if (found == art_->cues.end() || (source != nullptr && !in_view(source->body.box))) return;
  if (on_sound) on_sound(found->second.tones);
  camera_.shake(found->second.shake);
  if (source == nullptr) return;
  for (const Burst& burst : found->second.bursts) particles_.emit(burst, source->body.box, source->facing);
}

void Scene::tick() {
  const World& world = game_->world();
  const Stage& stage = world.stage();
  ++ticks_;
  ++ticks_in_level_;
  camera_.follow(stage.hero().body.box, stage.hero().facing, stage.level.bounds());
  particles_.tick();
  for (std::size_t i = 0; ticks_ % 2 == 0 && i < stage.actors.size(); ++i) {
    const Actor& actor = stage.actors[i];
    if (actor.body.velocity == Vec2{}) continue;
    const flinch::Agent& character = world.characters()[i].controller;
    const Colour trail = Look::of(character).trail;
    const Image* image = trail == colour::none ? nullptr : image_of(character);
    if (image == nullptr) continue;
    const Box box = standing_at(actor.body.box.feet(), image->width, image->height);
    particles_.trail(*image, {box.x, box.y}, {.mirrored = actor.facing < 0, .tint = trail});
  }
}

const Canvas& Scene::draw(const ButtonLabels& labels, std::optional<std::size_t> marked,
                          std::string_view news) {
  const Stage& stage = game_->world().stage();
  const Lettering lettering(*art_, labels);
  const Point corner = camera_.corner();
  const Point scroll{corner.x, corner.y + Canvas::height - stage.level.bounds().height};

  draw_backdrop(canvas_, art_->theme(stage.level.theme), scroll, ticks_);
  draw_swarm();
  draw_tiles(canvas_, *art_, stage.level, corner);
  for (const Sign& sign : stage.level.signs) draw_standing(art_->sprite("sign").frame(0), sign.feet);
  particles_.draw_trails(canvas_, art_->palette, corner);
  draw_characters();
  for (const Shot& shot : stage.shots) {
    const Point feet = shot.body.box.feet();
    draw_standing(
        art_->sprite(shot.fiery ? "ember" : "shot").variant(static_cast<std::uint32_t>(feet.x / tile_size)),
        feet);
  }
  particles_.draw_sparks(canvas_, corner);
  if (current_meta(game_->flow())["screen"].is_null()) draw_signs(lettering);
  if (marked) draw_marker(stage.actors[*marked].body.box.grown(4, 4));
  draw_overlay(canvas_, *art_, lettering, *game_, ticks_in_level_);
  if (!news.empty()) {
    canvas_.fill(standing_at({Canvas::width / 2, Canvas::height - 10}, lettering.width(news) + 8, 9),
                 colour::ink);
    lettering.write(canvas_, news, {Canvas::width / 2, Canvas::height - 17}, {colour::aqua, Align::centre});
  }
  return canvas_;
}

std::optional<std::size_t> Scene::character_at(Point point) {
  const World& world = game_->world();
  std::optional<std::size_t> nearest;
  int least = 24;
  for (std::size_t i = 0; i < world.characters().size(); ++i) {
    const Point centre = on_canvas(world.stage().actors[i].body.box.centre());
    const int distance = std::abs(centre.x - point.x) + std::abs(centre.y - point.y);
    if (distance >= least || image_of(world.characters()[i].controller) == nullptr) continue;
    least = distance;
    nearest = i;
  }
  return nearest;
}

// Pixel art cannot be blended, so this takes the heaviest sample. A later layer covers an earlier one.
const Image* Scene::image_of(const flinch::Agent& character) {
  sample_room_.resize(character.definition().most_samples());
  const Image* image = nullptr;
  for (const flinch::State layer : character.definition().layers()) {
    const flinch::LayerSamples shown = character.samples(layer, sample_room_);
    if (shown.samples.empty() || shown.weight <= 0) continue;
    const flinch::Sample sample = std::ranges::max(shown.samples, {}, &flinch::Sample::weight);
    image = &art_->sprite(sample.clip->source).frame(sample.frame);
  }
  return image;
}

bool Scene::in_view(const Box& box) const {
  return box.moved(-camera_.corner().x, -camera_.corner().y).overlaps(Canvas::bounds.grown(32, 32));
}

Point Scene::on_canvas(Point point) const {
  return {point.x - camera_.corner().x, point.y - camera_.corner().y};
}

void Scene::draw_standing(const Image& image, Point feet, Brush brush) {
  const Box box = standing_at(on_canvas(feet), image.width, image.height);
  canvas_.draw(image, {box.x, box.y}, brush);
}

void Scene::draw_characters() {
  const World& world = game_->world();
  const bool blinked = world.stage().progress.tally.ticks / 3 % 3 == 0;
  for (const Team team : {Team::none, Team::enemy, Team::hero}) {
    for (std::size_t i = 0; i < world.characters().size(); ++i) {
      const Actor& actor = world.stage().actors[i];
      if (actor.team != team || !in_view(actor.body.box)) continue;
      const flinch::Agent& character = world.characters()[i].controller;
      const Image* image = image_of(character);
      if (image == nullptr) continue;
      const Look look = Look::of(character);
      draw_standing(*image, actor.body.box.feet(),
                    {.mirrored = team != Team::none && actor.facing < 0,
                     .tint = look.blinks && blinked ? colour::white : look.tint});
    }
  }
}

void Scene::draw_swarm() {
  const Swarm& swarm = game_->world().swarm();
  const Point corner = camera_.corner();
  for (const Swarm::Mood& mood : swarm.moods()) {
    if (mood.colours.empty()) continue;
    mood.members.for_each([&](std::uint32_t index) {
      const Point at = to_point(swarm.gnats()[index].position);
      canvas_.plot(at.x - corner.x, at.y - corner.y, mood.colours[scramble(index) % mood.colours.size()]);
    });
  }
}

void Scene::draw_signs(const Lettering& lettering) {
  const Stage& stage = game_->world().stage();
  for (const Sign& sign : stage.level.signs) {
    if (!stage.hero().body.box.overlaps(standing_at(sign.feet, 80, 48))) continue;
    const int margin = lettering.width(sign.text) / 2 + 4;
    const Point at = on_canvas(sign.feet);
    lettering.write(canvas_, sign.text, {std::max(std::min(at.x, Canvas::width - margin), margin), at.y - 52},
                    {.align = Align::centre});
  }
}

void Scene::draw_marker(const Box& box) {
  const Point at = on_canvas({box.x, box.y});
  for (const int x : {0, box.width - 1}) {
    for (const int y : {0, box.height - 1}) {
      canvas_.fill({at.x + x - (x == 0 ? 0 : 2), at.y + y, 3, 1}, colour::yellow);
      canvas_.fill({at.x + x, at.y + y - (y == 0 ? 0 : 2), 1, 3}, colour::yellow);
    }
  }
}

}  // namespace demo
