#pragma once

#include "flinch/controller.hpp"

namespace flinch::test {

struct Shout {
  int volume = 0;
};

/// Calls that use the types of namesakes.cpp. Only `Shout` is also the caller's.
struct Namesakes {
  Status (*send_blow)(ReactionController<>& agent);
  Status (*set_key)(ReactionController<>& agent);
  Status (*send_shout)(ReactionController<>& agent);
};

Namesakes namesakes_in_this_program();
/// From a shared library that exports nothing else, where the platform's linker allows it.
[[gnu::visibility("default")]] Namesakes namesakes_in_a_plug_in();

}  // namespace flinch::test
