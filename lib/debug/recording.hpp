#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "debug/tick_record.hpp"
#include "flinch/observer.hpp"

namespace flinch::detail {

/// A recorder's ring of ticks, and what fills it. An agent's recordings form a chain from its one probe.
class Recording final : public Observer, public Probe {
 public:
  Recording(Instance& agent, std::size_t capacity);
  Recording(const Recording&) = delete;
  Recording& operator=(const Recording&) = delete;
  ~Recording() override { detach(); }

  void detach();
  [[nodiscard]] const Instance* agent() const { return agent_; }
  [[nodiscard]] const Program& program() const;

  [[nodiscard]] std::size_t size() const { return size_; }
  /// Oldest first.
  [[nodiscard]] const TickRecord& operator[](std::size_t index) const {
    return ring_[(oldest_ + index) % ring_.size()];
  }

 private:
  struct TriggerFate {
    Fate fate = Fate::unknown;
    /// The last tick that saw it.
    std::uint64_t tick = 0;
  };

  void on_event(const Event& event, Step& step) override;
  void started() override;
  void round_began(Engine& engine, RoundKind kind) override;
  void rule_tried(Engine& engine, std::uint32_t transition, Outcome outcome, std::uint32_t other) override;
  void round_decided(Engine& engine, RoundKind kind) override;
  void replaced(Instance& agent, Replacement how) override;
  void agent_destroyed() override;

  /// Forgets everything, and makes room for the agent's definition.
  void reserve();
  void rewind();
  void open_record(std::uint64_t number);
  TickRecord& latest() { return ring_[(oldest_ + size_ - 1) % ring_.size()]; }
  void note_trial(Engine& engine, std::uint32_t transition, Outcome outcome, std::uint32_t other);
  void note_fired(const Event& event);
  void read_condition(Engine& engine, std::uint32_t condition, std::uint32_t first_reading);
  [[nodiscard]] Reading read_node(Engine& engine, std::uint32_t index);

  Instance* agent_;
  Probe* next_ = nullptr;
  AnyDefinition definition_;
  std::vector<TickRecord> ring_;
  std::size_t oldest_ = 0;
  std::size_t size_ = 0;
  std::uint32_t reaction_nodes_ = 0;
  RoundKind round_ = RoundKind::tick;
  /// By transition: its place among the latest trials, if the trial there agrees.
  std::vector<std::uint32_t> trial_places_;
  /// By parameter.
  std::vector<TriggerFate> fates_;
};

}  // namespace flinch::detail
