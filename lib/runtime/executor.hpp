#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "runtime/agent_view.hpp"
#include "runtime/call.hpp"
#include "runtime/instance.hpp"
#include "runtime/watchers.hpp"

namespace flinch::detail {

/// The scalar executor: runs a program for one controller, for the length of one call.
class Executor final : public Call {
 public:
  // NOLINTNEXTLINE(cppcoreguidelines-pro-type-member-init): the workspace is written before it is read
  Executor(Instance& agent, void* game, Duration dt = {})
      : Call(agent, game, dt),
        program(program_of(agent)),
        data(*agent.at<std::byte*>(program.layout.data_pointer)),
        requests(program.features.requests) {
    audience = agent.watchers;
    alert = audience != nullptr;
    agent.call = this;
    round.count = 0;
    workspace_ = stack_workspace_.data();
    std::memset(workspace_, 0, cleared_bytes);
    if (program.layout.workspace != 0) [[unlikely]]
      use_own_workspace();
  }

  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor() {
#if defined(__cpp_exceptions)
    if (instance_->call != nullptr) [[unlikely]]
      recover();
#endif
  }

  /// Ends the call, and returns the first fault.
  Status finish() {
    const Status status = finish_unobserved();
    if (instance_->watchers != nullptr && instance_->watchers->has_gaps)
      instance_->watchers->code.prune(*instance_);
    return status;
  }
  Status finish_unobserved() {
    instance_->call = nullptr;
    return std::exchange(instance_->fault, Status::ok);
  }

  [[nodiscard]] AgentView view() const { return {*instance_, program}; }
  [[nodiscard]] bool is_running() const { return instance_->life == Life::running; }

  template <class T>
  [[nodiscard]] T* work(std::uint32_t offset) const {
    return reinterpret_cast<T*>(workspace_ + offset);
  }
  /// By trigger word: the triggers that this tick has used.
  [[nodiscard]] std::uint32_t* used_triggers() const { return work<std::uint32_t>(0); }
  /// Makes it on first use, and sets `requests`.
  RequestQueue& queue();
  /// It is made once the requests have run. This sets `requests` too.
  void request_stop();
  [[nodiscard]] bool stop_requested() const { return stop_requested_; }

  [[nodiscard]] bool sees_triggers() const { return sampled && !delivering; }
  [[nodiscard]] bool watched() const { return audience != nullptr; }
  [[nodiscard]] TraceSink* sink() const { return watched() ? audience->sink : nullptr; }
  /// After a callback has thrown: changes finish without calling user code.
  void silence() {
    silent_ = true;
    audience = nullptr;
  }
  [[nodiscard]] bool is_silent() const { return silent_; }

  const Program& program;
  /// Its per-agent data. If it has none, this is any pointer.
  std::byte* data;
  /// Null while there can be no request, stop or deferred message to attend to.
  const RequestCode* requests;
  /// The coroutine being launched.
  const Op* launching;
  /// The reactions of the last bank that this tick found true.
  ClauseMask main_truths;
  /// The tick's own choices, until they have fired. Only `count` is set beforehand.
  Round round;
  /// The change whose callbacks are running.
  Change* change = nullptr;
  /// Those of the message being delivered.
  const std::uint32_t* fields = nullptr;
  /// The instant states entered since the last round.
  std::uint16_t arrivals = 0;
  /// From the sample until triggers expire.
  bool sampled = false;
  /// While a message is offered, which sees no trigger.
  bool delivering = false;
  /// While requests run ahead of `round`.
  bool overtaking = false;
  /// Once one of those has made a change.
  bool overtaken = false;
  /// Once a round but the tick's own has begun. Those see no `every`.
  bool in_later_round = false;
  bool in_instant_round = false;
  bool stopping = false;

 private:
  void use_own_workspace();
  /// Leaves the agent valid when a callback's exception passes through.
  void recover();

  bool silent_ = false;
  bool has_queue_ = false;
  bool stop_requested_ = false;
  std::byte* workspace_;
  alignas(std::max_align_t) std::array<std::byte, stack_workspace_bytes> stack_workspace_;
};

/// The call under way, for an agent that is not hosted.
inline Executor& executor_of(const Instance& agent) { return static_cast<Executor&>(*agent.call); }

/// Clears the workspace that an agent's block holds, if it holds one.
void reset_workspace(Instance& agent);

/// Runs an effect or an action's phase, and tells the observers.
void run_any_op(Executor& executor, const Op& op);
inline void run_op(Executor& executor, const Op& op) {
  if (op.code.call_each == nullptr || executor.watched()) return run_any_op(executor, op);
  executor.owner = op.owner;
  op.code.call(op.target, executor.data + op.data, executor.context, executor);
}
inline void run_ops(Executor& executor, Range ops) {
  for (const Op& op : executor.program.ops[ops]) run_op(executor, op);
}

}  // namespace flinch::detail
