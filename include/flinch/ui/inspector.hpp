#pragma once

#include <memory>
#include <string>

#include "flinch/fwd.hpp"
#include "flinch/ui/history.hpp"

namespace flinch::ui {

/// A Dear ImGui window on a running controller: its states, parameters, reactions and last ten seconds or so
/// of ticks, and why each transition and reaction did or did not happen. Link `flinch::ui`.
class Inspector {
 public:
  /// `title` names the ImGui window.
  explicit Inspector(std::string title = "Inspector");
  Inspector(Inspector&& other) noexcept;
  Inspector& operator=(Inspector&& other) noexcept;
  ~Inspector();

  /// Call it once a frame, between ticks; `ImGui::SetNextWindowPos` and the like apply. Returns false in the
  /// frame that the user closes the window.
  ///
  /// It records `controller` from now until it is given another. Either may be moved or destroyed first.
  bool show(AnyController& controller);
  /// The same, with the ticks that `history` has. That is attached to `controller` if it is not yet.
  bool show(AnyController& controller, History& history);

  /// Stops its own recording, which slows the controller's ticks. Closing the window does this too.
  void detach();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace flinch::ui
