#pragma once

#include <vector>

#include "harness.hpp"

namespace bench {

/// A contender made of one hand-written `Agent` each, which starts when it is made. It has
/// `tick(input, counts)`, and `hit(damage, counts)` if the character has hits.
template <class Played, class Agent>
class OneByOne final : public Contender {
 public:
  using Character = Played;

  explicit OneByOne(const Workload<Character>& workload) : workload_(workload) {}

  void reset() override {
    agents_.clear();
    agents_ = std::vector<Agent>(workload_.agents());
  }

  void run(Counts& counts) override {
    for (std::size_t tick = 0; tick < workload_.ticks(); ++tick) {
      const auto* input = workload_.inputs(tick);
      for (Agent& agent : agents_) agent.tick(*input++, counts);
      if constexpr (Character::has_hits) {
        for (const Hit& hit : workload_.hits(tick)) agents_[hit.agent].hit(hit.damage, counts);
      }
    }
  }

 private:
  const Workload<Character>& workload_;
  std::vector<Agent> agents_;
};

}  // namespace bench
