#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "flinch/checkpoint.hpp"
#include "flinch/controller.hpp"
#include "game/content.hpp"
#include "game/swarm.hpp"

namespace demo {

/// The mind of the actor with the same index.
struct Character {
  std::string name;
  Kind* kind;
  flinch::ReactionController<Actor> controller;
};

/// All that a tick can change.
struct Moment {
  std::vector<Actor> actors{};
  std::vector<Shot> shots{};
  Progress progress{};
  Requests requests{};
  /// Each character's, then the difficulty's.
  std::vector<flinch::Checkpoint> controllers{};
  /// What those ran.
  std::vector<flinch::AnyDefinition> definitions{};
  Swarm::Saved swarm{};
};

/// One level at a time, and everything in it. The same inputs always lead to the same state.
class World {
 public:
  explicit World(Content& content);
  World(const World&) = delete;
  World& operator=(const World&) = delete;

  /// Call it before anything else. On failure the level before goes on.
  flinch::Result<void> enter(Level level, Tally tally);
  /// Begins the difficulty anew.
  void forget_deaths();
  void tick(const Input& input);

  void save(Moment& moment);
  /// `moment` is from this visit to this level, and from the swarm's present rules. The controllers keep
  /// their present definitions.
  void restore(const Moment& moment);

  /// Moves every controller to the latest version of its definition.
  void reload();
  /// Adds a character near the hero, and gives its index. `kind` is one of the content's.
  std::size_t spawn(const std::string& kind);

  [[nodiscard]] const Stage& stage() const { return stage_; }
  [[nodiscard]] std::vector<Character>& characters() { return characters_; }
  [[nodiscard]] const std::vector<Character>& characters() const { return characters_; }
  [[nodiscard]] const Character& hero() const { return characters_.front(); }
  [[nodiscard]] flinch::ReactionController<>& difficulty() { return difficulty_; }
  [[nodiscard]] const flinch::ReactionController<>& difficulty() const { return difficulty_; }
  [[nodiscard]] const Swarm& swarm() const { return *swarm_; }
  /// The latest fault that a controller reported in this level, such as a cycle of instant states.
  [[nodiscard]] const flinch::Diagnostics& faults() const { return faults_; }

  /// Called when a level's controllers have been made.
  std::function<void()> on_entered;
  std::function<void()> on_spawned;

 private:
  void add_character(const std::string& name, Point feet);
  /// After its controller has been reloaded.
  void adapt(std::size_t index);
  void seed(std::size_t index);
  void think(std::size_t index, const Input& input, float dt);
  void move_shots(float dt);
  void land_blows();
  void pass_on_requests();
  [[nodiscard]] float enemy_pace() const;
  void note(flinch::Status status, const DefinitionFile& file);
  void note(const flinch::Result<void>& result);

  Content* content_;
  Stage stage_;
  std::vector<Character> characters_;
  flinch::ReactionController<> difficulty_;
  std::optional<Swarm> swarm_;
  flinch::Diagnostics faults_;
};

}  // namespace demo
