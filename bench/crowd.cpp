#include <benchmark/benchmark.h>

#include <bit>
#include <span>

#include "bulk_hero.hpp"
#include "characters/beetle.hpp"
#include "characters/demo_hero.hpp"
#include "plain_crowd.hpp"

// The contenders that are crowds.
namespace bench {
namespace {

/// The hero in a split tick. `Take` is how the results are taken: a function from a selection to its number
/// of agents.
template <class Take>
class Heroes final : public Contender {
 public:
  using Character = Hero;

  explicit Heroes(const Workload<Hero>& workload)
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
  Parameters parameters_ = Parameters::of<Hero>(heroes_.crowd.definition());
  Results results_ = hero_results(heroes_.crowd);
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
  using Character = Hero;

  explicit ReadInputs(const Workload<Hero>& workload) : ticks_(columns_of(workload)) {}

  void reset() override {}
  [[nodiscard]] bool keeps_counts() const override { return false; }

  void run(Counts& counts) override {
    for (const InputColumns& inputs : ticks_) {
      const std::span hp{inputs.ints[0]};
      const std::span vx{inputs.floats[0]};
      const std::span vy{inputs.floats[1]};
      std::uint32_t sum = 0;
      for (std::size_t agent = 0; agent < inputs.agents; ++agent) {
        sum += std::bit_cast<std::uint32_t>(hp[agent]) + std::bit_cast<std::uint32_t>(vx[agent]) +
               std::bit_cast<std::uint32_t>(vy[agent]);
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

template <class Character>
bool enter_plain_ticks() {
  return enter<PlainCrowd<Character, Reading::callbacks>>("crowd_tick_callbacks", {1024, 102400}) &&
         enter<PlainCrowd<Character, Reading::masks>>("crowd_tick_masks", {1024, 102400});
}

const bool entered = enter_plain_ticks<DemoHero>() && enter_plain_ticks<Beetle>() &&
                     enter_plain_ticks<Hero>() &&
                     enter<Heroes<FromMasks>>("crowd_masks", {1024, 102400, 1024000}) &&
                     enter<Heroes<AsLists>>("crowd_lists", {1024, 102400, 1024000}) &&
                     enter<ReadInputs>("read_inputs", {1024, 102400, 1024000});

}  // namespace
}  // namespace bench
