#include "game/world.hpp"

#include <utility>

#include "flinch/reload.hpp"

namespace demo {
namespace {

void give_shape(Actor& actor, const CharacterPorts& ports, Point feet) {
  actor.team = ports.team;
  actor.body.box = standing_at(feet, ports.size.x, ports.size.y);
  actor.body.corner_correction = ports.corner_correction;
}

}  // namespace

World::World(Content& content) : content_(&content), difficulty_(content.difficulty().definition()) {}

flinch::Result<void> World::enter(Level level, Tally tally) {
  flinch::Result<Swarm> swarm = Swarm::create(content_->swarm(), level, tally.ticks);
  if (!swarm) return swarm.diagnostics();

  characters_.clear();
  faults_.clear();
  swarm_ = *std::move(swarm);
  stage_ = {.level = std::move(level), .progress = {.tally = tally}};
  stage_.progress.checkpoint = stage_.level.spawns.front().feet;
  for (const Spawn& spawn : stage_.level.spawns) add_character(spawn.kind, spawn.feet);

  // Ticks of no length start the controllers and settle their poses for the first frame.
  note(difficulty_.tick(0.0), content_->difficulty());
  for (std::size_t i = 0; i < characters_.size(); ++i) think(i, {}, 0);
  stage_.requests = {};
  if (on_entered) on_entered();
  return {};
}

void World::add_character(const std::string& name, Point feet) {
  Kind& kind = content_->kind(name);
  Actor actor{.stage = &stage_, .facing = characters_.empty() ? 1 : -1};
  give_shape(actor, kind.ports(), feet);
  stage_.actors.push_back(actor);
  characters_.push_back({name, &kind, flinch::ReactionController<Actor>(kind.definition())});
  seed(characters_.size() - 1);
}

std::size_t World::spawn(const std::string& kind) {
  const Actor hero = stage_.hero();
  const Point size = content_->kind(kind).ports().size;
  Point feet = hero.body.box.feet();
  for (const int ahead : {6, -6, 5, -5, 4, -4, 3, -3}) {
    const Point tried{feet.x + ahead * tile_size * hero.facing, feet.y};
    if (hits_solid(standing_at(tried, size.x, size.y), stage_.level)) continue;
    feet = tried;
    break;
  }
  add_character(kind, feet);
  think(characters_.size() - 1, {}, 0);
  if (on_spawned) on_spawned();
  return characters_.size() - 1;
}

void World::adapt(std::size_t index) {
  Actor& actor = stage_.actors[index];
  give_shape(actor, characters_[index].kind->ports(), actor.body.box.feet());
  seed(index);
}

void World::seed(std::size_t index) {
  // From the game's own state, so that a replay draws the same numbers.
  characters_[index].controller.seed(static_cast<std::uint64_t>(stage_.progress.tally.ticks) << 32U | index);
}

void World::forget_deaths() {
  difficulty_ = flinch::ReactionController<>(content_->difficulty().definition());
}

void World::tick(const Input& input) {
  ++stage_.progress.tally.ticks;
  const float enemy_dt = tick_seconds * enemy_pace();
  for (std::size_t i = 0; i < characters_.size(); ++i) {
    Actor& actor = stage_.actors[i];
    const float dt = actor.team == Team::enemy ? enemy_dt : tick_seconds;
    think(i, input, dt);
    move(actor.body, stage_.level, dt);
  }
  note(swarm_->tick(stage_, enemy_dt), content_->swarm());
  move_shots(enemy_dt);
  land_blows();
  pass_on_requests();
}

void World::think(std::size_t index, const Input& input, float dt) {
  Character& character = characters_[index];
  const CharacterPorts& ports = character.kind->ports();
  ports.buttons.write(character.controller, input);
  ports.sense(character.controller, stage_.actors[index]);
  if (const flinch::Int max_hp = content_->difficulty().ports().max_hp; !max_hp.empty()) {
    offer(character.controller, ports.max_hp, difficulty_.get(max_hp));
  }
  note(character.controller.tick(stage_.actors[index], dt), *character.kind);
}

void World::move_shots(float dt) {
  for (Shot& shot : stage_.shots) {
    shot.body.velocity.y += shot.gravity * dt;
    const Vec2 unhindered = shot.body.velocity;
    move(shot.body, stage_.level, dt);
    shot.seconds_left = shot.body.velocity == unhindered ? shot.seconds_left - dt : 0;
    const int behind = shot.body.box.centre().x + (unhindered.x < 0 ? 100 : -100);
    stage_.requests.blows.push_back({shot.body.box, shot.team, 1, behind});
  }
  std::erase_if(stage_.shots, [](const Shot& shot) { return shot.seconds_left <= 0; });
}

void World::land_blows() {
  // Taken out first, since a character that is hit may strike back. Such blows land in the next tick.
  const std::vector<Blow> blows = std::exchange(stage_.requests.blows, {});
  for (std::size_t i = 0; i < characters_.size(); ++i) {
    Actor& actor = stage_.actors[i];
    if (!characters_[i].kind->ports().feels_blows) continue;
    for (const Blow& blow : blows) {
      if (blow.team == actor.team || !blow.box.overlaps(actor.body.box)) continue;
      actor.pushed = actor.body.box.centre().x < blow.from_x ? -1 : 1;
      const flinch::Value fields[] = {blow.damage};
      note(characters_[i].controller.send(actor, "hit", fields), *characters_[i].kind);
    }
  }
}

void World::pass_on_requests() {
  Requests& requests = stage_.requests;
  const DifficultyPorts& ports = content_->difficulty().ports();
  offer(difficulty_, ports.died, std::exchange(requests.hero_died, false));
  offer(difficulty_, ports.progressed, std::exchange(requests.hero_progressed, false));
  note(difficulty_.tick(tick_seconds), content_->difficulty());
  Character& hero = characters_.front();
  offer(hero.controller, hero.kind->ports().heal, std::exchange(requests.heal_hero, false));
}

float World::enemy_pace() const {
  const float pace = read_or(difficulty_, content_->difficulty().ports().pace, 1.F);
  return pace >= 0 ? std::min(pace, 4.F) : 1;
}

void World::save(Moment& moment) {
  // A start runs the exits that a reload owes, which a checkpoint cannot hold.
  for (std::size_t i = 0; i < characters_.size(); ++i)
    note(characters_[i].controller.start(stage_.actors[i]), *characters_[i].kind);
  note(difficulty_.start(), content_->difficulty());
  moment.actors = stage_.actors;
  moment.shots = stage_.shots;
  moment.progress = stage_.progress;
  moment.requests = stage_.requests;
  moment.controllers.resize(characters_.size() + 1);
  moment.definitions.clear();
  for (std::size_t i = 0; i < characters_.size(); ++i) {
    note(flinch::take_checkpoint(characters_[i].controller, moment.controllers[i]));
    moment.definitions.push_back(characters_[i].controller.definition());
  }
  moment.definitions.push_back(difficulty_.definition());
  note(flinch::take_checkpoint(difficulty_, moment.controllers.back()));
  note(swarm_->save(moment.swarm));
}

void World::restore(const Moment& moment) {
  stage_.actors = moment.actors;
  stage_.shots = moment.shots;
  stage_.progress = moment.progress;
  stage_.requests = moment.requests;
  // A checkpoint suits only the definition that it was taken with, so after an edit it goes by way of that.
  const auto go_back = [&](flinch::AnyController& controller, std::size_t index) {
    const flinch::AnyDefinition present = controller.definition();
    const bool is_edited = present != moment.definitions[index];
    if (is_edited) note(flinch::reload(controller, moment.definitions[index]));
    note(flinch::restore_checkpoint(controller, moment.controllers[index]));
    if (is_edited) note(flinch::reload(controller, present));
    return is_edited;
  };
  while (characters_.size() > moment.actors.size()) characters_.pop_back();
  for (std::size_t i = 0; i < characters_.size(); ++i) {
    if (go_back(characters_[i].controller, i)) adapt(i);
  }
  go_back(difficulty_, characters_.size());
  note(swarm_->restore(moment.swarm));
}

void World::reload() {
  bool reloaded = false;
  const auto update = [&](flinch::AnyController& controller, const flinch::AnyDefinition& latest) {
    if (controller.definition() == latest) return false;
    if (!std::exchange(reloaded, true)) faults_.clear();
    note(flinch::reload(controller, latest));
    return true;
  };
  for (std::size_t i = 0; i < characters_.size(); ++i) {
    if (update(characters_[i].controller, characters_[i].kind->definition())) adapt(i);
  }
  update(difficulty_, content_->difficulty().definition());
  if (!swarm_->is_current()) note(swarm_->reload());
}

void World::note(flinch::Status status, const DefinitionFile& file) {
  if (status != flinch::Status::ok)
    faults_ = {{.message = std::string(to_string(status)), .file = file.path()}};
}

void World::note(const flinch::Result<void>& result) {
  if (!result) faults_ = result.diagnostics();
}

}  // namespace demo
