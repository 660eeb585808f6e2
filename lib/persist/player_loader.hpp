#pragma once

#include <algorithm>

#include "persist/stored_player.hpp"

namespace flinch::detail {

/// Gives the player of a shown state that has just been made active a playhead at its start.
template <class Agent>
void show_afresh(const Program& program, const Agent& agent, StateIndex state) {
  if (program.players.empty() || !program.state_plays[state].is_shown) return;
  const PlayerView player = agent.player(program.players[program.state_plays[state].player]);
  player.fading() = {
      .left = 0, .length = 0, .offset = 0, .offset_kind = Amount::Kind::none, .playheads = 1, .from = state};
  player.playhead(0).assign({0, 0, 0, 0, state, Playhead::fresh});
  for (std::size_t frame = 0; frame < layer_of(program, state).stack_capacity; ++frame)
    player.saved(frame).state = no_state;
}

/// A sink for a `PlayerReader` that lays what fits over players that have begun afresh. It keeps progress,
/// and not time, so a clip may have been retimed. States are the program's own, or none.
template <class Agent>
class PlayerLoader {
 public:
  PlayerLoader(const Program& program, const Agent& agent) : program_(program), agent_(agent) {}

  /// Returns whether all of it fitted.
  bool player(const StoredPlayer& stored) {
    const StateIndex active = stored.playheads[0].state;
    record_ = is_shown(active) && agent_.is_active(active)
                  ? &program_.players[program_.state_plays[active].player]
                  : nullptr;
    if (record_ == nullptr) return false;
    const PlayerView player = agent_.player(*record_);
    player.playhead(0).assign(fitted(stored.playheads[0]));
    std::uint32_t rank = 0;
    for (const Raising& raising : std::span{stored.raisings}.first(stored.raising_count)) {
      if (rank == record_->raising.size() || !fits(raising)) continue;
      (player.raising(rank) = raising).leaf += program_.state_plays[raising.state].motion;
      agent_.set_answer(record_->raising.begin + rank++, true);
    }
    return stored.fading.playheads == 1 || load_fade(stored, player);
  }

  void saved_playhead(std::size_t frame, const Playhead& playhead) const {
    if (record_ != nullptr && frame < layer_of(program_, record_->root).stack_capacity &&
        is_own(playhead.state))
      agent_.player(*record_).saved(frame) = fitted(playhead);
  }

  void answer(std::uint64_t key) const {
    for (const std::uint32_t answer : program_.lists[record_ != nullptr ? record_->sampled : Range{}]) {
      if (program_.answers[answer].key == key) agent_.set_answer(answer, true);
    }
  }

 private:
  [[nodiscard]] bool is_shown(StateIndex state) const {
    return state < program_.state_plays.size() && program_.state_plays[state].is_shown;
  }
  [[nodiscard]] bool is_own(StateIndex state) const {
    return is_shown(state) && contains(program_, record_->root, state);
  }

  [[nodiscard]] Playhead fitted(const Playhead& playhead) const {
    return program_.state_plays[playhead.state].motion != no_index
               ? playhead
               : Playhead{0, 0, 0, playhead.share, playhead.state, Playhead::fresh};
  }

  [[nodiscard]] bool fits(const Raising& raising) const {
    if (!is_own(raising.state) || !program_.state_plays[raising.state].raises) return false;
    const StatePlay& play = program_.state_plays[raising.state];
    return raising.leaf < play.motion_end - play.motion &&
           !program_.motions[play.motion + raising.leaf].marks.empty();
  }

  /// The outgoing states that are left share the weight of any that is gone.
  bool load_fade(const StoredPlayer& stored, const PlayerView& player) const {
    Fading& fading = player.fading() = stored.fading;
    float kept = 0;
    fading.playheads = 1;
    for (const Playhead& outgoing : std::span{stored.playheads}.first(stored.fading.playheads).subspan(1)) {
      if (!is_own(outgoing.state) || outgoing.share == 0) continue;
      player.playhead(fading.playheads++).assign(fitted(outgoing));
      kept += outgoing.share;
    }
    const bool is_whole = fading.playheads == stored.fading.playheads;
    for (std::size_t rank = 1; !is_whole && rank < fading.playheads; ++rank)
      player.playhead(rank).share /= kept;
    if (!is_own(fading.from)) fading.from = player.playhead(fading.playheads - 1U).state;
    if (fading.playheads == 1) fading.left = 0;
    if (fading.left != 0) answer_fade(program_, agent_, *record_, true);
    return is_whole;
  }

  const Program& program_;
  const Agent& agent_;
  const PlayerRecord* record_ = nullptr;
};

}  // namespace flinch::detail
