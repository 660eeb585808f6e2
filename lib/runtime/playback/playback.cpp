#include "runtime/playback/playback.hpp"

#include "program/access.hpp"
#include "program/tree.hpp"
#include "runtime/events.hpp"
#include "runtime/playback/lone_batch.hpp"

namespace flinch::detail {
namespace {

using OwnBatch = one_lane::LoneBatch<AgentView>;

[[gnu::noinline]] void advance_fade(const AgentView& view, const PlayerRecord& record, std::int64_t dt) {
  const PlayerView player = view.player(record);
  if (player.fading().pass(dt)) return answer_fade(view.program, view, record, false);
  for (std::size_t rank = 1; rank < player.fading().playheads; ++rank) {
    const StateIndex state = player.playhead(rank).state;
    if (view.program.state_plays[state].motion != no_index)
      one_lane::advance_batch(view.program, OwnBatch{view, player, rank}, state, dt, false);
  }
}

[[gnu::noinline]] void announce_events(Executor& executor) {
  const AgentView view = executor.view();
  for (const PlayerRecord& record : view.program.players) {
    for_each_raised(view.program, view, record, [&](std::uint32_t mark) {
      const ClipEvent& event = view.program.clip_events[mark];
      executor.owner = view.player(record).raising().state;
      emit(executor, {.kind = Event::Kind::clip_event,
                      .state = Access::state(view.program, executor.owner),
                      .name = event.name,
                      .clip_event = &event});
    });
  }
}

void forget_sample(const AgentView& view, const PlayerRecord& record) {
  for (const FlagBits& bits : view.program.flag_bits[record.sampled_bits])
    view.agent.cells()[bits.cell] &= ~bits.mask;
}

bool replay_event(const AgentView& view, const PlayerRecord& record, std::uint32_t event) {
  const Program& program = view.program;
  const OwnBatch batch{view, view.player(record)};
  bool holds = false;
  for_each_raised(program, view, record,
                  [&](std::uint32_t mark) { holds |= program.marks[mark].name == event; });
  const StatePlay& play = program.state_plays[batch.playhead(0).state];
  if (!play.raises || (batch.playhead(0).flags & Playhead::fresh) != 0) return holds;
  one_lane::Advances advances{batch};
  advances.recall(batch, play.tolerance);
  one_lane::for_each_mark(program, batch, advances, one_lane::Pace{program, batch, play.motion},
                          one_lane::shifts_of(program, batch, play), play.tolerance,
                          [&](const Mark& mark, one_lane::Places /*raising*/, one_lane::Places inside) {
                            holds |= mark.name == event && inside != 0;
                          });
  return holds;
}

}  // namespace

void advance_playback(Executor& executor) {
  const AgentView view = executor.view();
  const std::int64_t dt = executor.elapsed().units();
  for (const PlayerRecord& record : view.program.players) {
    const PlayerView player = view.player(record);
    const Playhead& active = player.playhead(0);
    forget_sample(view, record);
    if (player.fading().left != 0) advance_fade(view, record, dt);
    // A change that waits on a coroutine may not have come to a shown state yet.
    if (player.fading().playheads != 0 && view.program.state_plays[active.state].motion != no_index)
      one_lane::advance_batch(view.program, OwnBatch{view, player}, active.state, dt,
                              (active.flags & Playhead::has_exited) == 0);
  }
  if (executor.watched()) announce_events(executor);
}

void show_step(const AgentView& view, const PlanStep& step, const Change& change) {
  if (step.kind == PlanStep::Kind::enter)
    return one_lane::begin_playing(view.program, view, step.state, change.entry);
  const PlayerRecord& record = view.program.players[view.program.state_plays[step.state].player];
  const bool has_raised = view.answer(record.raising);
  forget_sample(view, record);
  view.add_answer(record.raising, has_raised);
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
  const OwnBatch batch{view, view.player(program.players[term.player])};
  const Fading& fading = batch.its_player.fading();
  if (term.kind == PlayTerm::Kind::fading)
    return fading.left != 0 && (term.from == no_state || contains(program, term.from, fading.from));
  const StatePlay& play = program.state_plays[batch.playhead(0).state];
  if (play.motion == no_index || (batch.playhead(0).flags & (Playhead::fresh | Playhead::has_exited)) != 0)
    return false;
  one_lane::Advances advances{batch};
  advances.recall(batch, play.tolerance);
  return one_lane::passing_test(batch, {term.kind, 0, term.x}, advances,
                                one_lane::Pace{program, batch, play.motion}, play.tolerance) != 0;
}

}  // namespace flinch::detail
