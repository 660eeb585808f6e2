#pragma once

#include <string_view>

#include "flinch/agent.hpp"
#include "flinch/definition.hpp"
#include "view/canvas.hpp"

namespace demo {

/// How a character appears, from the `meta` of its active states. Of two that set a key, the later counts.
struct Look {
  /// Empty if it cannot be seen.
  std::string_view sprite{};
  /// Since the sprite's state was entered, so that animation pauses and rewinds with the game.
  double seconds = 0;
  Colour tint = colour::none;
  Colour trail = colour::none;
  bool blinks = false;
  /// The hit points of a full health bar, or 0 for none.
  std::int64_t health_bar = 0;

  static Look of(const flinch::Agent& agent) {
    Look look;
    for (const flinch::State state : agent.definition().states()) {
      if (!agent.is_active(state)) continue;
      const flinch::Json& meta = agent.definition().meta(state);
      if (meta.find("sprite") != nullptr) look.seconds = agent.time_in(state).seconds();
      look.sprite = meta["sprite"].as_string(look.sprite);
      if (const std::string_view tint = meta["tint"].as_string(); !tint.empty()) look.tint = tint.front();
      if (const std::string_view trail = meta["trail"].as_string(); !trail.empty())
        look.trail = trail.front();
      look.blinks = meta["blink"].as_bool(look.blinks);
      look.health_bar = meta["health_bar"].as_integer(look.health_bar);
    }
    return look;
  }
};

/// The `meta` of the first layer's innermost active state.
[[nodiscard]] inline const flinch::Json& current_meta(const flinch::Agent& agent) {
  static const flinch::Json none;
  return agent.definition().layers().empty() ? none : agent.definition().meta(agent.current());
}

}  // namespace demo
