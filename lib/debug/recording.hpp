#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "debug/tick_record.hpp"
#include "flinch/observer.hpp"
#include "runtime/trace_sink.hpp"

namespace flinch::detail {

/// A recorder's ring of ticks, and what fills it. An agent's recordings form a chain from its one trace sink.
class Recording final : public Observer, public TraceSink {
 public:
  Recording(Instance& agent, std::size_t capacity, Recorder::Keep keep);
  /// The copy is detached.
  Recording(const Recording& other);
  Recording& operator=(const Recording&) = delete;
  ~Recording() override { detach(); }

  void detach();
  [[nodiscard]] const Instance* agent() const { return agent_; }
  [[nodiscard]] const Program& program() const;

  [[nodiscard]] std::size_t size() const { return size_; }
  /// Oldest first.
  [[nodiscard]] const TickRecord& operator[](std::size_t index) const { return ring_[wrap(oldest_ + index)]; }

 private:
  void on_event(const Event& event, Step& step) override;
  void started() override;
  void round_began(RoundKind kind) override;
  void tried(Executor& executor, std::uint32_t transition, Outcome outcome, std::uint32_t rival) override;
  void round_decided(Executor& executor, RoundKind kind) override;
  void firing(Executor& executor, std::uint32_t transition) override;
  void replaced(Instance& agent, Replacement how) override;
  void agent_destroyed() override;

  /// Makes room for the agent's definition.
  void reserve();
  /// What happens next does not follow from the latest record.
  void interrupt(RecordedTick::Gap gap);
  void rewind();
  /// The first record has the number `first`.
  void open_record(std::uint64_t first);
  TickRecord& latest() { return ring_[wrap(oldest_ + size_ - 1)]; }
  [[nodiscard]] std::size_t wrap(std::size_t place) const {
    return place < ring_.size() ? place : place - ring_.size();
  }
  Trial& trial_of(std::uint32_t transition);
  void read_condition(Executor& executor, Trial& trial);

  Instance* agent_;
  TraceSink* next_ = nullptr;
  AnyDefinition definition_;
  std::vector<TickRecord> ring_;
  std::size_t oldest_ = 0;
  std::size_t size_ = 0;
  Recorder::Keep keep_;
  /// Whether the latest record takes what happens now.
  bool is_open_ = false;
  RecordedTick::Gap gap_ = RecordedTick::Gap::none;
  RoundKind round_ = RoundKind::tick;
  /// By transition: its place among the latest trials, if the trial there agrees.
  std::vector<std::uint32_t> trial_places_;
  /// The transitions tried so far in an instant round.
  std::vector<std::uint32_t> unread_;
  /// By parameter.
  std::vector<TriggerFate> fates_;
};

}  // namespace flinch::detail
