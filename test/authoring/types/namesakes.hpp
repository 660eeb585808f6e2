#pragma once

#include "flinch/controller.hpp"

namespace flinch::test {

struct Yell {
  int volume = 0;
};

/// Calls that use the types of namesakes.cpp. Only `Yell` is also the caller's.
struct Namesakes {
  Status (*send_bruise)(ReactionController<>& agent);
  Status (*set_button)(ReactionController<>& agent);
  Status (*send_yell)(ReactionController<>& agent);
};

Namesakes namesakes_in_this_program();
/// From a shared library that exports nothing else, where the platform's linker allows it.
[[gnu::visibility("default")]] Namesakes namesakes_in_a_plug_in();

}  // namespace flinch::test
