#pragma once

#include <cstddef>
#include <cstdint>

namespace flinch::ui {

/// One element of a model.
struct Selection {
  enum class Kind : std::uint8_t { none, state, transition, parameter, decision, message, reaction };

  Kind kind = Kind::none;
  /// In its list. For a state, and for a transition's source, the `StateIndex`.
  std::size_t index = 0;
  /// Among its source's transitions.
  std::size_t transition = 0;

  [[nodiscard]] bool is_on_canvas() const { return kind == Kind::state || kind == Kind::transition; }
  bool operator==(const Selection&) const = default;
};

}  // namespace flinch::ui
