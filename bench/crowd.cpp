#include <benchmark/benchmark.h>

#include <bit>
#include <span>

#include "crowd_inputs.hpp"
#include "harness.hpp"

// The crowd's contenders for the hero workload.
namespace bench {
namespace {

/// `Take` is how the results are taken: a function from a selection to its number of agents.
template <class Take>
class Heroes final : public Contender {
 public:
  explicit Heroes(const Workload& workload)
      : ticks_(columns_of(workload)), heroes_(bulk_hero(), workload.agents()) {}

  void reset() override { heroes_.reset(); }

  void run(Counts& counts) override {
    for (const InputColumns& inputs : ticks_) {
      tick_in_parts(heroes_.crowd, [&](flinch::Blocks blocks) {
        parameters_.write(heroes_.crowd, inputs, blocks);
        heroes_.crowd.tick_blocks(blocks);
        results_.tally(counts, blocks, [this](const flinch::Selection& agents) { return take_(agents); });
      });
    }
  }

 private:
  const std::vector<InputColumns>& ticks_;
  StartedCrowd heroes_;
  HeroParameters parameters_{heroes_.crowd.definition()};
  HeroResults results_{heroes_.crowd};
  Take take_;
};

struct FromMasks {
  std::size_t operator()(const flinch::Selection& agents) const { return agents.count(); }
};

struct AsLists {
  std::size_t operator()(const flinch::Selection& agents) {
    const std::span<const std::uint32_t> indices = agents.list(room);
    benchmark::DoNotOptimize(indices.data());
    benchmark::ClobberMemory();
    return indices.size();
  }

  std::vector<std::uint32_t> room = std::vector<std::uint32_t>(blocks_at_once * flinch::agents_per_block + 8);
};

/// Sums the crowd's inputs as words, which the compiler vectorises.
class ReadInputs final : public Contender {
 public:
  explicit ReadInputs(const Workload& workload) : ticks_(columns_of(workload)) {}

  void reset() override {}
  [[nodiscard]] bool keeps_counts() const override { return false; }

  void run(Counts& counts) override {
    for (const InputColumns& inputs : ticks_) {
      std::uint32_t sum = 0;
      for (std::size_t agent = 0; agent < inputs.hp.size(); ++agent) {
        sum += std::bit_cast<std::uint32_t>(inputs.hp[agent]) +
               std::bit_cast<std::uint32_t>(inputs.vx[agent]) +
               std::bit_cast<std::uint32_t>(inputs.vy[agent]);
      }
      std::uint64_t total = sum;
      for (const auto& flag : inputs.flags) {
        for (const std::uint64_t word : flag) total += word;
      }
      counts.reactions.front() += total;
    }
  }

 private:
  const std::vector<InputColumns>& ticks_;
};

const bool entered = enter<Heroes<FromMasks>>("crowd_masks", {1024, 102400, 1024000}) &&
                     enter<Heroes<AsLists>>("crowd_lists", {1024, 102400, 1024000}) &&
                     enter<ReadInputs>("read_inputs", {1024, 102400, 1024000});

}  // namespace
}  // namespace bench
