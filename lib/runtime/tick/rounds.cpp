#include "runtime/tick/rounds.hpp"

#include <algorithm>
#include <bit>

#include "program/access.hpp"
#include "runtime/coroutines/tasks.hpp"
#include "runtime/events.hpp"
#include "runtime/requests/requests.hpp"
#include "runtime/tick/change.hpp"
#include "runtime/tick/guards.hpp"
#include "runtime/tick/match.hpp"

namespace flinch::detail {
namespace {

[[gnu::noinline]] void sort_by_rank(std::uint32_t* first, std::uint32_t* end) {
  if (std::is_sorted(first, end)) return;
  // A third of the code of `std::sort`, which would hardly ever run.
  std::make_heap(first, end);
  std::sort_heap(first, end);
}

/// Puts the transitions in the order of their rank, and gives each to its layer's part of the round.
template <bool (LayerRound::*Try)(std::uint32_t)>
void try_by_rank(Executor& executor, std::uint32_t* first, std::uint32_t* end, Round& round) {
  const Program& program = executor.program;
  if (end - first > 1) sort_by_rank(first, end);
  while (first != end) {
    const LayerRecord& layer = program.layers[program.transitions[*first].layer];
    LayerRound part{executor, round, layer};
    for (; first != end && *first < layer.transitions.end; ++first) (part.*Try)(*first);
  }
}

/// Keeps the instant states that were entered for the first time, and reports the others as a cycle.
std::span<StateIndex> admit_arrivals(Executor& executor) {
  const Program& program = executor.program;
  auto* visited = executor.work<std::uint32_t>(program.layout.work.visited);
  auto* arrivals = executor.work<StateIndex>(program.layout.work.arrivals);
  std::size_t kept = 0;
  for (const StateIndex state : std::span{arrivals, std::exchange(executor.arrivals, {})}) {
    if (test_and_set(visited, program.states[state].instant)) {
      fault(executor.agent(), Status::instant_cycle, Concern::state(state));
      emit(executor, {.kind = Event::Kind::cycle, .state = Access::state(program, state)});
    } else if (executor.view().is_active(state)) {
      arrivals[kept++] = state;
    }
  }
  return {arrivals, kept};
}

void announce_firing(Executor& executor, std::uint32_t index) {
  if (executor.watched()) executor.audience->code.firing(executor, index);
}

}  // namespace

Round open_round(Executor& executor, RoundKind kind) {
  forget_answers(executor);
  executor.in_later_round = true;
  if (TraceSink* sink = executor.sink()) sink->round_began(kind);
  return empty_round(executor, kind);
}

void close_round(Executor& executor, RoundKind kind) {
  if (TraceSink* sink = executor.sink()) sink->round_decided(executor, kind);
}

LayerRound::LayerRound(Executor& executor, Round& round, const LayerRecord& layer)
    : executor_(executor),
      view_(executor.view()),
      round_(round),
      layer_(layer),
      sink_(executor.sink()),
      first_(round.choices + round.count),
      holds_(executor.work<Hold>(executor.program.layout.work.holds)),
      chooser_(executor.program, layer, *this) {}

bool LayerRound::consider(std::uint32_t transition) {
  const std::uint32_t before = round_.count;
  const Change* change =
      view_.program.transitions[transition].stays() ? nullptr : waiting_change(view_.agent, layer_);
  if (change != nullptr && view_.program.transitions[transition].priority <= change->priority) {
    passed_over(transition, true, Outcome::changing, no_index);
  } else if (change != nullptr && chooser_.moving()) {
    // The first to cancel it also completes the layer, which leaves nothing for a second to go by.
    const auto moves = [](const Choice& choice) { return choice.top != no_state; };
    passed_over(transition, true, Outcome::outranked,
                std::find_if(first_, first_ + choices().size(), moves)->transition);
  } else {
    chooser_.consider(transition, true);
  }
  return round_.count != before;
}

bool LayerRound::test(std::uint32_t transition) {
  const Transition& record = view_.program.transitions[transition];
  // A message's handler may have attached or detached a recorder.
  sink_ = executor_.sink();
  executor_.owner = record.source;
  if (detail::holds(executor_, view_.program.guards[record.guard])) return consider(transition);
  for (std::uint32_t option = 0; option < std::max(record.options, 1U); ++option)
    passed_over(transition + option, true, Outcome::condition_false, no_index);
  return false;
}

bool LayerRound::is_locked_out(std::uint32_t transition) {
  const Transition& record = view_.program.transitions[transition];
  const StateIndex target = record.move == model::Move::pop ? view_.stack(layer_).top() : record.target;
  return !chooser_.check_locks(transition, outermost_entered(view_.program, view_, target), true);
}

bool LayerRound::holding(std::uint32_t guard, StateIndex owner, bool who) const {
  executor_.owner = owner;
  return who && detail::holds(executor_, view_.program.guards[guard]);
}

void LayerRound::draw(std::uint32_t first) const {
  const Transition* options = &view_.program.transitions[first];
  const std::span weights{executor_.work<float>(view_.program.layout.work.weights), options->options};
  bool* offered = offers();
  for (std::uint32_t option = 0; option < weights.size(); ++option)
    weights[option] =
        offered[option] ? std::bit_cast<float>(view_.bits(options[option].weight, executor_.fields)) : 0;
  const std::uint32_t picked = view_.generator().pick(weights);
  if (picked != no_index && view_.generator().seeded == 0)
    fault(view_.agent, Status::unseeded, Concern::state(options->source));
  for (std::uint32_t option = 0; option < weights.size(); ++option) {
    if (option == picked) continue;
    passed_over(first + option, std::exchange(offered[option], false),
                weights[option] > 0 ? Outcome::not_drawn : Outcome::no_weight,
                weights[option] > 0 ? first + picked : no_index);
  }
}

void LayerRound::choose(std::uint32_t transition, StateIndex /*target*/, StateIndex top, bool who) {
  const Transition& record = view_.program.transitions[transition];
  const Guard& guard = view_.program.guards[record.guard];
  std::uint32_t uses_end = round_.count == 0 ? 0 : round_.choices[round_.count - 1].uses_end;
  if (guard.uses != 0 && executor_.sees_triggers()) {
    executor_.owner = record.source;
    for_each_used_trigger(executor_, guard,
                          [&](std::uint32_t trigger) { round_.uses[uses_end++] = trigger; });
  }
  round_.choices[round_.count++] = {transition, uses_end, top, who};
  if (sink_ != nullptr) sink_->tried(executor_, transition, Outcome::chosen, no_index);
}

FLINCH_FLATTEN void choose_transitions(Executor& executor, ClauseMask main_match) {
  const AgentView view = executor.view();
  const Program& program = view.program;
  TraceSink* sink = executor.sink();
  if (sink != nullptr) sink->round_began(RoundKind::tick);
  auto* const first = executor.work<std::uint32_t>(program.layout.work.ranked);
  std::uint32_t* end = first;
  for (const StateIndex tip : std::span{view.tips(), program.layout.track_count}) {
    for (const Candidates* link = &program.candidates[row_of(tip)];; link = &program.candidates[link->next]) {
      const GuardTable& table = program.guard_tables[link->table];
      const ClauseMask matched = link->table == program.main_table ? main_match : match(table, view.agent);
      ClauseMask clauses = sink != nullptr ? matched & link->all : open_clauses(*link, view.agent, matched);
      while (clauses != 0) {
        const TableRow& row =
            program.table_rows[table.first_row + static_cast<unsigned>(std::countr_zero(clauses))];
        if (confirm(executor, table, clauses & row.guard)) *end++ = row.owner;
        clauses &= ~row.guard;
      }
      if (link->next == 0) break;
    }
  }
  if (end != first) {
    executor.round = empty_round(executor, RoundKind::tick);
    try_by_rank<&LayerRound::consider>(executor, first, end, executor.round);
  }
  if (sink != nullptr) close_round(executor, RoundKind::tick);
}

bool is_locked_out(Executor& executor, std::uint32_t index) {
  Round none{};
  return LayerRound{executor, none, executor.program.layers[executor.program.transitions[index].layer]}
      .is_locked_out(index);
}

bool fire_transition(Executor& executor, std::uint32_t index, bool late) {
  const AgentView view = executor.view();
  const Transition& transition = view.program.transitions[index];
  const LayerRecord& layer = view.program.layers[transition.layer];
  if (!view.is_active(transition.source)) return false;
  if (transition.stays()) {
    announce_firing(executor, index);
    run_ops(executor, transition.run);
    return true;
  }
  if (const Change* change = waiting_change(view.agent, layer);
      change != nullptr && transition.priority <= change->priority)
    return view.program.features.coroutines->defer_transition(executor, index);
  if (transition.move != model::Move::to && !view.stack(layer).allows(transition.move)) return false;
  if (!transition.reenter && view.is_active(transition.target)) return false;
  if (late && layer.has_locks && view.program.features.is_locked_out(executor, index)) return false;
  announce_firing(executor, index);
  make_change(executor, layer, transition, Cause::change);
  return true;
}

void fire_round(Executor& executor, const Round& round) {
  std::uint32_t use = 0;
  for (const Choice& choice : std::span{round.choices, round.count}) {
    if (choice.who &&
        fire_transition(executor, choice.transition, executor.overtaken && &round == &executor.round)) {
      for (; use < choice.uses_end; ++use) mark_used(executor, round.uses[use]);
    }
    use = choice.uses_end;
  }
}

void run_instant_rounds(Executor& executor) {
  const Program& program = executor.program;
  std::fill_n(executor.work<std::uint32_t>(program.layout.work.visited), words_for(program.instant_count),
              0U);
  while (executor.arrivals != 0) {
    const auto arrivals = admit_arrivals(executor);
    if (arrivals.empty()) return;
    auto* const first = executor.work<std::uint32_t>(program.layout.work.ranked);
    std::uint32_t* end = first;
    for (const StateIndex state : arrivals) {
      const auto own = program.lists[program.states[state].transitions];
      end = std::copy(own.begin(), own.end(), end);
    }
    Round round = open_round(executor, RoundKind::instant);
    try_by_rank<&LayerRound::test>(executor, first, end, round);
    close_round(executor, RoundKind::instant);
    executor.in_instant_round = true;
    fire_round(executor, round);
    executor.in_instant_round = false;
  }
}

FLINCH_FLATTEN bool move(Executor& executor) {
  if (executor.alert) {
    executor.overtaking = true;
    const bool running = run_requests(executor);
    executor.overtaking = false;
    if (!running) return false;
  }
  if (executor.round.count != 0) fire_round(executor, executor.round);
  if (executor.program.has_async_changes)
    executor.program.features.coroutines->continue_changes(executor, true);
  follow_arrivals(executor);
  return !executor.alert || run_requests(executor);
}

}  // namespace flinch::detail
