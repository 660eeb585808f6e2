#pragma once

#include <cstddef>
#include <cstdint>

#include "program/numbers.hpp"
#include "program/playhead.hpp"
#include "program/program.hpp"
#include "program/stack.hpp"
#include "program/tree.hpp"

/// What an agent remembers of one layer's playback.
namespace flinch::detail {

/// The active state, and those that are fading out.
inline constexpr std::size_t most_playheads = 4;

struct Fading {
  /// Of the active state.
  [[nodiscard]] float weight(std::int64_t ahead = 0) const {
    return left - ahead <= time_tolerance
               ? 1
               : static_cast<float>(static_cast<double>(length - left + ahead) / static_cast<double>(length));
  }
  /// Lets time pass, unless that would end it. Returns whether it goes on.
  bool outlast(std::int64_t dt) {
    const bool lasts = left - dt > time_tolerance;
    left -= lasts ? dt : 0;
    return lasts;
  }

  /// Clock units. Unless some are left, the outgoing playheads mean nothing.
  std::int64_t left;
  std::int64_t length;
  /// The latest change's offset, for one that continues it.
  double offset;
  Amount::Kind offset_kind;
  /// How many playheads there are. None before the start.
  std::uint8_t playheads;
  /// The shown state that it began in.
  StateIndex from;
};

/// A playhead's latest advance, while its answer in `PlayerRecord::raising` says that it raised any event.
struct Raising {
  Advance advance;
  float shift;
  /// In `Program::motions`.
  std::uint32_t leaf;
  StateIndex state;
};

/// Each part has an entry for each of `lanes` agents, so that a crowd's lie in columns.
class PlayerView {
 public:
  PlayerView(std::byte* players, const PlayerRecord& record, std::size_t lanes = 1, std::size_t lane = 0)
      : first_(players + record.offset * lanes), record_(&record), lanes_(lanes), lane_(lane) {}

  /// For one agent.
  [[nodiscard]] static std::uint64_t bytes(const PlayerRecord& record, std::uint64_t stack_capacity) {
    return raising_at + record.raising.size() * sizeof(Raising) + stack_capacity * sizeof(Playhead);
  }

  /// The active state's, and then the outgoing, newest first.
  [[nodiscard]] PlayheadRef playhead(std::size_t rank) const {
    const std::size_t at = playheads_at + rank * sizeof(Playhead);
    return {part<double>(at + offsetof(Playhead, phase)),
            part<std::int32_t>(at + offsetof(Playhead, passes)),
            part<float>(at + offsetof(Playhead, step)),
            part<float>(at + offsetof(Playhead, share)),
            part<std::uint16_t>(at + offsetof(Playhead, state)),
            part<std::uint8_t>(at + offsetof(Playhead, flags))};
  }
  [[nodiscard]] Fading& fading() const { return part<Fading>(0); }
  /// By the rank that the playhead had then.
  [[nodiscard]] Raising& raising(std::size_t rank) const {
    return part<Raising>(raising_at + rank * sizeof(Raising));
  }
  /// By frame of the layer's stack. Its state is none if that frame has no shown state.
  [[nodiscard]] Playhead& saved(std::size_t frame) const {
    return part<Playhead>(static_cast<std::size_t>(bytes(*record_, frame)));
  }

  /// How many playheads have a share now.
  [[nodiscard]] std::uint32_t showing() const {
    return fading().left != 0 ? fading().playheads : std::min<std::uint32_t>(fading().playheads, 1);
  }

  /// Call it once the stack has its new frame.
  void push(const StackView& stack) const {
    Playhead& kept = saved(stack.depth() - 1) = playhead(0);
    if ((kept.flags & Playhead::has_exited) != 0 || !stack.has(stack.depth() - 1, kept.state))
      kept.state = no_state;
    kept.step = 0;
    kept.flags &= ~unsigned{Playhead::has_just_begun} & 0xFFU;
  }

 private:
  static constexpr std::size_t playheads_at = sizeof(Fading);
  static constexpr std::size_t raising_at = playheads_at + most_playheads * sizeof(Playhead);

  template <class T>
  [[nodiscard]] T& part(std::size_t offset) const {
    return reinterpret_cast<T*>(first_ + offset * lanes_)[lane_];
  }

