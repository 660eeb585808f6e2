#pragma once

#include "runtime/engine.hpp"

/// The long way through a tick, in pieces, so that the short way can join it part of the way along.
namespace flinch::detail {

Status tick_the_long_way(Instance& agent, void* context, Duration dt);

/// Each of these runs the rest of the tick, and finishes the call.
Status tick_from_decide(Engine& engine);
/// `round` holds the choices that have yet to fire.
Status tick_from_move(Engine& engine, Round& round);
Status tick_from_update(Engine& engine);

}  // namespace flinch::detail
