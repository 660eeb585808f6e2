#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "flinch/fwd.hpp"
#include "flinch/result.hpp"

/// A controller's state as bytes that outlive a change to its definition. Loading carries the state over as
/// `reload` does, with the same warnings.
namespace flinch {

/// As `take_snapshot`, but the bytes name what they hold, so that a later definition can open them.
Result<void> save_game(const AnyController& controller, std::vector<std::byte>& bytes);

/// Replaces all of the controller's state with what `save_game` wrote, under any version of this definition.
/// What the bytes lack begins as in a new controller, and another character's are refused.
///
/// It runs no callback. Whatever is active now and was not when the game was saved runs its `enter` at the
/// start of the next call that has a context.
Result<void> load_game(AnyController& controller, std::span<const std::byte> bytes);

/// `anyone` loads what it can of bytes that look like another character's.
enum class SavedBy : std::uint8_t { this_character, anyone };
Result<void> load_game(AnyController& controller, std::span<const std::byte> bytes, SavedBy saver);

}  // namespace flinch