  std::byte* first_;
  const PlayerRecord* record_;
  std::size_t lanes_;
  std::size_t lane_;
};

/// Calls `visit(test)` for those of the state and of all around it.
template <class Visit>
FLINCH_INLINE void for_each_test(const Program& program, const StatePlay& play, const Visit& visit) {
  for (StateIndex state = play.tested; state != no_state; state = program.state_plays[state].next_tested) {
    for (const PlayTest& test : program.play_tests[program.state_plays[state].tests]) visit(test);
  }
}

/// Sets or clears the answers of the fade that the player has.
template <class Agent>
void answer_fade(const Program& program, const Agent& agent, const PlayerRecord& record, bool is_under_way) {
  agent.set_answer(record.fading, is_under_way);
  for_each_test(program, program.state_plays[agent.player(record).fading().from], [&](const PlayTest& test) {
    if (test.kind == PlayTerm::Kind::fading) agent.set_answer(test.answer, is_under_way);
  });
}

inline constexpr Entry no_entry{};

/// How a change enters. In an instant round, `shown` is the state that its layer shows; else none.
inline Entry entry_of(const Program& program, const Transition& transition, const Entry& requested,
                      StateIndex shown) {
  Entry entry = transition.entry != no_index ? program.entries[transition.entry] : requested;
  entry.resumes = transition.move == model::Move::pop;
  entry.continues = shown != no_state && contains(program, transition.source, shown);
  return entry;
}

/// Makes room at the front for the playhead of a new state. All that was showing becomes outgoing.
void make_way(const PlayerView& player);

/// Finds the next event of an advance, from the place `next` on, and moves that past it. Returns its place in
/// `Program::marks`, or none.
[[nodiscard]] std::uint32_t next_raised(const Program& program, const Raising& raising, std::uint64_t& next);

/// Calls `visit(raising, mark)` for each event that the player's latest advance raised.
template <class Agent, class Visit>
void for_each_raised(const Program& program, const Agent& agent, const PlayerRecord& record,
                     const Visit& visit) {
  for (std::uint32_t rank = 0; rank < record.raising.size(); ++rank) {
    if (!agent.answer(record.raising.begin + rank)) continue;
    const Raising raising = agent.player(record).raising(rank);
    std::uint64_t next = 0;
    for (std::uint32_t mark = next_raised(program, raising, next); mark != no_index;
         mark = next_raised(program, raising, next))
      visit(raising, mark);
  }
}

/// Copies one agent's playback to another, whose stacks are as deep.
template <class From, class To>
void copy_playback(const Program& program, const From& from, const To& to) {
  for (std::uint32_t index = 0; index < program.answers.count(); ++index)
    to.set_answer(index, from.answer(index));
  for (const PlayerRecord& record : program.players) {
    const PlayerView source = from.player(record);
    const PlayerView copy = to.player(record);
    copy.fading() = source.fading();
    for (std::uint32_t rank = 0; rank < record.raising.size(); ++rank) {
      if (from.answer(record.raising.begin + rank)) copy.raising(rank) = source.raising(rank);
    }
    for (std::size_t rank = 0; rank < source.showing(); ++rank)
      copy.playhead(rank).assign(source.playhead(rank));
    for (std::size_t frame = 0; frame < from.stack(layer_of(program, record.root)).depth(); ++frame)
      copy.saved(frame) = source.saved(frame);
  }
}

/// What the layer of some state samples. That layer has a player, or is synced to one.
class ShownLayer {
 public:
  ShownLayer(const Program& program, StateIndex state)
      : player(program.players[program.state_plays[state].player]),
        program_(program),
        synced_(program.state_plays[state].synced) {}

  [[nodiscard]] const LayerLook& look() const {
    return synced_ == no_index ? player.look : program_.synced_layers[synced_].look;
  }
  /// For a state of the player. None if nothing is shown for it.
  [[nodiscard]] std::uint32_t motion(StateIndex state) const {
    return synced_ == no_index
               ? program_.state_plays[state].motion
               : program_.lists[program_.synced_layers[synced_].motions.begin + state - player.root];
  }

  const PlayerRecord& player;

 private:
  const Program& program_;
  std::uint32_t synced_;
};

/// Where a leaf's event lies, as the state's progress.
FLINCH_INLINE double progress_at(const MotionNode& leaf, const Mark& mark) {
  return leaf.reversed ? 1 - mark.at : mark.at;
}

}  // namespace flinch::detail
