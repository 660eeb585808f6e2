#include "runtime/tick/rounds.hpp"

#include <algorithm>
#include <span>

#include "program/access.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/change.hpp"
#include "runtime/tick/evaluate.hpp"
#include "runtime/tick/sample.hpp"

namespace flinch::detail {
namespace {

/// The transitions that a round is to try.
class Candidates {
 public:
  explicit Candidates(Engine& engine)
      : engine_(engine), first_(engine.work<Candidate>(engine.program().block.work.candidates)) {}

  void add(std::uint32_t transition, bool proven) { first_[count_++] = {transition, proven}; }
  void add_rules_of(StateIndex state) {
    const Program& program = engine_.program();
    for (const std::uint32_t transition : program.lists[program.states[state].transitions])
      add(transition, false);
  }

  /// Tries them all, layer by layer and by rank, and forgets them.
  void try_all(Round& round) {
    const Program& program = engine_.program();
    const std::span<Candidate> all{first_, std::exchange(count_, 0U)};
    const auto by_rank = [](Candidate a, Candidate b) { return a.transition < b.transition; };
    if (!std::is_sorted(all.begin(), all.end(), by_rank)) std::sort(all.begin(), all.end(), by_rank);
    for (auto next = all.begin(); next != all.end();) {
      const LayerRecord& layer =
          program.layers[program.states[program.transitions[next->transition].source].layer];
      Chooser chooser{engine_, round, layer};
      for (; next != all.end() && next->transition < layer.transitions.end; ++next) chooser.consider(*next);
    }
  }

