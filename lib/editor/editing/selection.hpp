#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <vector>

namespace flinch::ui {

/// One element of a model.
struct Selection {
  enum class Kind : std::uint8_t {
    none,
    state,
    transition,
    event,
    // The declarations.
    constant,
    parameter,
    decision,
    message,
    clip,
    reaction,
  };

  Kind kind = Kind::none;
  /// In its list. For a state, and for a transition's source, the `StateIndex`. For an event, its clip's.
  std::size_t index = 0;
  /// Among its source's transitions, or its clip's events.
  std::size_t item = 0;

  [[nodiscard]] bool is_on_canvas() const { return kind == Kind::state || kind == Kind::transition; }
  [[nodiscard]] bool is_declaration() const { return kind >= Kind::constant; }
  // NOLINTNEXTLINE(modernize-use-nullptr): the 0 that an ordering is compared with
  auto operator<=>(const Selection&) const = default;
};

/// Elements of one kind. The last is the one that was picked last.
using Selections = std::vector<Selection>;

}  // namespace flinch::ui
