#pragma once

#include "runtime/executor.hpp"

namespace flinch::detail {

/// Starts afresh, with the instant rounds and the requests that follow.
void start_agent(Executor& executor);
/// Enters each layer that is not active.
void enter_layers(Executor& executor);
void stop_agent(Executor& executor);

}  // namespace flinch::detail
