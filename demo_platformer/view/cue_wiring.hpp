#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "game/game.hpp"

namespace demo {

/// Hangs sounds and particles on the controllers' signals. A state sets off the cue that its `meta` names
/// when it is entered, a clip's event when it is raised, and a reaction each tick that it is true. The
/// simulation knows nothing of this.
class CueWiring {
 public:
  /// `source` is null for the flow's cues.
  using Listener = std::function<void(std::string_view cue, const Actor* source)>;

  CueWiring(Game& game, Listener listener);
  CueWiring(const CueWiring&) = delete;
  CueWiring& operator=(const CueWiring&) = delete;
  ~CueWiring();

  /// Call it when a level has been entered.
  void watch_characters();

 private:
  struct Hubs;  // Keeps Boost.Signals2, which is slow to compile, in one file.

  Game* game_;
  std::unique_ptr<Hubs> hubs_;
};

}  // namespace demo
