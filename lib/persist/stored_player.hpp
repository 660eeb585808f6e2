#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>

#include "base/bytes.hpp"
#include "persist/sections.hpp"
#include "program/player.hpp"

/// A running agent's playback as bytes. An agent here is an `AgentView` or a crowd's `LaneView`.
namespace flinch::detail {

/// A player, but for its stack and its answers. States are numbered as in the definition that wrote it.
struct StoredPlayer {
  Fading fading{};
  std::array<Playhead, most_playheads> playheads{};
  /// Of those that raised anything. Each `leaf` counts from its state's motion.
  std::array<Raising, most_playheads> raisings{};
  std::size_t raising_count = 0;
};

template <class Out>
class PlayerWriter {
 public:
  PlayerWriter(const Program& program, Out& out) : program_(program), out_(out) {}

  template <class Agent>
  void write(const Agent& agent, const PlayerRecord& record) {
    const PlayerView player = agent.player(record);
    out_.number(player.showing());
    if (player.showing() > 1) {
      out_.number(static_cast<std::uint64_t>(player.fading().length));
      out_.number(static_cast<std::uint64_t>(player.fading().left));
      out_.number(player.fading().from);
    }
    for (std::size_t rank = 0; rank < player.showing(); ++rank) {
      write(player.playhead(rank));
      if (rank != 0) real(player.playhead(rank).share);
    }
    const auto has_raised = [&](std::uint32_t rank) { return agent.answer(record.raising.begin + rank); };
    std::size_t raisings = 0;
    for (std::uint32_t rank = 0; rank < record.raising.size(); ++rank) raisings += has_raised(rank) ? 1U : 0U;
    out_.number(raisings);
    for (std::uint32_t rank = 0; rank < record.raising.size(); ++rank) {
      if (has_raised(rank)) write(player.raising(rank));
    }

    const std::size_t depth = agent.stack(layer_of(program_, record.root)).depth();
    out_.number(depth);
    for (std::size_t frame = 0; frame < depth; ++frame) {
      out_.number(player.saved(frame).state != no_state ? 1 : 0);
      if (player.saved(frame).state != no_state) write(player.saved(frame));
    }
    const auto is_stored = [&](std::uint32_t answer) { return agent.answer(answer); };
    out_.number(static_cast<std::uint64_t>(std::ranges::count_if(program_.lists[record.sampled], is_stored)));
    for (const std::uint32_t answer : program_.lists[record.sampled]) {
      if (is_stored(answer)) out_.fixed(program_.answers[answer].key, 8);
    }
  }

 private:
  void real(float value) { out_.fixed(std::bit_cast<std::uint32_t>(value), 4); }
  void write(Position at) {
    out_.fixed(std::bit_cast<std::uint64_t>(at.phase), 8);
    out_.fixed(static_cast<std::uint32_t>(at.passes), 4);
  }
  void write(const Playhead& playhead) {
    out_.number(playhead.state);
    out_.number(playhead.flags);
    write(playhead.position());
    real(playhead.step);
  }
  void write(const Raising& raising) {
    out_.number(raising.state);
    out_.number(raising.leaf - program_.state_plays[raising.state].motion);
    out_.number(raising.advance.flags);
    write(raising.advance.before);
    write(raising.advance.after);
    real(raising.shift);
  }

  const Program& program_;
  Out& out_;
};

/// Reads one player, and hands it to a sink that has `player(stored)` and then, for that same one,
/// `saved_playhead(frame, playhead)` and `answer(key)`. It checks only that each number is in its range.
class PlayerReader {
 public:
  PlayerReader(ByteReader& in, std::size_t state_count) : in_(in), state_count_(state_count) {}

  template <class Sink>
  void read(Sink& sink) {
    StoredPlayer player;
    player.fading.playheads = static_cast<std::uint8_t>(in_.number(most_playheads));
    if (player.fading.playheads > 1) {
      player.fading.length = static_cast<std::int64_t>(in_.number(end_of_time / 2));
      player.fading.left =
          static_cast<std::int64_t>(in_.number(static_cast<std::uint64_t>(player.fading.length)));
      player.fading.from = state();
      in_.expect(player.fading.left > time_tolerance);
    }
    for (std::size_t rank = 0; rank < player.fading.playheads; ++rank) {
      player.playheads[rank] = playhead();
      if (rank != 0) player.playheads[rank].share = real(0, 2);
    }
    player.raising_count = static_cast<std::size_t>(in_.number(most_playheads));
    for (Raising& each : std::span{player.raisings}.first(player.raising_count)) each = raising();
    if (!in_.expect(player.fading.playheads != 0)) return;
    sink.player(player);
    for (std::size_t frame = 0, depth = in_.index(limits::stack_depth + 1); frame < depth && in_.ok();
         ++frame) {
      if (in_.number(1) == 0) continue;
      const Playhead saved = playhead();
      if (in_.ok()) sink.saved_playhead(frame, saved);
    }
    repeat(in_, in_.count(), [&] { sink.answer(in_.fixed(8)); });
  }

 private:
  StateIndex state() { return static_cast<StateIndex>(in_.index(state_count_)); }
  std::uint8_t flags() { return static_cast<std::uint8_t>(in_.number(Playhead::has_exited - 1)); }
  float real(float least, float most) {
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(in_.fixed(4)));
    return in_.expect(value >= least && value <= most) ? value : 0;
  }
  Position position() {
    const Position at{std::bit_cast<double>(in_.fixed(8)), static_cast<std::int32_t>(in_.fixed(4))};
    return in_.expect(std::abs(at.phase) <= 1 &&
                      std::abs(std::int64_t{at.passes}) <= 2 * std::int64_t{most_passes} + 2)
               ? at
               : Position{};
  }
  Playhead playhead() {
    const StateIndex its_state = state();
    const std::uint8_t its_flags = flags();
    const Position at = position();
    return {at.phase, at.passes, real(-1.01F * most_passes, 1.01F * most_passes), 0, its_state, its_flags};
  }
  Raising raising() {
    Raising read{};
    read.state = state();
    read.leaf = static_cast<std::uint32_t>(in_.number(limits::parts));
    read.advance.flags = flags();
    read.advance.before = position();
    read.advance.after = position();
    read.shift = real(0, 1);
    return read;
  }

  ByteReader& in_;
  std::size_t state_count_;
};

/// A sink for a `PlayerReader` that keeps nothing.
struct IgnoredPlayers {
  static void player(const StoredPlayer& /*stored*/) {}
  static void saved_playhead(std::size_t /*frame*/, const Playhead& /*playhead*/) {}
  static void answer(std::uint64_t /*key*/) {}
};

}  // namespace flinch::detail
