#include "game/game.hpp"

#include <algorithm>
#include <memory>

#include "flinch/registry.hpp"
#include "flinch/reload.hpp"
#include "game/bindings.hpp"

namespace demo {
namespace {

constexpr const char* first_level = "level_1";

}  // namespace

void bind_flow(flinch::Registry& registry) {
  registry.function("advance_world", &Game::advance_world)
      .function("rewind_world", &Game::rewind_world)
      .function("new_game", &Game::new_game)
      .function("restart_level", &Game::restart_level)
      .function("next_level", &Game::next_level)
      .function("count_gems", &Game::count_gems, "Counts up the gems of this level one by one");
}

Game::Game(Content& content) : content_(&content), world_(content), flow_(content.flow().definition()) {}

flinch::Result<std::unique_ptr<Game>> Game::start(Content& content, const std::string& level) {
  std::unique_ptr<Game> game(new Game(content));
  game->enter(level.empty() ? first_level : level, {});
  if (!game->problems_.empty()) return game->problems_;
  offer(game->flow_, content.flow().ports().skip_title, !level.empty());
  game->flow_.start(*game);
  return game;
}

void Game::tick(const Input& input) {
  const FlowPorts& ports = content_->flow().ports();
  const Stage& stage = world_.stage();
  input_ = input;
  ports.buttons.write(flow_, input);
  offer(flow_, ports.won, stage.progress.won);
  offer(flow_, ports.lost, stage.progress.lost);
  offer(flow_, ports.last_level, stage.level.next.empty());
  if (const flinch::Status status = flow_.tick(*this, tick_seconds); status != flinch::Status::ok) {
    problems_ = {{.message = std::string(to_string(status)), .file = content_->flow().path()}};
  }
}

void Game::reload() {
  if (!world_.swarm().is_current()) history_.clear();  // Its keyframes are of the old rules.
  world_.reload();
  if (flow_.definition() == content_->flow().definition()) return;
  const flinch::Result<void> reloaded = flinch::reload(flow_, content_->flow().definition());
  problems_ = reloaded ? flinch::Diagnostics{} : reloaded.diagnostics();
}

void Game::enter(const std::string& level, Tally tally) {
  flinch::Result<Level> loaded = content_->level(level);
  problems_ = loaded ? world_.enter(*std::move(loaded), tally).diagnostics() : loaded.diagnostics();
  if (!problems_.empty()) return;
  level_ = level;
  gems_on_entry_ = tally.gems;
  history_.clear();
}

void Game::advance_world() {
  history_.record(world_);
  world_.tick(input_);
}

void Game::rewind_world() { history_.step_back(world_); }

void Game::new_game() {
  world_.forget_deaths();
  enter(first_level, {});
}

void Game::restart_level() {
  Tally tally = world_.stage().progress.tally;
  tally.gems = gems_on_entry_;
  enter(std::string(level_), tally);
}

void Game::next_level() { enter(std::string(world_.stage().level.next), world_.stage().progress.tally); }

// A suspended coroutine cannot be put in a checkpoint. That suits the flow, which is never rewound.
flinch::Task Game::count_gems(flinch::Routine<Game> flow) {
  const FlowPorts& ports = flow.context().content_->flow().ports();
  const int found = flow.context().world_.stage().progress.tally.gems - flow.context().gems_on_entry_;
  offer(flow, ports.uncounted_gems, found);
  co_await flow.wait(0.4);
  for (int left = found - 1; left >= 0; --left) {
    offer(flow, ports.uncounted_gems, left);
    offer(flow, ports.gem_counted, true);
    co_await flow.wait(std::min(0.08, 0.6 / found));
  }
}

Tally Game::shown_tally() const {
  Tally tally = world_.stage().progress.tally;
  tally.gems -= std::clamp(read_or(flow_, content_->flow().ports().uncounted_gems, 0), 0, tally.gems);
  return tally;
}

std::string_view Game::screen() const {
  return flow_.definition().layers().empty() ? "" : flow_.definition().name(flow_.current());
}

std::string Game::outcome() const {
  const Point feet = world_.stage().hero().body.box.feet();
  const Tally& tally = world_.stage().progress.tally;
  const int hp = read_or(world_.hero().controller, world_.hero().kind->ports().hp, 0);
  return std::string(screen()) + " x " + std::to_string(feet.x) + " y " + std::to_string(feet.y) + " hp " +
         std::to_string(hp) + " gems " + std::to_string(tally.gems) + " deaths " +
         std::to_string(tally.deaths) + " ticks " + std::to_string(tally.ticks);
}

flinch::Diagnostics Game::problems() const {
  flinch::Diagnostics all = problems_;
  all.insert(all.end(), world_.faults().begin(), world_.faults().end());
  return all;
}

}  // namespace demo