 private:
  Engine& engine_;
  Candidate* first_;
  std::uint32_t count_ = 0;
};

void gather_for_leaf(const Program& program, Sifter& sifter, StateIndex leaf, Candidates& candidates) {
  const Sieve& sieve = program.leaf_sieves[leaf];
  if (sieve.screen != no_index) {
    sifter.sift(sieve, [&](std::uint32_t transition, bool proven) { candidates.add(transition, proven); });
    return;
  }
  for (StateIndex state = leaf; state != no_state; state = answers_for(program, state))
    candidates.add_rules_of(state);
}

/// Keeps the instant states that were entered for the first time, and reports the others as a cycle.
std::span<StateIndex> admit_arrivals(Engine& engine) {
  const Program& program = engine.program();
  Progress& progress = engine.progress();
  auto* visited = engine.work<std::uint32_t>(program.block.work.visited);
  auto* arrivals = engine.work<StateIndex>(program.block.work.arrivals);
  std::size_t kept = 0;
  for (const StateIndex state : std::span{arrivals, std::exchange(progress.arrivals, 0U)}) {
    if (test_and_set(visited, program.states[state].instant)) {
      fault(engine.agent(), Status::instant_cycle);
      emit(engine, {.kind = Event::Kind::cycle, .state = Access::state(program, state)});
    } else if (engine.view().is_active(state)) {
      arrivals[kept++] = state;
    }
  }
  return {arrivals, kept};
}

}  // namespace

Round open_round(Engine& engine, RoundKind kind) {
  const BlockLayout& block = engine.program().block;
  const std::size_t half = kind == RoundKind::tick ? 0 : 1;
  if (Probe* probe = engine.probe()) probe->round_began(engine, kind);
  return {engine.work<Choice>(block.work.chosen) + half * block.slot_count,
          engine.work<std::uint32_t>(block.work.uses) + half * block.work.use_count};
}

void close_round(Engine& engine, RoundKind kind) {
  if (Probe* probe = engine.probe()) probe->round_decided(engine, kind);
}

Chooser::Chooser(Engine& engine, Round& round, const LayerRecord& layer)
    : engine_(engine),
      view_(engine.view()),
      round_(round),
      layer_(layer),
      first_(round.count),
      holds_(engine.work<std::uint32_t>(view_.program.block.work.holds)) {}

bool Chooser::consider(Candidate candidate) {
  const Judgement judgement = judge(candidate);
  if (Probe* probe = engine_.probe())
    probe->rule_tried(engine_, candidate.transition, judgement.outcome, judgement.other);
  const Transition& transition = view_.program.transitions[candidate.transition];
  if (judgement.outcome == Outcome::target_active && transition.hold)
    holds_[hold_count_++] = candidate.transition;
  if (judgement.outcome != Outcome::chosen) return false;

  if (transition.touches_stack()) stack_rule_ = candidate.transition;
  std::uint32_t uses_end = round_.count == 0 ? 0 : round_.choices[round_.count - 1].uses_end;
  if (tracks_uses(engine_)) {
    for_each_used_trigger(engine_, transition.condition,
                          [&](std::uint32_t trigger) { round_.uses[uses_end++] = trigger; });
  }
  round_.choices[round_.count++] = {candidate.transition, judgement.exits, false, uses_end};
  return true;
}

Chooser::Judgement Chooser::judge(Candidate candidate) {
  const Transition& transition = view_.program.transitions[candidate.transition];
  const std::span<const Choice> earlier{round_.choices + first_, round_.count - first_};
  if (const Change* change = waiting_change(view_.agent, layer_)) {
    if (transition.priority <= change->priority) return {Outcome::changing};
    // The first to cancel it also completes the layer, which leaves nothing for a second to go by.
    if (!earlier.empty()) return {Outcome::outranked, earlier.front().transition};
  }
  for (const Choice& choice : earlier) {
    if (view_.contains(choice.exits, transition.source)) return {Outcome::outranked, choice.transition};
  }
  engine_.owner = transition.source;
  if (!candidate.proven && !evaluate(engine_, transition.condition)) return {Outcome::condition_false};
  if (const Judgement stack = judge_stack(transition); stack.outcome != Outcome::chosen) return stack;

  const StateIndex target = target_of(view_, layer_, transition.move, transition.target);
  if (!transition.reenter && view_.is_active(target)) return {Outcome::target_active};
  const StateIndex exits = route_to(view_, target).exits;
  if (exits == no_state) return {Outcome::chosen};
  for (const Choice& choice : earlier) {
    if (view_.contains(choice.exits, exits) || view_.contains(exits, choice.exits))
      return {Outcome::outranked, choice.transition};
  }
  return judge_exits(transition, exits);
}

Chooser::Judgement Chooser::judge_stack(const Transition& transition) const {
  if (!transition.touches_stack()) return {Outcome::chosen};
  if (stack_rule_ != no_index) return {Outcome::stack_taken, stack_rule_};
  const Status room = stack_room(view_, layer_, transition.move);
  if (room == Status::ok) return {Outcome::chosen};
  return {room == Status::stack_full ? Outcome::stack_full : Outcome::stack_empty};
}

Chooser::Judgement Chooser::judge_exits(const Transition& transition, StateIndex exits) const {
  for (const std::uint32_t holder : std::span{holds_, hold_count_}) {
    const Transition& holding = view_.program.transitions[holder];
    if (holding.source == transition.source && view_.contains(exits, holding.target))
      return {Outcome::held_back, holder};
  }
  return {Outcome::chosen, no_index, exits};
}

void choose_transitions(Engine& engine, Sifter& sifter, Round& round) {
  const AgentView view = engine.view();
  const Program& program = view.program;
  Candidates candidates{engine};
  for (const LayerRecord& layer : program.layers) {
    if (engine.probe() != nullptr || waiting_change(view.agent, layer) != nullptr) {
      view.for_each_active(layer.root, [&](StateIndex state) { candidates.add_rules_of(state); });
    } else if (layer.has_parallel) {
      view.for_each_active(layer.root, [&](StateIndex state) {
        if (view.is_leaf(state)) gather_for_leaf(program, sifter, state, candidates);
      });
    } else {
      gather_for_leaf(program, sifter, view.leaves()[program.states[layer.root].layer], candidates);
    }
    candidates.try_all(round);
  }
}

bool fire_rule(Engine& engine, std::uint32_t index) {
  const AgentView view = engine.view();
  const Transition& transition = view.program.transitions[index];
  const LayerRecord& layer = view.program.layers[view.program.states[transition.source].layer];
  if (!view.is_active(transition.source)) return false;
  if (const Change* change = waiting_change(view.agent, layer);
      change != nullptr && transition.priority <= change->priority) {
    return defer_rule(engine, index);
  }
  if (stack_room(view, layer, transition.move) != Status::ok) return false;
  if (!transition.reenter && view.is_active(transition.target)) return false;
  if (engine.watched()) {
    emit(engine, {.kind = Event::Kind::transition,
                  .state = Access::state(view.program, transition.source),
                  .transition = transition.declared});
  }
  make_change(engine, layer, transition, Cause::change);
  return true;
}

void fire_round(Engine& engine, const Round& round) {
  std::uint32_t use = 0;
  for (const Choice& choice : std::span{round.choices, round.count}) {
    if (!choice.dropped && fire_rule(engine, choice.transition)) {
      for (; use < choice.uses_end; ++use) mark_used(engine, round.uses[use]);
    }
    use = choice.uses_end;
  }
}

void run_instant_rounds(Engine& engine) {
  Progress& progress = engine.progress();
  if (progress.arrivals == 0) return;
  const Program& program = engine.program();
  std::fill_n(engine.work<std::uint32_t>(program.block.work.visited), words_for(program.instant_count), 0U);
  while (progress.arrivals != 0) {
    const auto arrivals = admit_arrivals(engine);
    if (arrivals.empty()) return;
    Candidates candidates{engine};
    for (const StateIndex state : arrivals) candidates.add_rules_of(state);
    begin_round(engine);
    Round round = open_round(engine, RoundKind::instant);
    candidates.try_all(round);
    close_round(engine, RoundKind::instant);
    fire_round(engine, round);
  }
}

}  // namespace flinch::detail
