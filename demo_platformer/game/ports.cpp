#include "game/ports.hpp"

namespace demo {
namespace {

int whole_number(PortFinder& find, const flinch::Json& value, int min, int max, int fallback) {
  if (value.is_null()) return fallback;
  const std::int64_t number = value.as_integer(min - 1);
  if (number >= min && number <= max) return static_cast<int>(number);
  find.fail(value.place(),
            "expected a whole number from " + std::to_string(min) + " to " + std::to_string(max));
  return fallback;
}

Team team_named(PortFinder& find, const flinch::Json& name) {
  if (name.as_string() == "hero") return Team::hero;
  if (name.as_string() == "enemy") return Team::enemy;
  if (!name.is_null()) find.fail(name.place(), R"(a team is "hero" or "enemy")");
  return Team::none;
}

}  // namespace

void PortFinder::fail(flinch::Place place, std::string message) {
  errors_.push_back(diagnose(model(), flinch::Severity::error, std::move(message), place));
}

void PortFinder::refuse(flinch::Parameter parameter, flinch::ParameterType wanted) {
  const flinch::model::Text& name = model().parameters[*definition_->index(parameter)].name;
  fail(name.place,
       "the game uses '" + name.text + "', so its type must be " + std::string(to_string(wanted)));
}

void ButtonPorts::connect(PortFinder& find) {
  for (std::size_t i = 0; i < button_names.size(); ++i) {
    find(pressed[i], button_names[i]);
    find(held[i], std::string(button_names[i]) + "_held");
  }
}

void ButtonPorts::write(flinch::Agent& agent, const Input& input) const {
  for (std::size_t i = 0; i < button_names.size(); ++i) {
    const auto button = static_cast<Button>(i);
    offer(agent, pressed[i], input.pressed.has(button));
    // A tap shorter than a tick counts as held for that tick.
    offer(agent, held[i], input.held.has(button) || input.pressed.has(button));
  }
}

void CharacterPorts::connect(PortFinder& find) {
  buttons.connect(find);
  find(grounded, "grounded");
  find(wall_ahead, "wall_ahead");
  find(wall_near, "wall_near");
  find(in_hazard, "in_hazard");
  find(vx, "vx");
  find(vy, "vy");
  find(max_hp, "max_hp");
  find(heal, "heal");
  find(hp, "hp");
  find(lives, "lives");

  for (const flinch::model::Message& message : find.model().messages) {
    if (message.name.text != "hit") continue;
    feels_blows = message.fields.size() == 1 && message.fields.front().type == flinch::ParameterType::integer;
    if (!feels_blows) find.fail(message.name.place, "the game sends 'hit' with one int field, the damage");
  }

  const flinch::Json& meta = find.model().meta;
  size = {tile_size, tile_size};
  if (const auto& sides = meta["size"].items(); sides.size() == 2) {
    size = {whole_number(find, sides[0], 1, 200, tile_size), whole_number(find, sides[1], 1, 200, tile_size)};
  } else if (!meta["size"].is_null()) {
    find.fail(meta["size"].place(), "a size is [width, height], in pixels");
  }
  team = team_named(find, meta["team"]);
  corner_correction = whole_number(find, meta["corner_correction"], 0, tile_size, 0);
}

void CharacterPorts::sense(flinch::Agent& agent, const Actor& actor) const {
  const Level& level = actor.stage->level;
  if (!grounded.empty()) agent.set(grounded, is_grounded(actor));
  if (!wall_ahead.empty()) agent.set(wall_ahead, faces_wall(actor));
  if (!wall_near.empty()) agent.set(wall_near, wall_side(actor.body.box, level, wall_reach) != 0);
  if (!in_hazard.empty()) agent.set(in_hazard, touches_hazard(actor.body.box, level));
  offer(agent, vx, actor.body.velocity.x);
  offer(agent, vy, actor.body.velocity.y);
}

void FlowPorts::connect(PortFinder& find) {
  buttons.connect(find);
  find(skip_title, "skip_title");
  find(won, "won");
  find(lost, "lost");
  find(last_level, "last_level");
  find(uncounted_gems, "uncounted_gems");
  find(gem_counted, "gem_counted");
}

void DifficultyPorts::connect(PortFinder& find) {
  find(died, "died");
  find(progressed, "progressed");
  find(max_hp, "max_hp");
  find(pace, "pace");
}

void SwarmPorts::connect(PortFinder& find) {
  find(hero_distance, "hero_distance");
  find(nest_distance, "nest_distance");
  find(hero_strikes, "hero_strikes");
  find(patience, "patience");
}

}  // namespace demo
