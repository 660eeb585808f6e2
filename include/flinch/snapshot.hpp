#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "flinch/fwd.hpp"
#include "flinch/result.hpp"

/// A controller's state as bytes, for rollback, rewind and replays. They are the same on every platform, and
/// equal states give equal bytes. For bytes that outlive a change to the definition, see `save_game`.
namespace flinch {

/// Replaces the contents of `bytes`, and allocates nothing once they have the capacity.
///
/// What cannot be saved is an error that names it, and `bytes` are then as they were: per-agent data that has
/// not said what to save, a change or a request that waits on a coroutine, and a suspended coroutine whose
/// state lacks `restart_on_restore`. So is a call from one of the controller's callbacks. Exits
/// that a reload still owes are not saved, and a warning says so.
Result<void> take_snapshot(const AnyController& controller, std::vector<std::byte>& bytes);

/// Goes on from a snapshot of any controller of the same definition. Runs no callback and tells no
/// observer; suspended coroutines are destroyed. Only a string or a vector in per-agent data may allocate.
///
/// Bytes that are cut short, corrupt, of a newer format or of another definition are refused, as is a call
/// from one of the controller's callbacks. The controller is then as it was.
Result<void> restore_snapshot(AnyController& controller, std::span<const std::byte> bytes);

}  // namespace flinch
