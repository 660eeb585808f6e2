#include <algorithm>
#include <tuple>
#include <utility>

#include "support/reference.hpp"

// How the reference chooses and fires transitions.
namespace flinch::test {
namespace {

using model::History;
using model::Move;
using State = Reference::State;

State& layer_of(State& state) { return state.parent == nullptr ? state : layer_of(*state.parent); }

bool is_at_or_above(const State& ancestor, const State* state) {
  return state != nullptr && (state == &ancestor || is_at_or_above(ancestor, state->parent));
}

void list_active(State& state, std::vector<State*>& list) {
  if (!state.active) return;
  list.push_back(&state);
  for (State* child : state.children) list_active(*child, list);
}

/// The outermost state that must be entered on the way to `target`.
State& first_entered(State& target) { return target.parent->active ? target : first_entered(*target.parent); }

std::vector<State*> exits_for(State& target) {
  std::vector<State*> exits;
  if (target.active) {
    list_active(target, exits);
  } else {
    for (State* sibling : first_entered(target).parent->children) list_active(*sibling, exits);
  }
  return exits;
}

bool has(const std::vector<State*>& states, const State* state) {
  return std::find(states.begin(), states.end(), state) != states.end();
}

Move move_of(const Reference::Transition& transition) {
  return transition.is_else ? Move::to : transition.model->move;
}

}  // namespace

bool Reference::offer(State& state, Round& round) {
  bool handled = false;
  for (State* child : state.children) handled = (child->active && offer(*child, round)) || handled;
  std::vector<Transition*> waiting;
  for (Transition& transition : state.transitions) {
    if (transition.model->on.text == model_.messages[message_->index].name.text)
      waiting.push_back(&transition);
  }
  while (!handled && !waiting.empty()) {
    const auto first = std::max_element(waiting.begin(), waiting.end(), [](auto* a, auto* b) {
      return a->model->priority < b->model->priority;
    });
    handled = consider(**first, round);
    waiting.erase(first);
  }
  return handled;
}

std::vector<Reference::Choice> Reference::choose(const std::vector<State*>& sources) {
  using Rank = std::tuple<std::size_t, std::int64_t, std::size_t, std::uint32_t, bool>;
  std::map<Rank, Transition*> ranked;
  for (State* source : sources) {
    for (Transition& transition : source->transitions) {
      if (!transition.model->on.empty()) continue;
      ranked[{layer_of(*source).index, -std::int64_t{transition.model->priority}, source->index,
              transition.declared, transition.is_else}] = &transition;
    }
  }
  std::vector<Choice> chosen;
  Round round;
  std::size_t layer = 0;
  for (const auto& entry : ranked) {
    if (std::exchange(layer, std::get<0>(entry.first)) != std::get<0>(entry.first)) round = {};
    if (consider(*entry.second, round)) chosen.push_back(round.chosen.back());
  }
  end_round();
  return chosen;
}

bool Reference::consider(Transition& transition, Round& round) {
  const model::Transition& keys = *transition.model;
  const State& layer = layer_of(*transition.source);
  const Move move = move_of(transition);
  const bool uses_stack = move != Move::to || (keys.clear_stack && !transition.is_else);
  allow_decisions(*transition.condition, true);

  std::set<Verdict> against;
  if (holds(*transition.condition, transition.source) == transition.is_else)
    against.insert(Verdict::condition_false);
  if (move == Move::pop && layer.stack.empty()) against.insert(Verdict::stack_empty);
  if (move == Move::push && layer.stack.size() == layer.stack_room) against.insert(Verdict::stack_full);
  if (uses_stack && round.stack_used) against.insert(Verdict::outranked);

  State* target = move != Move::pop     ? transition.target
                  : layer.stack.empty() ? nullptr
                                        : layer.stack.back()[0].first;
  const bool reenters =
      move == Move::pop ||
      (!transition.is_else && keys.reenter.value_or(is_at_or_above(*target, transition.source)));
  if (!reenters && target->active) {
    if (against.empty() && keys.hold && !transition.is_else) round.holding.push_back(&transition);
    against.insert(Verdict::target_active);
  }
  const std::vector<State*> exits = target != nullptr ? exits_for(*target) : std::vector<State*>{};
  for (const Choice& earlier : round.chosen) {
    const auto taken = [&](const State* state) { return has(earlier.exits, state); };
    if (taken(transition.source) || std::any_of(exits.begin(), exits.end(), taken))
      against.insert(Verdict::outranked);
  }
  for (const Transition* holder : round.holding) {
    if (holder != &transition && holder->source == transition.source && has(exits, holder->target))
      against.insert(Verdict::blocked_by_hold);
  }

  if (against.empty()) transition.verdicts = {Verdict::fired};
  if (!transition.verdicts.contains(Verdict::fired)) transition.verdicts = against;
  if (!against.empty()) return false;
  round.stack_used |= uses_stack;
  Choice& choice = round.chosen.emplace_back(Choice{&transition, exits, {}});
  if (!transition.is_else) list_uses(*transition.condition, transition.source, choice.uses);
  return true;
}

void Reference::fire(const Choice& choice) {
  const Transition& transition = *choice.transition;
  const Move move = move_of(transition);
  auto& stack = layer_of(*transition.source).stack;
  for (Parameter* trigger : choice.uses) trigger->used = true;
  if (move == Move::pop) {
    resuming_ = stack.back();
    stack.pop_back();
  } else if (move == Move::push) {
    stack.emplace_back();
    for (State* state : choice.exits) stack.back().emplace_back(state, clock - state->entered);
  } else if (transition.model->clear_stack && !transition.is_else) {
    stack.clear();
  }
  State& target = move == Move::pop ? *resuming_[0].first : *transition.target;
  exit(choice.exits, move == Move::push);
  if (!transition.is_else) run(transition.model->run);
  enter(first_entered(target), target, transition.is_else ? History::none : transition.model->history,
        History::none);
}

void Reference::exit(const std::vector<State*>& leaving, bool suspend) {
  for (auto next = leaving.rbegin(); next != leaving.rend(); ++next) {
    State& state = **next;
    trace.push_back("exit " + state.path);
    run(suspend && state.model->suspend ? *state.model->suspend : state.model->exit);
    state.active = false;
    if (has(leaving, state.parent)) state.parent->remembered = &state;
    for (const Transition& transition : state.transitions) forget_helds(*transition.condition);
  }
}

void Reference::enter(State& state, const State& target, History history, History inherited) {
  if (&state == &target && !resuming_.empty()) {
    for (const auto& saved : std::exchange(resuming_, {})) {
      arrive(*saved.first, saved.first->model->resume.value_or(saved.first->model->enter), saved.second);
    }
    return;
  }
  arrive(state, state.model->enter, 0);
  const History own = &state == &target ? history : inherited;
  State* next = state.children.empty() ? nullptr : state.children[0];
  for (State* child : state.children) {
    if (child->model->name.text == state.model->initial.text) next = child;
  }
  if (own != History::none && state.remembered != nullptr) next = state.remembered;
  for (State* child : state.children) {
    if (is_at_or_above(*child, &target)) next = child;
  }
  for (State* child : state.children) {
    if (state.model->parallel || child == next)
      enter(*child, target, history, own == History::deep ? own : History::none);
  }
}

void Reference::arrive(State& state, const model::Effects& effects, std::int64_t time) {
  state.active = true;
  state.entered = clock - time;
  trace.push_back("enter " + state.path);
  run(effects);
  if (state.model->instant) arrivals_.push_back(&state);
}

}  // namespace flinch::test
