#pragma once

#include <cstdint>

#include "flinch/handles.hpp"
#include "flinch/model.hpp"
#include "program/table.hpp"

/// A program's reactions, transitions, states and layers.
namespace flinch::detail {

struct ReactionRecord {
  std::uint64_t key = 0;
  /// As written, in `Program::nodes`. None means always.
  std::uint32_t condition = no_index;
  std::uint32_t guard = no_index;
  std::uint32_t group = no_index;
  /// Ops: the effects, then the actions' phase.
  Range enter{};
  Range run{};
  Range exit{};
  /// Its place in `Program::reaction_banks`, and its bit there.
  std::uint32_t bank = 0;
  std::uint64_t bit = 0;

  [[nodiscard]] bool has_edges() const { return !enter.empty() || !exit.empty(); }
};

/// An `else` is a transition of its own, whose condition is a negation. So is each weighted target: they
/// follow each other and share a guard, and only the first is tried.
struct Transition {
  /// As written, in `Program::nodes`. None means always.
  std::uint32_t condition = no_index;
  std::uint32_t guard = no_index;
  std::int32_t priority = 0;
  StateIndex source = no_state;
  /// None for a pop, and where it has no destination.
  StateIndex target = no_state;
  std::uint16_t layer = 0;
  model::Move move = model::Move::to;
  model::History history = model::History::none;
  bool hold = false;
  bool reenter = false;
  bool clear_stack = false;
  bool is_else = false;
  bool force = false;
  /// Its place among the weighted targets, and for the first, how many there are.
  std::uint32_t option = 0;
  std::uint32_t options = 0;
  /// A float.
  Operand weight{};
  /// What it waits on, if anything.
  std::uint32_t message = no_index;
  /// Its effects, and the plan step that runs them if there are any.
  Range run{};
  std::uint32_t effects_step = no_index;
  /// Its place in the source's `transitions`.
  std::uint32_t declared = 0;
  /// In `Program::entries`, if it has a fade or an offset.
  std::uint32_t entry = no_index;

  /// Whether it only runs its effects.
  [[nodiscard]] bool stays() const { return move == model::Move::to && target == no_state; }
  [[nodiscard]] bool is_later_option() const { return option != 0; }
  [[nodiscard]] bool is_weighted() const { return option != 0 || options != 0; }
  [[nodiscard]] bool is_polled() const { return message == no_index && option == 0; }
  [[nodiscard]] bool touches_stack() const { return move != model::Move::to || clear_stack; }
};

/// A *track* is one line of active states, from a layer or a region down to a leaf. The first region of a
/// parallel state goes on in its parent's track, and each other region begins one. An agent stores only each
/// track's *tip*, its innermost active state. Tracks are numbered in tree order.
///
/// States that cannot be active together share their tracks, and their *slots*: places in a frame of the
/// stack, one for each state that can be active at once.
struct StateRecord {
  StateIndex parent = no_state;
  /// One past its last descendant. Its first child, if it has one, follows it; the next begins at `end`.
  StateIndex end = 0;
  /// None for a leaf and for a parallel state.
  StateIndex initial = no_state;
  /// Its parent, or none if it begins a track.
  StateIndex above = no_state;
  /// Its subtree takes the tracks from `track` up to `track_end`, and likewise the slots.
  std::uint16_t track = 0;
  std::uint16_t track_end = 0;
  std::uint16_t slot = 0;
  std::uint16_t slot_end = 0;
  std::uint16_t layer = 0;
  /// Where its entry time is kept. A layer has none: it is as old as the clock.
  std::uint16_t timer = no_state;
  /// Where the child that was last active is kept, if any transition could ask.
  std::uint16_t memory = no_state;
  /// Its place among the instant states, if it is one.
  std::uint16_t instant = no_state;
  bool parallel = false;
  bool overrides_parent = false;
  bool restarts_on_restore = false;
  /// It has both `suspend` and `resume`, so a push does not count as leaving it.
  bool stays_entered = false;
  /// The states that exit, if active, when this is the outermost state to enter: itself and all beneath it,
  /// and its siblings too unless it is a region.
  Range displaces{};
  /// Those states are on the tracks from `track` up to this.
  std::uint16_t displaced_track_end = 0;
  /// In `Program::steps`: its own entering step, then those of all that it enters by default.
  Range entry{};
  std::uint32_t exit_step = 0;
  std::uint32_t suspend_step = 0;
  std::uint32_t resume_step = 0;
  /// Ops: the effects, then the actions' phase. `suspend` and `resume` are what runs on a push and a pop.
  Range enter{};
  Range run{};
  Range exit{};
  Range suspend{};
  Range resume{};
  Range handlers{};
  /// Its lock, if it has one: as written, in `Program::nodes`, and as lowered.
  std::uint32_t lock = no_index;
  std::uint32_t lock_guard = no_index;
  /// In `Program::lists`, by rank: its transitions that do not wait on a message, and those that do.
  Range transitions{};
  Range message_transitions{};
  /// In `Program::lists`, inner ones first: its helds that are not global windows, and all its helds.
  Range sampled_helds{};
  Range helds{};
  /// In `Program::stage_records`, while it is its track's tip: the first stage to run after the track's
  /// branch, and the one that follows that branch.
  std::uint32_t first_stage = 0;
  std::uint32_t continuation = 0;
  std::uint64_t key = 0;
  EnumId id{};
};

struct LayerRecord {
  StateIndex root = 0;
  bool has_parallel = false;
  bool has_locks = false;
  /// Whether a change can wait on a coroutine.
  bool has_async_changes = false;
  std::uint32_t stack_capacity = 0;
  /// In `Program::players`, if it has one.
  std::uint32_t player = no_index;
  /// Offsets from the start of the agent's stacks; see `StackView`.
  std::uint32_t stack_states = 0;
  std::uint32_t stack_times = 0;
  /// Offset into the workspace of its `Change`, which layers without async changes share.
  std::uint32_t change = 0;
  Range transitions{};
};

}  // namespace flinch::detail
