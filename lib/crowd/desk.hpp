#pragma once

#include <cstdint>
#include <optional>

#include "crowd/storage/owned.hpp"
#include "crowd/storage/transfer.hpp"
#include "flinch/observer.hpp"

namespace flinch::detail::crowd {

/// Where the scalar engine works on a crowd's agents, one at a time. While an agent is here, its lane is out
/// of date. The desk observes it, to note in the lane each state that it enters and exits.
class Desk final : public Observer {
 public:
  explicit Desk(const Columns& columns);

  /// Brings an agent here, as an `Instance`.
  Instance& open(const Seat& seat);
  /// Puts it back in its lane.
  void close();

  /// The agent in `lane`, if it is at this desk or at one of its block's that was opened earlier.
  [[nodiscard]] Instance* find(Lane lane) const;
  [[nodiscard]] std::uint32_t agent_index() const { return seat_->block.first + seat_->lane; }

  void on_event(const Event& event, Step& step) override;

 private:
  /// For agents that have no home. It owns the watchers, which those that have one borrow.
  OwnedInstance scratch_;
  /// The agent's plain data as it was gathered.
  Table<std::uint64_t> before_;
  std::optional<Seat> seat_;
  Instance* agent_ = nullptr;
  Desk* outer_ = nullptr;
};

}  // namespace flinch::detail::crowd
