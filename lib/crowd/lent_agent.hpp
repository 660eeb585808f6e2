#pragma once

#include <optional>

#include "crowd/storage/lane_view.hpp"
#include "flinch/observer.hpp"
#include "runtime/instance.hpp"

namespace flinch::detail::crowd {

/// Lends a crowd's agents, one at a time, to the scalar executor, which carries out requests and messages.
/// While an agent is lent, its lane is out of date. This observes it, to note in the lane each state that it
/// enters and exits.
class LentAgent final : public Observer {
 public:
  explicit LentAgent(const BlockLayout& layout);

  Instance& open(const LaneView& lane);
  /// Puts it back in its lane.
  void close();

  /// The agent in `lane`, if it is lent here or by one of its block's that was opened earlier.
  [[nodiscard]] Instance* find(Lane lane) const;
  /// The index of the agent that `instance` is, if this has lent it.
  [[nodiscard]] std::optional<std::uint32_t> index_of(const Instance& instance) const;

  void on_event(const Event& event, Step& step) override;

 private:
  OwnedInstance agent_;
  std::optional<LaneView> lane_;
  LentAgent* outer_ = nullptr;
};

}  // namespace flinch::detail::crowd
