#pragma once

#include <string_view>

#include "flinch/clip_file.hpp"
#include "flinch/flinch.hpp"
#include "roles.hpp"

namespace skinned {

using Controller = flinch::ReactionController<flinch::NoContext>;

inline constexpr std::string_view upper_body = "upper_body";

/// What the player does in one tick.
struct Input {
  /// How far it is pushed: 0 stands, 0.5 walks and 1 runs.
  float stick = 0;
  bool jump = false;
  /// Cuts a jump short.
  bool land = false;
  bool wave = false;
};

flinch::Result<flinch::Definition<flinch::NoContext>> build_behaviour(const flinch::ClipFile& file,
                                                                      const Roles& roles);

void tick(Controller& controller, const Input& input, double dt);

}  // namespace skinned
