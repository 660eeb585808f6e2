#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "editor/editing/states.hpp"
#include "editor/live/run_recorder.hpp"

namespace flinch::ui {

/// Why something did or did not happen, with the condition that it had then.
struct Reason {
  Explanation explanation;
  std::string when;
};

/// What a controller is doing, or did in a picked tick, in terms of the model on show. Elements are matched
/// by name, since that model may be ahead of the one that ran, or be only a part of it.
class LiveView {
 public:
  /// Call it each frame before the rest. `revision` changes whenever `shown` does. If `shown` is an included
  /// file, `includer` is the path of the state that its layer has become.
  void update(AnyController& controller, const RunRecorder& run, const Model& shown, const StateTree& tree,
              std::uint64_t revision, const std::string& includer = {});
  void detach() { *this = {}; }

  /// Null if nothing runs.
  [[nodiscard]] AnyController* controller() const { return controller_; }
  /// These three need a controller.
  [[nodiscard]] const StateTree& running_tree() const { return running_; }
  [[nodiscard]] const RunRecorder& run() const { return *run_; }
  [[nodiscard]] const Timeline& timeline() const { return frozen_ ? *frozen_ : run_->timeline(); }
  [[nodiscard]] std::size_t tick_count() const { return run_ != nullptr ? timeline().ticks.size() : 0; }

  /// While a tick is picked, the timeline stands still even if the game goes on.
  void pick(std::optional<std::size_t> tick);
  [[nodiscard]] std::optional<std::size_t> picked() const { return picked_; }
  /// The picked tick, or the latest.
  [[nodiscard]] std::optional<RecordedTick> tick() const;

  [[nodiscard]] bool is_active(StateIndex state) const;
  /// Whether the state's transitions may have been tried in that tick.
  [[nodiscard]] bool was_tried(StateIndex state) const;
  /// Whether it is among the latest to have fired in its layer.
  [[nodiscard]] bool fired_last(StateIndex source, std::size_t transition, Branch branch) const;

  /// Empty if it does not run.
  [[nodiscard]] Parameter parameter(std::size_t index) const;
  [[nodiscard]] std::optional<Value> value(std::size_t parameter) const;
  /// Nothing if the tick on show did not ask it.
  [[nodiscard]] std::optional<bool> answer(const std::string& decision) const;

  [[nodiscard]] std::optional<Reason> explain_reaction(std::size_t reaction) const;
  [[nodiscard]] std::optional<Reason> explain(StateIndex source, std::size_t transition, Branch branch) const;

 private:
  void match(const Model& shown, const std::string& includer);
  void follow_tick();
  [[nodiscard]] std::optional<TransitionId> transition_id(StateIndex source, std::size_t index,
                                                          Branch branch) const;

  AnyController* controller_ = nullptr;
  const RunRecorder* run_ = nullptr;
  std::uint64_t run_number_ = 0;
  std::optional<Timeline> frozen_;
  std::optional<std::size_t> picked_;

  const StateTree* shown_ = nullptr;
  std::uint64_t revision_ = 0;
  /// What the controller runs, and its handles by their place in the model on show.
  std::optional<AnyDefinition> definition_;
  StateTree running_;
  std::vector<State> states_;
  std::vector<Parameter> parameters_;
  std::vector<Reaction> reactions_;

  /// What the tick on show ran.
  std::optional<AnyDefinition> ran_;
  StateTree ran_tree_;
  std::vector<TransitionId> last_transitions_;
};

}  // namespace flinch::ui
