#pragma once

#include "program/playback/lone_batch.hpp"

/// Where fades begin and end. These go agent by agent.
namespace flinch::detail {

/// As a shown state is entered.
template <class Agent>
void begin_playing(const Program& program, const Agent& agent, StateIndex state, const Entry& entry) {
  const StatePlay& play = program.state_plays[state];
  const PlayerRecord& record = program.players[play.player];
  const PlayerView player = agent.player(record);
  const auto pace_of = [&](StateIndex playing) {
    return one_lane::pace_of(program, one_lane::LoneBatch{agent, record},
                             program.state_plays[playing].motion);
  };
  Fading& fading = player.fading();
  if (fading.left != 0) answer_fade(program, agent, record, false);

  const Amount fade = entry.fade.kind != Amount::Kind::none || entry.continues ? entry.fade : record.fade;
  double length =
      fade.kind == Amount::Kind::none && entry.continues ? static_cast<double>(fading.length) : fade.value;
  if (fade.kind == Amount::Kind::progress && fading.playheads != 0)
    length *= pace_of(player.playhead(0).state).duration;
  if (!entry.continues) make_way(player);
  constexpr std::int64_t longest = end_of_time / 2;
  const auto units = static_cast<std::int64_t>(one_lane::limited(length + 0.5, 0.0, double{longest}));
  fading.left = fading.length = fading.playheads > 1 && units > time_tolerance ? units : 0;
  if (fading.left != 0) answer_fade(program, agent, record, true);

  if (entry.offset.kind != Amount::Kind::none || !entry.continues) {
    fading.offset = entry.offset.value;
    fading.offset_kind = entry.offset.kind;
  }
  Playhead playhead{0, 0, 0, 0, state, Playhead::fresh};
  if (entry.resumes) {
    const Playhead saved = player.saved(agent.stack(program.layers[program.states[state].layer]).depth());
    if (saved.state == state) playhead = saved;
  } else if (fading.offset_kind != Amount::Kind::none && play.motion != no_index) {
    const one_lane::Positions start =
        one_lane::moved({0, 0}, pace_of(state).share({fading.offset, fading.offset_kind}), play.tolerance);
    playhead = {start.phase, one_lane::to_ints(start.passes),       0, 0,
                state,       Playhead::fresh | Playhead::has_offset};
  }
  player.playhead(0).assign(playhead);
}

/// For a fade that has no time left after `dt`. Outgoing states that raise events play up to its end, so
/// which they raise does not depend on `dt`.
template <class Agent>
[[gnu::noinline]] void end_fade(const Program& program, const Agent agent, const PlayerRecord& record,
                                std::int64_t dt) {
  const PlayerView player = agent.player(record);
  const std::int64_t left = std::exchange(player.fading().left, 0);
  answer_fade(program, agent, record, false);
  for (std::uint32_t rank = 1; rank < record.raising.size() && rank < player.fading().playheads; ++rank) {
    const StateIndex state = player.playhead(rank).state;
    if (program.state_plays[state].raises)
      one_lane::advance_batch(program, one_lane::LoneBatch{agent, record, rank}, state, std::min(dt, left));
  }
}

}  // namespace flinch::detail
