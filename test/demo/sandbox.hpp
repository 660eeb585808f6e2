#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "app/session.hpp"

namespace demo::test {

/// All that a tick can change, to be compared.
struct WorldState {
  std::vector<Actor> actors{};
  std::vector<Shot> shots{};
  Progress progress{};
  Requests requests{};
  std::vector<Gnat> gnats{};
  std::vector<std::uint64_t> checksums{};

  bool operator==(const WorldState&) const = default;
};

/// A scratch copy of the game's files, and a game that runs on it.
class Sandbox {
 public:
  Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox();

  [[nodiscard]] std::string path(const std::string& file) const { return folder_ + "/" + file; }
  [[nodiscard]] std::string read(const std::string& file) const;
  void write(const std::string& file, const std::string& text) const;
  void replace(const std::string& file, const std::string& old_text, const std::string& new_text) const;

  void start(const std::string& level, const std::string& replay = {});
  /// Plays a level with this map, in which b, t, K, L and D are a beetle, a toad, the boss, a lantern and a
  /// door.
  void start_map(const std::string& map, const std::string& settings = {});

  /// Holds these buttons, and presses in the first tick those that were not held.
  void hold(int ticks, Buttons buttons = {});
  /// Holds them until `done()`, and returns how many ticks that took.
  template <class Condition>
  int hold_until(Buttons buttons, Condition done) {
    int ticks = 0;
    for (; !done(); ++ticks) {
      check_patience(ticks);
      hold(1, buttons);
    }
    return ticks;
  }
  int hold_until_in(std::string_view state, Buttons buttons = {}, std::size_t character = 0) {
    return hold_until(buttons, [&] { return mind(character).is_active(state); });
  }
  void tick(const Input& input);

  [[nodiscard]] Session& session() const { return *session_; }
  [[nodiscard]] Game& game() const { return session_->game(); }
  [[nodiscard]] const Stage& stage() const { return game().world().stage(); }
  [[nodiscard]] const Body& body(std::size_t character = 0) const { return stage().actors[character].body; }
  [[nodiscard]] flinch::ReactionController<Actor>& mind(std::size_t character = 0) const {
    return game().world().characters()[character].controller;
  }
  [[nodiscard]] int number(std::string_view name, std::size_t character = 0) const {
    return mind(character).get<std::int32_t>(name);
  }
  [[nodiscard]] bool grounded() const { return is_grounded(stage().hero()); }
  [[nodiscard]] WorldState state() const;

  /// For how many ticks each of the hero's reactions has been true.
  [[nodiscard]] int count(const std::string& reaction) { return reactions_[reaction]; }

 private:
  static void check_patience(int ticks);

  std::string folder_;
  std::unique_ptr<Session> session_;
  Buttons held_;
  std::map<std::string, int> reactions_;
};

}  // namespace demo::test
