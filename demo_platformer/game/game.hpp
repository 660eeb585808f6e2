#pragma once

#include <memory>
#include <string>

#include "flinch/coroutine.hpp"
#include "game/history.hpp"
#include "game/world.hpp"

namespace demo {

/// The whole game without its picture and sound: a flow controller, and the world that the flow advances.
class Game {
 public:
  /// Plays `level` at once. With none, it begins at the title screen. `content` must outlive the game.
  static flinch::Result<std::unique_ptr<Game>> start(Content& content, const std::string& level);

  void tick(const Input& input);
  /// Takes up the definitions that `content` now has.
  void reload();

  /// One line that says how things stand, for a replay to be checked against.
  [[nodiscard]] std::string outcome() const;
  /// The name of the flow's innermost active state.
  [[nodiscard]] std::string_view screen() const;
  /// The tally as a menu shows it: without the gems that are still to be counted up.
  [[nodiscard]] Tally shown_tally() const;
  /// Why a level could not be entered, and what controllers have reported.
  [[nodiscard]] flinch::Diagnostics problems() const;

  [[nodiscard]] World& world() { return world_; }
  [[nodiscard]] const World& world() const { return world_; }
  [[nodiscard]] flinch::ReactionController<Game>& flow() { return flow_; }
  [[nodiscard]] const flinch::ReactionController<Game>& flow() const { return flow_; }
  [[nodiscard]] const History& history() const { return history_; }

 private:
  friend void bind_flow(flinch::Registry& registry);

  explicit Game(Content& content);

  void enter(const std::string& level, Tally tally);

  // What rules/flow.flinch.json calls.
  void advance_world();
  void rewind_world();
  void new_game();
  void restart_level();
  void next_level();
  static flinch::Task count_gems(flinch::Routine<Game> flow);

  Content* content_;
  World world_;
  History history_;
  flinch::ReactionController<Game> flow_;
  Input input_;
  std::string level_;
  int gems_on_entry_ = 0;
  flinch::Diagnostics problems_;
};

}  // namespace demo
