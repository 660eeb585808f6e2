#pragma once

#include <string_view>

#include "flinch/controller.hpp"
#include "flinch/crowd.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/snapshot.hpp"

namespace flinch::fuzz {

/// Aborts with `promise` if it is not kept.
void require(bool kept, std::string_view promise);

/// Whether `result` is a success. A failure must say why.
template <class T>
bool accepted(const Result<T>& result) {
  const std::string text = to_string(result.diagnostics());
  require(static_cast<bool>(result) != has_errors(result.diagnostics()),
          "errors and failure go together: " + text);
  return static_cast<bool>(result);
}

/// Of a controller or a crowd.
template <class Saved>
[[nodiscard]] std::vector<std::byte> snapshot_of(const Saved& saved) {
  std::vector<std::byte> bytes;
  require(accepted(take_snapshot(saved, bytes)), "a snapshot can be taken");
  return bytes;
}

/// Ticks with seeded input, explains the last tick, and checks that a snapshot goes on in the same way.
void exercise(ReactionController<Rehearsal>& controller, const Definition<Rehearsal>& definition);

/// Ticks with seeded input, and checks that a snapshot of the crowd, and of each agent, can be restored.
void exercise(Crowd<Rehearsal>& crowd, const Definition<Rehearsal>& definition);

/// Whether the model compiles. If so, it is saved, loaded, analysed, drawn and run.
bool exercise(const Model& model);

}  // namespace flinch::fuzz
