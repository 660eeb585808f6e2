#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "editor/live/run_recorder.hpp"
#include "flinch/controller.hpp"
#include "flinch/rehearsal.hpp"

namespace flinch::ui {

/// Plays a definition at 60 Hz with no game code. The user sets the parameters and answers the decisions.
class Player {
 public:
  /// Goes on with the new definition from where it is. Before the first tick, it starts over.
  Result<void> load(const Definition<Rehearsal>& definition);

  /// These wait for `advance`, so that the controller stays as it is while the panels read it.
  void request_step() { ++steps_; }
  void request_restart() { restarting_ = true; }
  /// With `fields`.
  void request_message(std::string name) { message_ = std::move(name); }

  /// The value, with a name that outlasts the model it came from.
  Value kept(const Value& value);

  /// Runs the ticks that are due after that much more real time. Gives the first fault.
  Status advance(float seconds);

  /// Null until a definition is loaded.
  [[nodiscard]] ReactionController<Rehearsal>* controller() { return controller_ ? &*controller_ : nullptr; }

  [[nodiscard]] const RunRecorder& run() const { return run_; }
  /// Forgets the definition, so that the next starts afresh.
  void unload();

  /// What the decision of that name answers. Nothing if it is not in what runs.
  [[nodiscard]] std::optional<bool> answer(const std::string& decision) const;
  void set_answer(const std::string& decision, bool truth);

  bool playing = false;
  /// Of the message that the user is composing.
  std::vector<Value> fields;

 private:
  void restart();
  [[nodiscard]] std::optional<std::size_t> decision_named(const std::string& name) const;

  Rehearsal rehearsal_;
  RunRecorder run_;
  std::optional<Definition<Rehearsal>> definition_;
  std::optional<ReactionController<Rehearsal>> controller_;
  float accumulator_ = 0;
  std::string message_;
  std::set<std::string, std::less<>> value_names_;
  int steps_ = 0;
  bool restarting_ = false;
};

}  // namespace flinch::ui
