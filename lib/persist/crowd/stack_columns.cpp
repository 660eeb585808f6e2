#include "persist/crowd/stack_columns.hpp"

#include <algorithm>

#include "persist/crowd/packed_column.hpp"
#include "program/numbers.hpp"
#include "program/stack.hpp"

namespace flinch::detail::crowd {
namespace {

/// One layer's stack for each lane of a block.
class Stacks {
 public:
  Stacks(const BlockLayout& layout, Block& block, const LayerRecord& layer)
      : program_(layout.program),
        layer_(layer),
        first_(block.at<std::byte>(layout.stacks)),
        stride_(layout.stack_bytes) {}

  [[nodiscard]] StackView operator[](Lane lane) const { return {program_, layer_, first_ + lane * stride_}; }

  /// Calls `visit(frame, lanes)` for each frame that anyone has, oldest first, with those who have it.
  template <class Visit>
  void for_each_frame(LaneList& list, const Visit& visit) const {
    for (std::size_t frame = 0;; ++frame) {
      list.keep([&](Lane lane) { return (*this)[lane].depth() > frame; });
      if (list.lanes().empty()) return;
      visit(frame, list.lanes());
    }
  }

 private:
  const Program& program_;
  const LayerRecord& layer_;
  std::byte* first_;
  std::size_t stride_;
};

/// How many states a frame should have from `state` down, or 0 if it lacks one of them.
std::size_t count_saved(const Program& program, const StackView& stack, std::size_t frame, StateIndex state) {
  if (!stack.has(frame, state)) return 0;
  std::size_t count = 1;
  bool whole = true;
  for_each_needed_child(
      program, state, [&] { return stack.saved_child(frame, state); },
      [&](StateIndex child) {
        const std::size_t beneath =
            program.states[child].parent == state ? count_saved(program, stack, frame, child) : 0;
        whole = whole && beneath != 0;
        count += beneath;
      });
  return whole ? count : 0;
}

bool is_one_subtree(const Program& program, const StackView& stack, std::size_t frame) {
  const auto states = stack.states(frame);
  const std::size_t count =
      states.size() - static_cast<std::size_t>(std::count(states.begin(), states.end(), no_state));
  return count != 0 && count == count_saved(program, stack, frame, stack.outermost(frame));
}

}  // namespace

void write_stacks(const BlockLayout& layout, Block& block, ChunkWriter& out) {
  for (const LayerRecord& layer : layout.program.layers) {
    if (layer.stack_capacity == 0) continue;
    const Stacks stacks{layout, block, layer};
    LaneList running{block.words(layout.running)};
    write_packed(running.lanes(), out, [&](Lane lane) { return stacks[lane].depth(); });
    stacks.for_each_frame(running, [&](std::size_t frame, std::span<const Lane> lanes) {
      for (std::size_t place = 1; place < stacks[0].states(frame).size(); ++place) {
        const auto state_of = [&](Lane lane) { return stacks[lane].states(frame)[place]; };
        write_packed(lanes, out, [&](Lane lane) {
          return static_cast<std::uint64_t>(state_of(lane) == no_state ? 0 : state_of(lane) - layer.root);
        });
        write_packed(lanes, out, [&](Lane lane) {
          return static_cast<std::uint64_t>(state_of(lane) == no_state ? 0 : stacks[lane].ages(frame)[place]);
        });
      }
    });
  }
}

void read_stacks(const BlockLayout& layout, ByteReader& in, Block& block) {
  const Program& program = layout.program;
  const auto* origins = block.at<std::uint64_t>(layout.stamps[BlockLayout::origin].times);
  for (const LayerRecord& layer : program.layers) {
    if (layer.stack_capacity == 0) continue;
    const Stacks stacks{layout, block, layer};
    const auto largest_offset = static_cast<std::uint64_t>(program.states[layer.root].end - layer.root - 1);
    LaneSet idle;
    for (std::size_t word = 0; word < plane_words; ++word)
      idle.words[word] = block.words(layout.present)[word] & ~block.words(layout.running)[word];
    for_each_lane(idle.words, [&](Lane lane) { stacks[lane].set_depth(0); });
    LaneList running{block.words(layout.running)};
    read_packed(running.lanes(), in, layer.stack_capacity, [&](Lane lane, std::uint64_t depth) {
      stacks[lane].set_depth(static_cast<std::size_t>(depth));
    });
    stacks.for_each_frame(running, [&](std::size_t frame, std::span<const Lane> lanes) {
      for (std::size_t place = 1; place < stacks[0].states(frame).size() && in.ok(); ++place) {
        read_packed(lanes, in, largest_offset, [&](Lane lane, std::uint64_t offset) {
          stacks[lane].states(frame)[place] =
              offset == 0 ? no_state : static_cast<StateIndex>(layer.root + offset);
        });
        read_packed(lanes, in, end_of_time, [&](Lane lane, std::uint64_t age) {
          in.expect(age <= 0 - origins[lane]);
          stacks[lane].ages(frame)[place] = static_cast<std::int64_t>(age);
        });
      }
      for (const Lane lane : lanes) {
        stacks[lane].states(frame)[0] = no_state;
        in.expect(in.ok() && is_one_subtree(program, stacks[lane], frame));
      }
    });
  }
}

}  // namespace flinch::detail::crowd
