#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "flinch/fwd.hpp"
#include "flinch/result.hpp"

/// A controller's state as bytes that outlive a change to its definition. Loading carries the state over as
/// `reload` does, with the same warnings, and runs no callback.
namespace flinch {

/// As `take_snapshot`, but the bytes name what they hold, so that a later definition can open them.
Result<void> save_game(const AnyController& controller, std::vector<std::byte>& bytes);

/// Replaces all of the controller's state with what `save_game` wrote, under this definition or another.
/// What the bytes lack begins as in a new controller.
Result<void> load_game(AnyController& controller, std::span<const std::byte> bytes);

}  // namespace flinch
