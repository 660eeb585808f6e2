#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "editor/editing/state_tree.hpp"
#include "flinch/definition.hpp"
#include "flinch/explain.hpp"

namespace flinch::ui {

/// What a controller is doing, or did in a picked tick, in terms of the model on show. That model may be
/// ahead of the one that runs; elements that differ have no live values.
class LiveView {
 public:
  /// Call it each frame before the rest. `revision` changes whenever `shown` does.
  void update(AnyController* controller, const Model& shown, const StateTree& tree, std::uint64_t revision);
  void detach();

  /// Null if nothing runs.
  [[nodiscard]] AnyController* controller() const { return controller_; }
  /// These three are of what runs, and need a controller.
  [[nodiscard]] const AnyDefinition& definition() const { return *definition_; }
  [[nodiscard]] const StateTree& running_tree() const { return running_; }
  [[nodiscard]] const Recorder& recorder() const { return recorder_; }

  /// While a tick is picked, the recording is kept as it is even if the game goes on.
  void pick(std::optional<std::size_t> tick);
  [[nodiscard]] std::optional<std::size_t> picked() const { return picked_; }
  /// The picked tick, or the latest.
  [[nodiscard]] std::optional<RecordedTick> tick() const;

  [[nodiscard]] bool is_active(StateIndex state) const;
  /// Whether the state's transitions may have been tried in that tick.
  [[nodiscard]] bool was_tried(StateIndex state) const;
  /// Whether it is among the latest to have fired in its layer.
  [[nodiscard]] bool fired_last(StateIndex source, std::size_t transition, bool otherwise) const;

  /// Empty if it does not run.
  [[nodiscard]] Parameter parameter(std::size_t index) const;
  [[nodiscard]] std::optional<Value> value(std::size_t parameter) const;

  [[nodiscard]] std::optional<Explanation> explain_reaction(std::size_t reaction) const;
  [[nodiscard]] std::optional<Explanation> explain(StateIndex source, std::size_t transition, bool otherwise,
                                                   std::uint32_t option = 0) const;

 private:
  void match(const Model& shown, const StateTree& tree);
  void find_last_transitions();
  [[nodiscard]] std::optional<TransitionId> transition_id(StateIndex source, std::size_t index,
                                                          bool otherwise) const;

  static constexpr std::size_t ticks_kept = 600;

  AnyController* controller_ = nullptr;
  Recorder recorder_{ticks_kept};
  std::optional<AnyDefinition> definition_;
  StateTree running_;
  std::optional<std::size_t> picked_;
  /// The picked tick, and the latest one then.
  std::uint64_t picked_number_ = 0;
  std::uint64_t latest_number_ = 0;

  const StateTree* shown_ = nullptr;
  std::uint64_t revision_ = 0;
  /// By their place in the model on show.
  std::vector<State> states_;
  std::vector<Parameter> parameters_;
  std::vector<Reaction> reactions_;
  std::vector<TransitionId> last_transitions_;
};

}  // namespace flinch::ui
