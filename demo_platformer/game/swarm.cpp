#include "game/swarm.hpp"

#include <chrono>

namespace demo {
namespace {

/// The ticks between keyframes grow with the swarm, so a history takes about as much memory whatever its
/// size.
constexpr std::size_t gnats_per_tick_between_keyframes = 5000;

/// From 0 to 1.
float share(std::uint32_t bits) { return static_cast<float>(bits & 0xFFU) / 0xFF; }

/// Where a gnat belongs within its cloud. Each circles a spot on a looping path, some way behind the others.
Vec2 place_in_cloud(std::uint32_t index, std::size_t clouds, int tick) {
  constexpr std::uint32_t quarter_turn = 0x4000;
  const std::uint32_t seed = scramble(index);
  const auto time = static_cast<std::uint32_t>(tick) + static_cast<std::uint32_t>(index % clouds) * 410;
  const std::uint32_t lagged = time + (seed >> 24U);
  const std::uint32_t angle = seed + time * (200 + (seed >> 16U & 0xFFU));
  const float radius = 2 + 22 * share(seed >> 8U) * share(seed >> 20U);
  return {32 * wave(lagged * 110) + radius * wave(angle),
          15 * wave(lagged * 190) + radius * wave(angle + quarter_turn)};
}

bool hero_strikes(const Stage& stage) {
  constexpr float dashing_speed = 200;
  const std::vector<Blow>& blows = stage.requests.blows;
  return std::abs(stage.hero().body.velocity.x) > dashing_speed ||
         std::any_of(blows.begin(), blows.end(), [](const Blow& blow) { return blow.team == Team::hero; });
}

}  // namespace

flinch::Result<Swarm> Swarm::create(const SwarmRules& rules, const Level& level, int tick) {
  flinch::Result<flinch::Crowd<>> crowd = flinch::Crowd<>::create(rules.definition());
  if (!crowd) return crowd.diagnostics();

  Swarm swarm(rules, *std::move(crowd));
  for (const Point nest : level.nests) swarm.nests_.push_back(to_vec(nest));
  for (int i = 0; i < level.swarm; ++i) {
    const std::uint32_t index = swarm.crowd_.add().index;
    const Vec2 nest = swarm.nests_[index % swarm.nests_.size()];
    const Vec2 place = place_in_cloud(index, swarm.nests_.size(), tick);
    swarm.gnats_.push_back({.position = {nest.x + place.x, nest.y + place.y}});
  }
  swarm.hero_distances_.resize(swarm.gnats_.size());
  swarm.nest_distances_.resize(swarm.gnats_.size());
  swarm.read_rules();
  swarm.crowd_.start();
  return swarm;
}

void Swarm::read_rules() {
  const flinch::AnyDefinition& definition = crowd_.definition();
  moods_.clear();
  for (const flinch::State state : definition.states()) {
    const flinch::Json& meta = definition.meta(state);
    const std::string_view goal = meta["towards"].as_string();
    if (goal.empty()) continue;
    moods_.push_back({.members = crowd_.active(state),
                      .goal = goal == "hero"   ? Mood::Goal::hero
                              : goal == "away" ? Mood::Goal::away
                                               : Mood::Goal::nest,
                      .speed = static_cast<float>(std::clamp(meta["speed"].as_number(), 0., 1000.)),
                      .damage = static_cast<int>(std::clamp(meta["damage"].as_number(), 0., 100.)),
                      .colours = std::string(meta["colours"].as_string())});
  }

  std::vector<float> patience(gnats_.size());
  for (std::uint32_t i = 0; i < patience.size(); ++i) patience[i] = 0.1F + 1.5F * share(scramble(~i));
  offer(crowd_, rules_->ports().patience, flinch::Column<const float>(patience));
}

flinch::Status Swarm::tick(Stage& stage, float dt) {
  if (gnats_.empty()) return flinch::Status::ok;
  const Box& hero = stage.hero().body.box;
  present_.since.push_back({to_vec(hero.centre()), hero_strikes(stage), stage.progress.tally.ticks, dt});
  const flinch::Status status = catch_up();
  for (const Mood& mood : moods_) {
    if (mood.damage > 0 && mood.members.count() > 0) {
      stage.requests.blows.push_back({hero, Team::enemy, mood.damage, hero.centre().x + stage.hero().facing});
    }
  }
  return status;
}

flinch::Status Swarm::catch_up() {
  flinch::Status status = flinch::Status::ok;
  for (; played_ < present_.since.size(); ++played_) {
    const Senses& senses = present_.since[played_];
    sense(senses);
    status = think(senses);
    for (const Mood& mood : moods_) fly(mood, senses);
  }
  return status;
}

void Swarm::sense(const Senses& senses) {
  const Vec2 hero = senses.hero;
  for (std::size_t i = 0; i < gnats_.size(); ++i) {
    const Vec2 at = gnats_[i].position;
    const Vec2 nest = nests_[i % nests_.size()];
    hero_distances_[i] = length({hero.x - at.x, hero.y - at.y});
    nest_distances_[i] = length({nest.x - at.x, nest.y - at.y});
  }
}

flinch::Status Swarm::think(const Senses& senses) {
  const SwarmPorts& ports = rules_->ports();
  const auto began = std::chrono::steady_clock::now();

  offer(crowd_, ports.hero_distance, flinch::Column<const float>(hero_distances_));
  offer(crowd_, ports.nest_distance, flinch::Column<const float>(nest_distances_));
  offer(crowd_, ports.hero_strikes, flinch::Column<const bool>(&senses.hero_strikes, gnats_.size(), 0));
  const flinch::Status status = crowd_.tick(senses.dt);

  const double took =
      std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - began).count();
  tick_microseconds_ += (took - tick_microseconds_) * (tick_microseconds_ == 0 ? 1 : 0.05);
  return status;
}

