#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "program/program.hpp"

namespace flinch::detail {

/// A state or a reaction: the states' numbers, and then the reactions'.
using OwnerIndex = std::uint32_t;

/// Something whose entering and exiting must pair up through any edit: a state itself, one of an owner's
/// effects, or one of its actions. An `enter` effect only enters, and an `exit` effect only exits.
struct Part {
  /// An owner's parts are in this order, which is the order to run them in, whether entering or exiting.
  /// `resume` and `suspend` effects are parts only in a state that has both lists, since only then does a
  /// push leave it entered.
  enum class Kind : std::uint8_t { state, enter, resume, exit, action, suspend };
  enum class Verb : std::uint8_t { call, fire, assign, adjust };

  Kind kind = Kind::state;
  OwnerIndex owner = 0;
  /// An effect is known by its verb, and its function or its parameter. An action is known by its type.
  Verb verb = Verb::call;
  std::string_view name{};
  std::uint32_t parameter = no_index;
  /// A hash of an action's fields, and one of each of them. For an effect that adjusts a parameter, the first
  /// stands for all that its owner adds to that parameter and takes from it.
  std::uint64_t settings = 0;
  std::vector<std::uint64_t> fields{};
  /// Whether it has code to exit with.
  bool exits = false;
  /// Of a state: whether a push leaves it entered. Of any other: whether it is undone by its own settings, as
  /// `x += 2` is by `x -= 2`, and an action's `enter` by its `exit`.
  bool paired = false;

  /// The rest is not in a saved game. `code` tells one C++ function or class from another.
  const Op* enter_op = nullptr;
  const Op* exit_op = nullptr;
  std::uint32_t action = no_index;
  std::uint64_t code = 0;

  /// Whether it stands entered while its owner is active, or on the stack.
  [[nodiscard]] bool is_entered_while(bool suspended) const {
    if (kind == Kind::enter || kind == Kind::exit) return true;
    return suspended == (kind == Kind::resume || kind == Kind::suspend);
  }
};

/// Owner by owner. Snapshots and saved games hold places in this list.
using Parts = std::vector<Part>;
/// Some of them, each as often as it has entered.
using PartList = std::vector<std::uint32_t>;

[[nodiscard]] Parts parts_of(const Program& program);

/// A builder names a lambda after its owner and its place there, such as `Body/Dash.enter.2`. This is just
/// `.enter` for that, so that renaming the owner does not make it another function.
[[nodiscard]] std::string_view own_name(std::string_view function, std::string_view owner);

}  // namespace flinch::detail
