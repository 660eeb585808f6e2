#pragma once

#include <array>
#include <cstdint>

#include "flinch/detail/erased_call.hpp"
#include "program/blackboard.hpp"

/// An index over the guards, so that one agent can test 64 clauses at once without a branch.
///
/// Each clause has a bit in one table. A table's *lookups* each read a word of flags or one number, and give
/// the clauses that this value does not contradict. Their AND is the table's *match*. Windows, reactions and
/// each state's transitions are then masks over a match. What no lookup can read narrows the match
/// afterwards: the answers of the windows that are sampled from it, and then decisions and other *untabled*
/// literals.
namespace flinch::detail {

using ClauseMask = std::uint64_t;

/// One flag word. Each of its bytes, masked by `bits`, is an index into its own 256 of `results`.
struct FlagLookup {
  /// An offset into the agent's block.
  std::uint32_t word = 0;
  /// The flags that any clause reads.
  std::uint32_t bits = 0;
  const ClauseMask* results = nullptr;
};

/// Orders floats as ints order: -NaN, -inf, ..., -0, +0, ..., inf, NaN. `flip` is 0 for an int.
inline std::uint32_t sort_key(std::uint32_t bits, std::uint32_t flip) {
  return bits ^ (static_cast<std::uint32_t>(static_cast<std::int32_t>(bits) >> 31) & flip);
}
inline constexpr std::uint32_t float_flip = 0x7FFFFFFF;

/// Up to four thresholds on one number, each as the range of sort keys for which it holds.
struct alignas(16) NumberLookup {
  static constexpr unsigned width = 4;
  using Lanes = std::array<std::uint32_t, width>;

  /// A key is outside a range if `key + shift`, wrapping and read as an int, is greater than `limit`.
  Lanes shift{};
  Lanes limit{};
  Lanes flip{};
  /// An offset into the agent's block.
  std::uint32_t number = 0;
  /// By the ranges that the key is outside of, a bit for each.
  std::array<ClauseMask, 1U << width> results{};
};

struct GuardTable {
  std::span<const FlagLookup> flags{};
  std::span<const NumberLookup> numbers{};
  /// The bits that stand for a clause.
  ClauseMask clauses = 0;
  /// Those with untabled literals: the ones that a tick's stages test, and the ones that wait until their
  /// transition is tried.
  ClauseMask staged = 0;
  ClauseMask unconfirmed = 0;
  /// In `Program::table_rows`: that of bit 0.
  std::uint32_t first_row = 0;
};

/// What one bit of a table stands for.
struct TableRow {
  /// The bits of its whole guard.
  ClauseMask guard = 0;
  /// None for the bit of a guard that never holds.
  std::uint32_t clause = 0;
  /// In `Program::literals`: those of the clause that the table does not test.
  Range untabled{};
  /// Its window, reaction or transition.
  std::uint32_t owner = 0;
  /// On whose behalf a decision is asked.
  StateIndex state = no_state;
  bool is_transition = false;
};

/// The clauses that are ruled out when a fact is false, and when it is true.
using RuledOut = std::array<ClauseMask, 2>;

/// How a window stands to the match that is at hand when it is sampled.
struct WindowRow {
  std::uint32_t table = 0;
  /// How deep other windows are nested inside it.
  std::uint32_t level = 0;
  /// Its two guards. Both are 0 if they are in no table, and are tested literal by literal.
  ClauseMask condition = 0;
  ClauseMask until = 0;
  RuledOut ruled_out{};
};

/// A list of ops as one call: the game's callback itself if that is all there is, else code of the executor.
struct DirectCall {
  Callback::One call = nullptr;
  const void* target = nullptr;
  /// An offset into the agent's per-agent data.
  std::uint32_t data = 0;
  StateIndex owner = no_state;
};

/// The reactions of one group in one bank.
struct Rivals {
  /// Their own bits, and all their bits.
  ClauseMask members = 0;
  ClauseMask clauses = 0;
  std::uint32_t group = 0;
  /// Whether an earlier bank has members too.
  bool continued = false;
};

/// The reactions of one table. A reaction's clauses are neighbours, and the highest is the reaction's own
/// bit, which is also its bit in the agent's word for this bank.
struct ReactionBank {
  const GuardTable* table = nullptr;
  ClauseMask own_bits = 0;
  ClauseMask other_bits = 0;
  /// Of `own_bits`: those that can use a trigger, that have any op, and that have an `enter` or an `exit`.
  ClauseMask using_triggers = 0;
  ClauseMask acting = 0;
  ClauseMask edged = 0;
  std::span<const Rivals> rivals{};
  /// By bit, from `first_bit` on.
  const DirectCall* calls = nullptr;
  std::uint32_t first_bit = 0;
  /// Its word of those that are true, as an offset into the agent's block.
  std::uint32_t reacting = 0;
};

/// The row for a track's tip in `Program::candidates` and in `Program::track_work`. An empty track has row 0.
inline std::size_t row_of(StateIndex tip) { return static_cast<StateIndex>(tip + 1); }

/// The clauses, in one table, of the transitions that are tried while a state is the innermost of its track.
/// The rest follow in a chain, whose tail is shared with the state's parent.
struct alignas(64) Candidates {
  /// Less those that are always passed over there: before `wait` has passed on `timer`, and after.
  std::array<ClauseMask, 2> open{};
  /// A transition of `holding` that matches is holding its active target. Of the later ones, only those of
  /// `unheld` need be tried.
  ClauseMask holding = 0;
  ClauseMask unheld = ~ClauseMask{0};
  /// With none left out, so that a recorder hears why each was passed over.
  ClauseMask all = 0;
  std::int64_t wait = 0;
  /// An offset into the agent's block.
  std::uint32_t timer = 0;
  /// 1 if the main table's match is not enough to go by: this link is in another or is not the last, or a
  /// change may be waiting on a coroutine.
  std::uint32_t elsewhere = 0;
  std::uint32_t table = 0;
  /// In `Program::candidates`, or 0 at the end.
  std::uint32_t next = 0;
};

}  // namespace flinch::detail