void Swarm::fly(const Mood& mood, const Senses& senses) {
  constexpr float eagerness = 5;
  constexpr float huddle = 0.3F;
  const Vec2 hero = senses.hero;
  const float dt = senses.dt;
  mood.members.for_each([&](std::uint32_t index) {
    Gnat& gnat = gnats_[index];
    const Vec2 place = place_in_cloud(index, nests_.size(), senses.tick);
    const Vec2 nest = nests_[index % nests_.size()];
    const Vec2 goal = mood.goal == Mood::Goal::nest
                          ? Vec2{nest.x + place.x, nest.y + place.y}
                          : Vec2{hero.x + place.x * huddle, hero.y + place.y * huddle};
    const Vec2 gap{goal.x - gnat.position.x, goal.y - gnat.position.y};
    const float flat_out = mood.speed / (length(gap) + 0.1F);
    const float pull = mood.goal == Mood::Goal::away ? -flat_out : std::min(flat_out, eagerness);
    gnat.velocity.x += (gap.x * pull - gnat.velocity.x) * 8 * dt;
    gnat.velocity.y += (gap.y * pull - gnat.velocity.y) * 8 * dt;
    gnat.position.x += gnat.velocity.x * dt;
    gnat.position.y += gnat.velocity.y * dt;
  });
}

flinch::Result<void> Swarm::reload() {
  flinch::Result<void> result = flinch::reload(crowd_, rules_->definition());
  if (!result) return result;
  read_rules();
  crowd_.start();  // Runs what the reload owes, before a keyframe is taken.
  present_ = {};
  played_ = 0;
  return result;
}

flinch::Result<void> Swarm::save(Saved& saved) {
  if (!present_.keyframe || present_.since.size() >= gnats_.size() / gnats_per_tick_between_keyframes) {
    catch_up();
    // One that nothing else shares is reused, for its buffers.
    if (saved.keyframe.use_count() != 1) saved.keyframe = std::make_shared<Keyframe>();
    saved.keyframe->gnats = gnats_;
    if (auto taken = flinch::take_checkpoint(crowd_, saved.keyframe->crowd); !taken) return taken;
    present_ = {.keyframe = saved.keyframe};
    played_ = 0;
  }
  saved = present_;
  return {};
}

flinch::Result<void> Swarm::restore(const Saved& saved) {
  present_ = saved;
  played_ = 0;
  gnats_ = saved.keyframe->gnats;
  return flinch::restore_checkpoint(crowd_, saved.keyframe->crowd);
}

}  // namespace demo
