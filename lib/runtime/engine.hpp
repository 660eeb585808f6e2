#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "flinch/step.hpp"
#include "program/workspace.hpp"
#include "runtime/agent_view.hpp"
#include "runtime/instance.hpp"
#include "runtime/watchers.hpp"

namespace flinch::detail {

/// What a call needs once it does more than run reactions.
struct Progress {
  std::byte* workspace;
  /// The change whose callbacks are running, and the argument and fields that they may read.
  Change* change = nullptr;
  Payload payload{};
  const std::uint32_t* fields = nullptr;
  /// The coroutine being launched.
  const Op* launching = nullptr;
  /// The tick's own round, while its choices wait to fire.
  Round* waiting = nullptr;
  /// The instant states entered since the last round.
  std::uint32_t arrivals = 0;
  /// While a message is offered, which sees no trigger.
  bool delivering = false;
  bool stop_requested = false;
  bool stopping = false;
  /// After a callback has thrown: changes finish without calling user code.
  bool silent = false;
};

/// One call into a controller, from outside until it returns. It is the `Step` that callbacks receive.
class Engine final : public Step {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the rest is set up only if it is needed
  Engine(Instance& agent, void* game, Duration dt = {}) : Step(&agent, dt), context(game) {
    agent.engine = this;
  }
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;
  ~Engine() {
    if (instance_->engine != nullptr) [[unlikely]]
      recover();
  }

  /// Ends the call, and returns the first fault.
  Status finish() {
    instance_->engine = nullptr;
    if (instance_->watchers != nullptr) [[unlikely]]
      prune_watchers(*instance_);
    return std::exchange(instance_->fault, Status::ok);
  }

  [[nodiscard]] Instance& agent() const { return *instance_; }
  [[nodiscard]] const Program& program() const { return program_of(*instance_); }
  [[nodiscard]] AgentView view() const { return AgentView{*instance_}; }
  void set_dt(Duration dt) { dt_ = dt; }

  [[nodiscard]] bool prepared() const { return prepared_; }
  /// Sets up the workspace on first use.
  Progress& progress() {
    if (!prepared_) prepare();
    return progress_;
  }
  template <class T>
  T* work(std::uint32_t offset) {
    return reinterpret_cast<T*>(progress().workspace + offset);
  }
  RequestQueue& queue() { return *work<RequestQueue>(0); }

  /// Makes `change`, or none, the one whose callbacks are running.
  void show(Change* change) {
    progress().change = change;
    passage = change != nullptr ? change->passage : Passage{};
  }

  [[nodiscard]] bool silent() const { return prepared_ && progress_.silent; }
  [[nodiscard]] bool sees_triggers() const { return sampled && !(prepared_ && progress_.delivering); }
  [[nodiscard]] bool watched() const { return instance_->watchers != nullptr && !silent(); }
  [[nodiscard]] Probe* probe() const { return watched() ? instance_->watchers->probe : nullptr; }

  void* context;
  /// The state that the running callback belongs to.
  StateIndex owner = no_state;
  Passage passage{};
  /// From the sample until triggers expire.
  bool sampled = false;

 private:
  friend Step;

  void prepare();
  /// Leaves the agent valid when a callback's exception passes through.
  void recover();

  bool prepared_ = false;
  union {
    Progress progress_;
  };
  alignas(std::max_align_t) std::array<std::byte, stack_workspace_bytes> stack_workspace_;
};

/// Clears the workspace that an agent's block holds, if it holds one.
void reset_workspace(Instance& agent);

/// Runs an effect or an action's phase, and tells the observers.
void run_op(Engine& engine, const Op& op);

inline void run_ops(Engine& engine, Range ops) {
  for (const Op& op : engine.program().ops[ops]) run_op(engine, op);
}

}  // namespace flinch::detail
