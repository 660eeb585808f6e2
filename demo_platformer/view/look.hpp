#pragma once

#include <string_view>

#include "flinch/agent.hpp"
#include "flinch/definition.hpp"
#include "view/canvas.hpp"

namespace demo {

/// What the `meta` of a character's active states adds to its sprite. Of two that set a key, the later
/// counts.
struct Look {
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
