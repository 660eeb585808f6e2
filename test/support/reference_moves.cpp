#include <algorithm>
#include <span>
#include <tuple>
#include <utility>

#include "support/reference.hpp"
#include "support/widen.hpp"

// How the reference chooses and fires transitions.
namespace flinch::test {
namespace {

using model::History;
using model::Move;
using State = Reference::State;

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

bool stays(const Reference::Transition& transition) {
  return move_of(transition) == Move::to && transition.target == nullptr;
}

bool uses_stack(const Reference::Transition& transition) {
  return move_of(transition) != Move::to || (transition.model->clear_stack && !transition.is_else);
}

}  // namespace

std::vector<Reference::Transition*> Reference::waiting_on_message(State& state, bool staying) {
  std::vector<Transition*> waiting;
  for (Transition& transition : state.transitions) {
    if (transition.model->on.text == model_.messages[message_->index].name.text &&
        stays(transition) == staying && transition.option == 0)
      waiting.push_back(&transition);
  }
  std::ranges::stable_sort(waiting, std::greater{},
                           [](const Transition* each) { return each->model->priority; });
  return waiting;
}

void Reference::act_in_place(State& state) {
  if (!state.active) return;
  for (Transition* transition : waiting_on_message(state, true)) {
    if (Round round; consider(*transition, round)) {
      fire(round.chosen[0]);
      end_round();
    }
  }
  for (State* child : state.children) act_in_place(*child);
}

bool Reference::offer(State& state, Round& round) {
  bool handled = false;
  for (State* child : state.children) handled = (child->active && offer(*child, round)) || handled;
  for (Transition* transition : waiting_on_message(state, false))
    handled = handled || consider(*transition, round);
  return handled;
}

std::vector<Reference::Choice> Reference::choose(const std::vector<State*>& sources) {
  using Rank = std::tuple<std::size_t, std::int64_t, std::size_t, std::uint32_t, bool>;
  std::map<Rank, Transition*> ranked;
  for (State* source : sources) {
    for (Transition& transition : source->transitions) {
      if (!transition.model->on.empty() || transition.option != 0) continue;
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

std::set<Verdict> Reference::objections(Transition& transition, Round& round, std::vector<State*>& exits) {
  const model::Transition& keys = *transition.model;
  const State& layer = layer_of(*transition.source);
  const Move move = move_of(transition);
  allow_decisions(*transition.condition, true);

  std::set<Verdict> against;
  if (holds(*transition.condition, transition.source) == transition.is_else)
    against.insert(Verdict::condition_false);
  if (move == Move::pop && layer.stack.empty()) against.insert(Verdict::stack_empty);
  if (move == Move::push && layer.stack.size() == layer.stack_room) against.insert(Verdict::stack_full);
  if (uses_stack(transition) && round.stack_used) against.insert(Verdict::outranked);

  State* target = move != Move::pop     ? transition.target
                  : layer.stack.empty() ? nullptr
                                        : layer.stack.back()[0].first;
  const bool reenters =
      move == Move::pop || stays(transition) ||
      (!transition.is_else && keys.reenter.value_or(is_at_or_above(*target, transition.source)));
  if (!reenters && target->active) {
    if (against.empty() && keys.hold && !transition.is_else) round.holding.push_back(&transition);
    against.insert(Verdict::target_active);
  }
  if (target != nullptr) exits = exits_for(*target);
  for (const State* state : exits) {
    if (state->lock == nullptr || keys.force || is_at_or_above(*state, transition.source)) continue;
    allow_decisions(*state->lock, true);
    if (holds(*state->lock, state)) against.insert(Verdict::locked);
  }
  for (const Choice& earlier : round.chosen) {
    const auto taken = [&](const State* state) { return has(earlier.exits, state); };
    if (taken(transition.source) || std::any_of(exits.begin(), exits.end(), taken))
      against.insert(Verdict::outranked);
  }
  for (const Transition* holder : round.holding) {
    if (holder != &transition && holder->source == transition.source && has(exits, holder->target))
      against.insert(Verdict::blocked_by_hold);
  }
  return against;
}

bool Reference::consider(Transition& transition, Round& round) {
  const bool is_weighted = !transition.is_else && !transition.model->targets.empty();
  const std::span options{&transition, is_weighted ? transition.model->targets.size() : 1};
  std::vector<std::set<Verdict>> against;
  std::vector<std::vector<State*>> exits(options.size());
  std::vector<double> weights;
  for (Transition& option : options) {
    against.push_back(objections(option, round, exits[option.option]));
    if (!is_weighted) continue;
    const Value like = 0.F;
    const Value weight =
        value_of(*syntax::parse_expression(option.model->targets[option.option].weight.text).value, &like);
    weights.push_back(against.back().empty() ? static_cast<float>(widen(weight)) : 0);
  }
  const auto picked = is_weighted          ? draw_among(weights)
                      : against[0].empty() ? std::optional<std::size_t>{0}
                                           : std::nullopt;
  for (Transition& option : options) {
    if (option.option == picked) option.verdicts = {Verdict::fired};
    if (option.verdicts.contains(Verdict::fired)) continue;
    option.verdicts = against[option.option];
    if (option.verdicts.empty())
      option.verdicts = {weights[option.option] > 0 ? Verdict::not_drawn : Verdict::no_weight};
  }
  if (!picked) return false;
  round.stack_used |= uses_stack(transition);
  Choice& choice = round.chosen.emplace_back(Choice{&options[*picked], exits[*picked], {}});
  if (!transition.is_else) list_uses(*transition.condition, transition.source, choice.uses);
  return true;
}

void Reference::fire(const Choice& choice) {
  const Transition& transition = *choice.transition;
  const Move move = move_of(transition);
  auto& stack = layer_of(*transition.source).stack;
  for (Parameter* trigger : choice.uses) trigger->used = true;
  if (stays(transition)) return run(transition.model->run);
  if (move == Move::pop) {
    resuming_ = stack.back();
    stack.pop_back();
  } else if (move == Move::push) {
    stack.emplace_back();
    for (State* state : choice.exits) stack.back().emplace_back(state, clock - state->entered);
    Player& player = layer_of(*transition.source).player;
    player.saved[stack.size() - 1] =
        has(choice.exits, player.playheads[0].state) ? player.playheads[0] : Playhead{};
  } else if (transition.model->clear_stack && !transition.is_else) {
    stack.clear();
  }
  State& target = move == Move::pop ? *resuming_[0].first : *transition.target;
  firing_ = &transition;
  exit(choice.exits, move == Move::push);
  if (!transition.is_else) run(transition.model->run);
  enter(first_entered(target), target, transition.is_else ? History::none : transition.model->history,
        History::none);
}

void Reference::exit(const std::vector<State*>& leaving, bool suspend) {
  for (auto next = leaving.rbegin(); next != leaving.rend(); ++next) {
    State& state = **next;
    trace.push_back("exit " + state.path);
    if (Player& player = layer_of(state).player; player.playheads[0].state == &state) {
      player.advance.reset();
      player.events.clear();
    }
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
  show(state);
  run(effects);
  if (state.model->instant) arrivals_.push_back(&state);
}

}  // namespace flinch::test
