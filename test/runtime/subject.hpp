#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "flinch/controller.hpp"
#include "flinch/observer.hpp"
#include "flinch/rehearsal.hpp"
#include "support/random_model.hpp"

/// Controllers set up for the tests of snapshots, reloads and explanations.
namespace flinch::test {

using Bytes = std::vector<std::byte>;
using Lines = std::vector<std::string>;

struct Game {
  Lines trace{};
  /// By decision.
  std::vector<bool> answers{};
  mutable std::vector<int> asked{};
};

/// Binds the random functions, which add to the trace, and the random decisions.
[[nodiscard]] Definition<Game> bind_random(const Model& model);

/// A controller of a random model. An observed one traces all that the reference does; any other, only calls.
class Subject final : private Observer {
 public:
  Subject(const Definition<Game>& definition, bool observed);
  Subject(const Subject&) = delete;
  Subject& operator=(const Subject&) = delete;

  /// Begins a new trace, and a new count of what is asked.
  void begin_step();
  Status apply(const Input& input);

  Game game;
  ReactionController<Game> controller;

 private:
  void on_event(const Event& event, Step& step) override;
};

/// Each of these fails the test if the library refuses.
[[nodiscard]] Model parsed(std::string_view keys);
[[nodiscard]] Definition<Rehearsal> rehearsed(std::string_view keys);
[[nodiscard]] Bytes snapshot_of(const AnyController& controller);
[[nodiscard]] Bytes saved_game_of(const AnyController& controller);

/// The paths of the active leaves, with spaces between.
[[nodiscard]] std::string leaves(const AnyController& controller);
[[nodiscard]] Lines messages(const Result<void>& result);
/// Gives edited bytes a true checksum.
[[nodiscard]] Bytes resealed(Bytes bytes);

/// A rehearsal of a file's top-level `keys`, at 60 Hz.
struct Player {
  explicit Player(std::string_view keys) : controller(rehearsed(keys)) {}

  void tick(int count = 1) {
    for (; count > 0; --count) controller.tick(rehearsal, 1.0 / 60);
  }
  void press(std::string_view trigger) {
    controller.fire(trigger);
    tick();
  }

  Rehearsal rehearsal;
  ReactionController<Rehearsal> controller;
};

}  // namespace flinch::test
