#pragma once

#include <array>
#include <cstdint>

#include "runtime/screen.hpp"

/// Most ticks need none of the engine's machinery: the screens alone say which reactions are true and which
/// transition is first, and that transition only swaps one chain of states for another. The compiler works
/// out such transitions beforehand, as *shortcuts*. A tick that meets anything else takes the long way.
namespace flinch::detail {

/// A list of ops as one call: the op itself if it is a lone function, else a thunk that runs the list.
struct DirectCall {
  decltype(Callback::call) call = nullptr;
  const void* target = nullptr;
};

/// A transition from one leaf, whose only effects are those of the leaf that it enters.
struct Shortcut {
  /// The deepest layer, not counting its root, that can have shortcuts.
  static constexpr std::size_t depth = 6;

  /// `call` is null if there are none.
  DirectCall enter{};
  /// The active states afterwards, from the root's child down.
  std::array<StateIndex, depth> chain{};
  /// All ones for each that is entered, and zero for each that stays active.
  std::array<std::int8_t, depth> renewed{};
  StateIndex target = no_state;
  StateIndex leaf = no_state;
  std::uint32_t transition = no_index;
};

/// What a leaf needs to take shortcuts.
struct alignas(128) Junction {
  /// The leaf's terms, less those of transitions that are always passed over there: before its timer has run
  /// for `wait`, and after.
  std::array<Terms, 2> terms{};
  std::int64_t wait = 0;
  /// The terms that have no shortcut.
  Terms detours = 0;
  /// An offset into the agent's block.
  std::uint32_t timer = 0;
  std::uint32_t screen = 0;
  /// In `Program::shortcuts`: the first, and each term's distance from it.
  std::uint32_t first = 0;
  std::array<std::uint8_t, 64> by_term{};
};

/// A number axis cut down to four edges, which are compared with the number's bits as they stand.
struct NarrowAxis {
  alignas(16) std::array<std::int32_t, 4> edges{};
  std::uint32_t cell = 0;
  /// By the edges that the bits exceed, a bit for each.
  std::array<Terms, 16> survivors{};
};

/// What the short way needs of a whole definition.
struct ShortWay {
  static constexpr std::size_t most_layers = 4;
  static constexpr std::size_t most_reactions = 32;
  static constexpr std::size_t most_numbers = 8;

  /// Where a layer's active states and their times lie in the agent's block, below its root.
  struct Chain {
    std::uint32_t active = 0;
    std::uint32_t entered = 0;
    std::uint32_t levels = 0;
  };

  std::uint32_t layers = 0;
  /// By layer.
  std::array<Chain, most_layers> chains{};
  /// For a bare definition: the flags that outlast a tick, and screen 0 in a form that needs no loop.
  std::uint32_t bools = ~0U;
  std::uint32_t flag_bytes = 0;
  std::uint32_t number_count = 0;
  std::array<NarrowAxis, most_numbers> numbers{};
  std::array<std::array<Terms, 256>, sizeof(std::uint32_t)> by_flag_byte{};
  /// The reactions' terms, which are the first of screen 0, and those that need the long way.
  Terms reaction_terms = 0;
  Terms reaction_detours = 0;
  /// The reactions that have a `do`, and what they do.
  std::uint32_t acting = 0;
  std::array<DirectCall, most_reactions> reactions{};
};

/// Each takes the long way where it must.
Status tick_the_short_way(Instance& agent, void* context, Duration dt);
/// A *bare* definition has one layer or none, one flag word, only fleeting triggers, one term a reaction, and
/// no windows, reaction edges or state updates.
Tick bare_tick(const ShortWay& way);

/// The thunk of a `DirectCall` whose target is a `Range` of ops.
void run_op_list(const void* ops, void* data, void* context, Step& step);

}  // namespace flinch::detail
