#pragma once

#include "runtime/engine.hpp"

namespace flinch::detail {

/// Starts afresh, with the instant rounds and the requests that follow.
void start_agent(Engine& engine);
/// Enters each layer that is not active.
void enter_layers(Engine& engine);
void stop_agent(Engine& engine);

}  // namespace flinch::detail
