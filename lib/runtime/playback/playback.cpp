#include "runtime/playback/playback.hpp"

#include "program/playback/fades.hpp"
#include "program/tree.hpp"

namespace flinch::detail {
namespace {

using OwnBatch = one_lane::LoneBatch<AgentView>;

one_lane::Advances latest_advance(const OwnBatch& batch, const StatePlay& play) {
  const one_lane::Positions at = one_lane::positions_of(batch);
  return {one_lane::recall(batch, at, play.tolerance), at, batch.playheads().flags};
}

bool is_inside_event(const Program& program, const OwnBatch& batch, std::uint32_t event) {
  using namespace one_lane;
  const StatePlay& play = program.state_plays[batch.playheads().state];
  if (!play.raises || (batch.playheads().flags & Playhead::fresh) != 0) return false;
  bool holds = false;
  const auto ask = [&](std::uint32_t /*index*/, const MotionNode& leaf, Places places) {
    const float shift = leaf.loops ? with_shift(shifts_of(program, batch, play), leaf) : 0;
    for_each_mark(program, leaf, places, latest_advance(batch, play), to_doubles(shift), play.tolerance,
                  [&](const Mark& mark, Places /*raising*/, Places inside) {
                    holds |= mark.name == event && inside != 0;
                  });
  };
  pace_of(program, batch, play.motion).for_each_heaviest(program, all_places, ask);
  return holds;
}

bool replay_event(const AgentView& view, const PlayerRecord& record, std::uint32_t event) {
  bool holds = false;
  for_each_raised(view.program, view, record, [&](const Raising& /*raising*/, std::uint32_t mark) {
    holds |= view.program.marks[mark].name == event;
  });
  for (std::uint32_t rank = 0; rank < record.raising.size() && rank < view.player(record).showing(); ++rank)
    holds |= is_inside_event(view.program, {view, record, rank}, event);
  return holds;
}

}  // namespace

FLINCH_FLATTEN void advance_playback(Executor& executor) {
  const AgentView view = executor.view();
  const Program& program = view.program;
  const std::int64_t dt = executor.elapsed().units();
  for (const PlayerRecord& record : program.players) {
    const PlayerView player = view.player(record);
    for (const FlagBits& bits : program.flag_bits[record.sampled_bits])
      view.agent.cells()[bits.cell] &= ~bits.mask;
    if (player.fading().left != 0 && !player.fading().outlast(dt)) end_fade(program, view, record, dt);
    for (std::uint32_t rank = 0, showing = player.showing(); rank < showing; ++rank) {
      const StateIndex state = player.playhead(rank).state;
      if (program.state_plays[state].motion != no_index)
        one_lane::advance_batch(program, OwnBatch{view, record, rank}, state, dt);
    }
  }
  if (executor.watched()) executor.audience->code.clip_events(executor);
}

void show_step(const AgentView& view, const PlanStep& step, const Change& change) {
  if (step.kind == PlanStep::Kind::enter) return begin_playing(view.program, view, step.state, change.entry);
  const PlayerRecord& record = view.program.players[view.program.state_plays[step.state].player];
  for (const std::uint32_t answer : view.program.lists[record.sampled]) view.set_answer(answer, false);
  view.player(record).playhead(0).flags |= Playhead::has_exited;
}

void clear_playback(const AgentView& view) {
  for (const Answer& answer : view.program.answers) view.set_flag(answer.cell, false);
  for (const PlayerRecord& record : view.program.players) view.player(record).fading() = {};
}

bool replay(const AgentView& view, const PlayTerm& term) {
  const Program& program = view.program;
  if (view.agent.life != Life::running) return false;
  if (term.kind == PlayTerm::Kind::event)
    return std::ranges::any_of(
        program.players, [&](const PlayerRecord& record) { return replay_event(view, record, term.event); });
  if (term.player == no_index) return false;
  const OwnBatch batch{view, program.players[term.player]};
  const Fading& fading = batch.player(0).fading();
  if (term.kind == PlayTerm::Kind::fading)
    return fading.left != 0 && (term.from == no_state || contains(program, term.from, fading.from));
  const StatePlay& play = program.state_plays[batch.playheads().state];
  if (play.motion == no_index || (batch.playheads().flags & (Playhead::fresh | Playhead::has_exited)) != 0)
    return false;
  return one_lane::passing_test({term.kind, 0, term.x}, latest_advance(batch, play),
                                one_lane::pace_of(program, batch, play.motion), play.tolerance) != 0;
}

}  // namespace flinch::detail
