#include "persist/crowd/soundness.hpp"

#include <algorithm>

namespace flinch::detail::crowd {
namespace {

/// Checks 64 agents. Each function returns those for whom something is wrong.
class WordCheck {
 public:
  WordCheck(const Columns& columns, Block& block, std::size_t word)
      : columns_(columns), block_(block), word_(word) {}

  [[nodiscard]] std::uint64_t wrong() const {
    const Layout& layout = columns_.layout;
    std::uint64_t used = 0;
    for (Plane plane = layout.agent_planes.begin; plane < layout.agent_planes.end; plane += plane_bytes)
      used |= at(plane);
    std::uint64_t wrong = (used & ~at(layout.present)) | (at(layout.fresh) & at(layout.running));
    for (const ReactionPlan& reaction : columns_.reactions)
      wrong |= at(reaction.reacting) & ~at(layout.running);
    for (const LayerPlan& layer : columns_.layers) {
      wrong |= at(columns_.states[layer.root].active) ^ at(layout.running);
      wrong |= above(layer.previous, layer.end - layer.root);
    }
    for (std::uint32_t state = 0; state < columns_.states.count(); ++state) wrong |= wrong_children(state);
    return wrong;
  }

 private:
  [[nodiscard]] std::uint64_t at(Plane plane) const { return block_.words(plane)[word_]; }

  [[nodiscard]] std::uint64_t above(const Code& code, int limit) const {
    std::uint64_t result = 0;
    for (std::uint32_t bit = 0; bit < code.bits; ++bit) {
      const std::uint64_t digit = at(code.planes + bit * plane_bytes);
      result = (limit >> bit & 1) != 0 ? result & digit : result | digit;
    }
    return result;
  }

  [[nodiscard]] std::uint64_t wrong_children(std::uint32_t index) const {
    const StatePlan& parent = columns_.states[index];
    if (parent.end == index + 1) return 0;
    const std::uint16_t memory = columns_.program.states[index].memory;
    std::uint64_t wrong = 0;
    std::uint64_t covered = 0;
    std::uint64_t misremembered = memory == no_state ? 0 : above(columns_.memories[memory], 0);
    for (std::uint32_t child = index + 1; child < parent.end; child = columns_.states[child].end) {
      const std::uint64_t active = at(columns_.states[child].active);
      wrong |= parent.parallel ? active ^ at(parent.active) : active & covered;
      covered |= active;
      if (memory == no_state) continue;
      const Code& code = columns_.memories[memory];
      const auto value = static_cast<int>(code.of(static_cast<StateIndex>(child)));
      misremembered &= above(code, value) | ~above(code, value - 1);
    }
    return wrong | misremembered | (covered ^ at(parent.active));
  }

  const Columns& columns_;
  Block& block_;
  std::size_t word_;
};

}  // namespace

bool is_sound(const Columns& columns, Block& block, std::size_t lanes) {
  const Layout& layout = columns.layout;
  bool sound = block.set(layout.present).next(static_cast<Lane>(lanes), agents_per_block) >= agents_per_block;
  for (std::size_t word = 0; word < plane_words; ++word)
    sound &= WordCheck{columns, block, word}.wrong() == 0;

  const auto* generations = block.at<std::uint32_t>(layout.generations);
  for_each_lane(block.words(layout.present), [&](Lane lane) { sound &= generations[lane] != 0; });
  return sound;
}

void derive_the_rest(const Columns& columns, Block& block) {
  const Layout& layout = columns.layout;
  const auto has_any = [&](Plane plane) {
    return block.set(plane).next(0, agents_per_block) < agents_per_block;
  };
  for (std::uint32_t index = 0; index < columns.states.count(); ++index) {
    const StatePlan& state = columns.states[index];
    block.set(layout.occupied).put(index, has_any(state.active));
    block.set(layout.touched).put(index, has_any(state.entered()) || has_any(state.exited()));
  }
  std::fill_n(block.at<std::int64_t>(layout.newest), columns.stamps.size(), 0);
  std::fill_n(block.at<Freshness>(layout.freshness), columns.comparisons.size(), Freshness::stale);
  const auto* origins = block.at<std::int64_t>(columns.stamps[Columns::origin].times);
  block.earliest_origin = std::min<std::int64_t>(0, *std::min_element(origins, origins + agents_per_block));
  block.ticks = 0;
}

}  // namespace flinch::detail::crowd
