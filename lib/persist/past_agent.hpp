#pragma once

#include <cstdint>
#include <memory>
#include <vector>

#include "persist/parts.hpp"
#include "runtime/executor.hpp"

namespace flinch::detail {

/// Where a past agent's parameters, states and per-agent data are now, as in a `Mapping`.
struct Successors {
  /// The same for what has gone on through another reload.
  [[nodiscard]] Successors then(const Successors& next) const;

  std::vector<std::uint32_t> parameters;
  std::vector<StateIndex> states;
  /// By action, where the very object was moved.
  std::vector<std::uint32_t> data;
};

/// An agent as it was before a reload, kept for the exits that it owes. They run on it, so that they find
/// their own definition, handles and data. Its *heir* is the agent that it was carried to, whose values and
/// data it borrows meanwhile, and who gets its writes and requests.
class PastAgent {
 public:
  /// Takes what is left of the data of `agent`, once that has been carried.
  PastAgent(const Instance& agent, std::shared_ptr<const Parts> parts, PartList exits,
            std::shared_ptr<const Successors> successors);

  [[nodiscard]] Instance& agent() const { return *agent_; }
  [[nodiscard]] bool is_paid() const { return paid_ == exits_.size(); }
  /// Whether more than observers are waiting.
  [[nodiscard]] bool owes_code() const;
  [[nodiscard]] const std::shared_ptr<const Successors>& successors() const { return successors_; }

  /// `heir` has been reloaded and will not be kept. Takes back the data that went no further.
  void outlive(const Instance& heir, std::shared_ptr<const Successors> successors);

  /// While it lasts, `past` runs the past agent with the heir's values and data.
  class Revival {
   public:
    Revival(PastAgent& past_agent, Executor& heir);
    Revival(const Revival&) = delete;
    Revival& operator=(const Revival&) = delete;
    ~Revival();

    /// Runs the exits, of which `watchers` hear, and hands on the requests.
    void pay(Watchers& watchers);

    Executor past;

   private:
    void hand_on(const Order& order, Payload payload);

    PastAgent& owner_;
    Executor& heir_;
  };

 private:
  void borrow(Instance& heir);
  void give_back(Instance& heir);

  OwnedInstance agent_;
  std::shared_ptr<const Parts> parts_;
  PartList exits_;
  std::size_t paid_ = 0;
  std::shared_ptr<const Successors> successors_;
  /// By parameter: the bits that were borrowed.
  std::vector<Bits> borrowed_;
};

}  // namespace flinch::detail
