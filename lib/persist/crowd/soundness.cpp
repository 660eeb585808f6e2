#include "persist/crowd/soundness.hpp"

#include <algorithm>

namespace flinch::detail::crowd {
namespace {

/// Checks 64 agents. Each function returns those for whom something is wrong.
class WordCheck {
 public:
  WordCheck(const BlockLayout& layout, Block& block, std::size_t word)
      : layout_(layout), block_(block), word_(word) {}

  [[nodiscard]] std::uint64_t wrong() const {
    std::uint64_t used = 0;
    for (Plane plane = layout_.agent_planes.begin; plane < layout_.agent_planes.end; plane += plane_bytes)
      used |= at(plane);
    std::uint64_t wrong = (used & ~at(layout_.present)) | (at(layout_.fresh) & at(layout_.running));
    for (const Plane reacting : layout_.reacting) wrong |= at(reacting) & ~at(layout_.running);
    for (const LayerRecord& layer : layout_.program.layers) {
      const StateRecord& root = layout_.program.states[layer.root];
      wrong |= at(layout_.states[layer.root].active) ^ at(layout_.running);
      wrong |= above(layout_.layers[root.layer].previous, root.end - layer.root);
    }
    for (std::uint32_t state = 0; state < layout_.states.count(); ++state) wrong |= wrong_children(state);
    return wrong;
  }

 private:
  [[nodiscard]] std::uint64_t at(Plane plane) const { return block_.words(plane)[word_]; }

  [[nodiscard]] std::uint64_t above(const StateCode& code, int limit) const {
    std::uint64_t result = 0;
    for (std::uint32_t bit = 0; bit < code.bits; ++bit) {
      const std::uint64_t digit = at(code.planes + bit * plane_bytes);
      result = (limit >> bit & 1) != 0 ? result & digit : result | digit;
    }
    return result;
  }

  [[nodiscard]] std::uint64_t wrong_children(std::uint32_t index) const {
    const StateRecord& parent = layout_.program.states[index];
    const std::uint64_t parent_active = at(layout_.states[index].active);
    if (parent.end == index + 1) return 0;
    const std::uint16_t memory = layout_.program.states[index].memory;
    std::uint64_t wrong = 0;
    std::uint64_t covered = 0;
    std::uint64_t misremembered = memory == no_state ? 0 : above(layout_.memories[memory], 0);
    for (std::uint32_t child = index + 1; child < parent.end; child = layout_.program.states[child].end) {
      const std::uint64_t active = at(layout_.states[child].active);
      wrong |= parent.parallel ? active ^ parent_active : active & covered;
      covered |= active;
      if (memory == no_state) continue;
      const StateCode& code = layout_.memories[memory];
      const auto value = static_cast<int>(code.of(static_cast<StateIndex>(child)));
      misremembered &= above(code, value) | ~above(code, value - 1);
    }
    return wrong | misremembered | (covered ^ parent_active);
  }

  const BlockLayout& layout_;
  Block& block_;
  std::size_t word_;
};

}  // namespace

bool is_sound(const BlockLayout& layout, Block& block, std::size_t lanes) {
  bool sound = block.set(layout.present).next(static_cast<Lane>(lanes), agents_per_block) >= agents_per_block;
  for (std::size_t word = 0; word < plane_words; ++word) sound &= WordCheck{layout, block, word}.wrong() == 0;

  const auto* generations = block.at<std::uint32_t>(layout.generations);
  for_each_lane(block.words(layout.present), [&](Lane lane) { sound &= generations[lane] != 0; });
  return sound;
}

void derive_the_rest(const BlockLayout& layout, Block& block) {
  const auto has_any = [&](Plane plane) {
    return block.set(plane).next(0, agents_per_block) < agents_per_block;
  };
  for (std::uint32_t index = 0; index < layout.states.count(); ++index) {
    const StatePlanes& state = layout.states[index];
    block.set(layout.occupied).put(index, has_any(state.active));
    block.set(layout.touched).put(index, has_any(state.entered()) || has_any(state.exited()));
  }
  std::fill_n(block.at<std::int64_t>(layout.newest), layout.stamps.size(), 0);
  std::fill_n(block.at<Freshness>(layout.freshness), layout.comparisons.size(), Freshness::stale);
  const auto* origins = block.at<std::int64_t>(layout.stamps[BlockLayout::origin].times);
  block.earliest_origin = std::min<std::int64_t>(0, *std::min_element(origins, origins + agents_per_block));
  block.ticks = 0;
}

}  // namespace flinch::detail::crowd
