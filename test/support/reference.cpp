#include "support/reference.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

// The reference's steps: starting, ticking, delivering and stopping.
namespace flinch::test {
namespace {

std::int64_t units_of_step(double dt) {
  for (int rate = 1; rate <= 1000; ++rate) {
    if (std::abs(dt * rate - 1) <= 1e-6) return std::llround(705'600'000.0 / rate);
  }
  return std::llround(dt * 705'600'000);
}

}  // namespace

Reference::Reference(const Model& model)
    : reacting(model.reactions.size()), model_(model), answers_(model.decisions.size()) {
  for (const model::Parameter& source : model.parameters) {
    const model::Text& first =
        source.values.empty() || !source.value_text.empty() ? source.value_text : source.values[0];
    const Value zeros[] = {false, 0, 0.0F, false, EnumValue{first.text}, no_id};
    parameter_places_[source.name.text] = parameters.size();
    parameters.push_back({&source, source.value.value_or(zeros[static_cast<std::size_t>(source.type)])});
  }
  for (const model::Decision& source : model.decisions)
    decision_places_.emplace(source.name.text, decision_places_.size());
  for (const model::Reaction& source : model.reactions) reaction_conditions_.push_back(parse(source.when));
  for (const model::State& layer : model.layers) add_state(layer, nullptr);
  for (State& state : states) add_transitions(state);
}

Reference::State& Reference::add_state(const model::State& source, State* parent) {
  State& state = states.emplace_back();
  state.model = &source;
  state.path = (parent != nullptr ? parent->path + "/" : "") + source.name.text;
  state.index = states.size() - 1;
  state.parent = parent;
  if (!source.locked.empty()) state.lock = parse(source.locked);
  state.stack_room = source.stack.value_or(0);
  for (const model::State& child : source.states) state.children.push_back(&add_state(child, &state));
  return state;
}

void Reference::add_transitions(State& state) {
  State* layer = &state;
  while (layer->parent != nullptr) layer = layer->parent;
  std::uint32_t declared = 0;
  for (const model::Transition& source : state.model->transitions) {
    const syntax::Condition* condition = parse(source.when);
    if (source.move == model::Move::push) layer->stack_room = layer->model->stack.value_or(8);
    for (std::uint32_t option = 0; option < source.targets.size(); ++option) {
      state.transitions.push_back({&source, &state, find_state(source.targets[option].target.text, layer),
                                   declared, false, condition, option});
    }
    if (source.move == model::Move::pop || !source.target.empty() ||
        (source.otherwise.empty() && source.targets.empty())) {
      state.transitions.push_back(
          {&source, &state, find_state(source.target.text, layer), declared, false, condition});
    }
    if (!source.otherwise.empty()) {
      state.transitions.push_back(
          {&source, &state, find_state(source.otherwise.text, layer), declared, true, condition});
    }
    ++declared;
  }
}

Reference::State* Reference::find_state(const std::string& tail, const State* layer) {
  const std::string prefix = layer != nullptr ? layer->path + "/" : "";
  const std::string suffix = "/" + tail;
  State* found = nullptr;
  for (State& state : states) {
    if (state.path == tail) return &state;
    if (state.path.ends_with(suffix) && state.path.starts_with(prefix)) found = &state;
  }
  return found;
}

void Reference::begin_step() {
  trace.clear();
  fault = Status::ok;
  may_ask.assign(model_.decisions.size(), 0);
}

void Reference::end_round() {
  for (const std::size_t decision : std::exchange(allowed_in_round_, {})) ++may_ask[decision];
}

void Reference::apply(const Input& input) {
  begin_step();
  switch (input.kind) {
    case Input::Kind::set: parameters[input.index].value = input.values[0]; break;
    case Input::Kind::fire: parameters[input.index].fired = true; break;
    case Input::Kind::reset: parameters[input.index] = {parameters[input.index].model, false}; break;
    case Input::Kind::answer: answers_[input.index] = input.values[0] == Value{true}; break;
    case Input::Kind::send: return send(input);
    case Input::Kind::tick: return tick(input.dt);
  }
}

void Reference::start() {
  begin_step();
  enter_layers();
}

void Reference::enter_layers() {
  if (std::exchange(running_, true)) return;
  clock = 0;
  windows_.clear();
  for (Parameter& trigger : parameters) trigger.seen.reset();
  for (State& state : states) state.remembered = nullptr;
  firing_ = nullptr;
  for (State& state : states) {
    if (state.parent == nullptr) enter(state, state, model::History::none, model::History::none);
  }
  run_instant_rounds();
}

void Reference::stop() {
  begin_step();
  running_ = false;
  waiting_.clear();
  for (std::size_t index = 0; index < reacting.size(); ++index) {
    if (reacting[index]) run(model_.reactions[index].exit);
    reacting[index] = false;
  }
  std::vector<State*> leaving;
  for (State& state : states) {
    if (state.active) leaving.push_back(&state);
    state.stack.clear();
  }
  exit(leaving, false);
  for (State& state : states) state.player = {};
}

void Reference::sample_all() {
  for (Parameter& trigger : parameters) {
    if (std::exchange(trigger.fired, false)) trigger.seen = clock;
    const auto& buffer = trigger.model->buffer;
    if (trigger.seen && buffer && clock - *trigger.seen > std::llround((*buffer + 1e-5) * 705'600'000))
      trigger.seen.reset();
    trigger.used = false;
  }
  advance_playback();
  for (const syntax::Condition* condition : reaction_conditions_) sample(*condition, nullptr);
  for (State& state : states) {
    const syntax::Condition* last = nullptr;
    for (Transition& transition : state.transitions) {
      transition.verdicts.clear();
      if (std::exchange(last, transition.condition) != transition.condition)
        sample(*transition.condition, &state);
      allow_decisions(*transition.condition, state.active);
    }
  }
}

std::vector<bool> Reference::decide_reactions() {
  std::vector<bool> truths;
  std::set<std::string> taken;
  for (const syntax::Condition* condition : reaction_conditions_) {
    const auto& group = model_.reactions[truths.size()].group;
    allow_decisions(*condition, true);
    truths.push_back(holds(*condition, nullptr) && (!group || taken.insert(*group).second));
    std::vector<Parameter*> uses;
    if (truths.back()) list_uses(*condition, nullptr, uses);
    for (Parameter* trigger : uses) trigger->used = true;
  }
  return truths;
}

void Reference::tick(double dt) {
  enter_layers();
  clock += dt_ = units_of_step(dt);
  in_tick_ = in_own_round_ = true;
  sample_all();

  const std::vector<bool> truths = decide_reactions();
  std::vector<State*> sources;
  for (State& state : states) {
    if (state.active) sources.push_back(&state);
  }
  const std::vector<Choice> chosen = choose(sources);
  in_own_round_ = false;

  for (std::size_t index = 0; index < truths.size(); ++index) {
    const model::Reaction& reaction = model_.reactions[index];
    if (truths[index]) trace.push_back("react " + reaction.name.text);
    if (truths[index] != reacting[index]) run(truths[index] ? reaction.enter : reaction.exit);
    if (truths[index]) run(reaction.run);
  }
  reacting = truths;

  for (const Choice& choice : chosen) fire(choice);
  run_instant_rounds();
  release_messages();
  for (const State& state : states) {
    if (state.active) run(state.model->run);
  }
  for (Parameter& trigger : parameters) {
    if (trigger.used || !(trigger.model->buffer || trigger.model->latch)) trigger.seen.reset();
  }
  in_tick_ = false;
  dt_ = 0;
}

void Reference::report(Status status) {
  if (fault == Status::ok) fault = status;
}

bool Reference::is_deferred(const Input& message, const State& layer) const {
  return std::ranges::any_of(states, [&](const State& state) {
    return state.active && state.path.starts_with(layer.path + "/") &&
           std::ranges::count(state.model->defer, model_.messages[message.index].name.text,
                              &model::Text::text) != 0;
  });
}

void Reference::send(const Input& message) {
  enter_layers();
  std::vector<State*> layers;
  for (State& layer : states) {
    if (layer.parent != nullptr) continue;
    if (!is_deferred(message, layer)) {
      layers.push_back(&layer);
    } else if (waiting_.size() < model_.queue.value_or(16)) {
      waiting_.emplace_back(message, &layer);
    } else {
      report(Status::queue_full);
    }
  }
  deliver(message, layers);
  release_messages();
}

void Reference::deliver(const Input& message, const std::vector<State*>& layers) {
  message_ = &message;
  delivering_ = true;
  for (State* layer : layers) act_in_place(*layer);
  std::vector<Choice> chosen;
  for (State* layer : layers) {
    Round round;
    offer(*layer, round);
    chosen.insert(chosen.end(), round.chosen.begin(), round.chosen.end());
  }
  end_round();
  delivering_ = false;
  for (const Choice& choice : chosen) fire(choice);
  run_instant_rounds();
  message_ = nullptr;
}

void Reference::release_messages() {
  for (;;) {
    const auto free = std::ranges::find_if(
        waiting_, [&](const auto& entry) { return !is_deferred(entry.first, *entry.second); });
    if (free == waiting_.end()) return;
    const auto [message, layer] = *free;
    waiting_.erase(free);
    deliver(message, {layer});
  }
}

void Reference::run_instant_rounds() {
  std::set<const State*> visited;
  while (!arrivals_.empty()) {
    std::vector<State*> sources;
    for (State* state : std::exchange(arrivals_, {})) {
      if (!visited.insert(state).second) {
        trace.push_back("cycle " + state->path);
        report(Status::instant_cycle);
      } else if (state->active) {
        sources.push_back(state);
      }
    }
    in_instant_round_ = true;
    for (const Choice& choice : choose(sources)) fire(choice);
    in_instant_round_ = false;
  }
}

}  // namespace flinch::test
