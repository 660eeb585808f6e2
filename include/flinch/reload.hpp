#pragma once

#include <type_traits>

#include "flinch/controller.hpp"
#include "flinch/result.hpp"

/// Carrying a controller's state to another version of its definition. Things are matched by name, or by a
/// name in their `formerly`. An active state that is gone gives way to the initial state of its nearest
/// surviving ancestor. A success lists, as warnings, whatever could not be carried over.
///
/// Every `enter` gets its one `exit`: the next call that has a context begins with the exits of what is gone,
/// and the enters of what is new.
/// A failure, such as a call from one of the controller's callbacks, leaves the controller as it was.
namespace flinch {

/// Moves a controller to `definition`, which has the same context type. Observers and recorders stay
/// attached, and handles go on working if `definition` came from `revise`. Per-agent data follows its action.
/// Suspended `do` coroutines start over. While a change waits on a coroutine it fails: try again after a
/// later tick.
Result<void> reload(AnyController& controller, const AnyDefinition& definition);

template <class Context, class Other>
Result<void> reload(ReactionController<Context>& controller, const Definition<Other>& definition) {
  static_assert(std::is_same_v<Context, Other>,
                "flinch: a controller reloads a definition of its own context");
  return reload(static_cast<AnyController&>(controller), static_cast<const AnyDefinition&>(definition));
}

}  // namespace flinch
