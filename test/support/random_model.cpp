#include "support/random_model.hpp"

#include <algorithm>
#include <utility>

#include "support/random_playback.hpp"
#include "support/random_text.hpp"

namespace flinch::test {
namespace {

class ModelMaker {
 public:
  ModelMaker(std::uint64_t seed, const Features& features) : random_(seed), features_(features) {}

  Model make() && {
    if (features_.arithmetic) add_constants();
    add_parameters();
    add_decisions_and_messages();
    const std::size_t layers = features_.layers == 0 ? 0 : random_.between(1, features_.layers);
    for (std::size_t layer = 0; layer < layers; ++layer) add_layer();
    for (model::State& layer : model_.layers) {
      targets_.clear();
      list_states(layer, layer.name.text);
      by_layer_.push_back(targets_);
    }
    for (std::size_t count = some(features_.reactions); count > 0; --count) add_reaction();
    for (std::size_t layer = 0; layer < layers; ++layer) {
      targets_ = by_layer_[layer];
      furnish(model_.layers[layer], true);
    }
    if (features_.playback) add_playback(model_, features_, random_);
    return std::move(model_);
  }

 private:
  std::size_t some(std::size_t most) { return random_.between((most + 1) / 2, most); }

  /// Unique in the whole model, so that a state's name is also an unambiguous tail.
  std::string name(const char* kind) {
    static constexpr const char* endings[] = {" x", "'s", "\xC3\xA9", " && \"q\"", ".5"};
    std::string result = kind + std::to_string(names_++);
    if (features_.awkward_names && random_.chance(10)) result += random_.pick(endings);
    return result;
  }

  void add_constants() {
    if (random_.chance(30)) model_.frame_rate = 30;
    model_.constants = {{"few", static_cast<int>(random_.below(4))},
                        {"half", 0.5},
                        {"brief", "3 frames"},
                        {"on", random_.chance(70)}};
  }

  /// Now and then, makes it an enum or an id.
  template <class Variable>
  void make_symbolic(Variable& variable) {
    if (!features_.symbols || !random_.chance(20)) return;
    variable.type = random_.chance(50) ? ParameterType::enumeration : ParameterType::id;
    if (variable.type == ParameterType::enumeration)
      variable.values.assign(std::begin(random_names), std::end(random_names));
  }

  void add_parameters() {
    static constexpr ParameterType types[] = {ParameterType::boolean, ParameterType::trigger,
                                              ParameterType::real,    ParameterType::integer,
                                              ParameterType::boolean, ParameterType::trigger};
    static constexpr double buffers[] = {0, 1.0 / 60, 0.05, 0.08, 0.25};
    for (std::size_t count = some(features_.parameters); count > 0; --count) {
      model::Parameter& parameter = model_.parameters.emplace_back();
      parameter.name = name("p");
      parameter.type = random_.pick(types);
      make_symbolic(parameter);
      if (parameter.type > ParameterType::trigger) {
        if (!parameter.values.empty() && random_.chance(40))
          parameter.value_text = random_.pick(random_names);
      } else if (parameter.type != ParameterType::trigger) {
        if (random_.chance(40)) parameter.value = random_value(parameter.type, random_, false);
      } else if (features_.lasting_triggers && random_.chance(60)) {
        parameter.latch = random_.chance(40);
        if (!parameter.latch) parameter.buffer = random_.pick(buffers);
      }
    }
  }

  void add_decisions_and_messages() {
    static constexpr ParameterType types[] = {ParameterType::boolean, ParameterType::integer,
                                              ParameterType::real};
    for (std::size_t count = features_.decisions ? some(3) : 0; count > 0; --count) {
      Json fields;
      fields.set("index", static_cast<int>(model_.decisions.size()));
      model_.decisions.push_back({.name = name("d"), .type = random_decision_type, .fields = fields});
    }
    for (std::size_t count = features_.messages ? some(2) : 0; count > 0; --count) {
      model::Message& message = model_.messages.emplace_back();
      message.name = "m" + std::to_string(names_++);
      for (std::size_t field = random_.below(4); field > 0; --field) {
        message.fields.push_back({"v" + std::to_string(field), random_.pick(types)});
        make_symbolic(message.fields.back());
      }
    }
  }

  void add_layer() {
    model::State& layer = model_.layers.emplace_back();
    layer.name = name("L");
    grow(layer, some(features_.states_a_layer), 0);
    if (features_.stack && random_.chance(70))
      layer.stack = static_cast<std::uint32_t>(random_.between(1, 3));
  }

  /// Gives `state` that many descendants.
  void grow(model::State& state, std::size_t descendants, std::size_t depth) {
    while (descendants > 0) {
      model::State& child = state.states.emplace_back();
      child.name = name("S");
      child.instant = features_.instant && random_.chance(20);
      --descendants;
      if (features_.nesting && depth < 5 && random_.chance(50)) {
        const std::size_t share = random_.below(descendants * 2 / 3 + 1);
        descendants -= share;
        grow(child, share, depth + 1);
      }
    }
    if (state.states.empty()) return;
    state.parallel = features_.parallel && random_.chance(25);
    if (!state.parallel && random_.chance(40)) state.initial = random_.pick(state.states).name;
  }

  void list_states(const model::State& parent, const std::string& path) {
    for (const model::State& state : parent.states) {
      const std::string full = path + "/" + state.name.text;
      targets_.push_back(random_.chance(30) ? full : state.name.text);
      states_.push_back(targets_.back());
      list_states(state, full);
    }
  }

  TextMaker text(const model::Message* message = nullptr) {
    return {model_, features_, states_, message, random_};
  }

  void add_reaction() {
    model::Reaction reaction;
    reaction.name = name("R");
    if (random_.chance(95)) reaction.when = text().condition();
    if (features_.groups && random_.chance(40)) reaction.group = random_.chance(70) ? "a" : "b";
    reaction.run = text().effects(85);
    if (features_.phases) {
      reaction.enter = text().effects(35);
      reaction.exit = text().effects(35);
    }
    model_.reactions.push_back(std::move(reaction));
  }

  void furnish(model::State& state, bool is_layer) {
    if (features_.phases) {
      state.enter = text().effects(50);
      state.run = text().effects(30);
      state.exit = text().effects(50);
      if (features_.stack && random_.chance(30)) state.suspend = text().effects(70);
      if (features_.stack && random_.chance(30)) state.resume = text().effects(70);
    }
    if (!is_layer && features_.locks && random_.chance(20)) state.locked = text().lock();
    if (!is_layer && features_.deferral && !model_.messages.empty() && random_.chance(20))
      state.defer.push_back(random_.pick(model_.messages).name);
    // A parent's transitions outrank its children's, so it gets fewer.
    std::size_t count = some(features_.transitions_a_state);
    if (is_layer || !state.states.empty()) count = random_.chance(50) ? random_.below(count + 1) : 0;
    for (; count > 0 && !targets_.empty(); --count) state.transitions.push_back(transition());
    for (model::State& child : state.states) furnish(child, false);
  }

  model::Transition transition() {
    model::Transition result;
    const model::Message* message = nullptr;
    if (!model_.messages.empty() && random_.chance(15)) {
      message = &random_.pick(model_.messages);
      result.on = message->name;
    }
    if (random_.chance(message != nullptr ? 60 : 96)) result.when = text(message).condition();
    if (features_.staying && random_.chance(message != nullptr ? 35 : 10)) {
      result.run = text(message).effects(100);
      result.priority = features_.ranking && random_.chance(25) ? 1 : 0;
      return result;
    }
    result.force = features_.locks && random_.chance(10);
    if (features_.stack && random_.chance(35))
      result.move = random_.chance(50) ? model::Move::push : model::Move::pop;
    result.run = text(message).effects(40);
    if (result.move != model::Move::pop) {
      result.target = random_.pick(targets_);
      if (features_.history && random_.chance(40)) {
        result.history = random_.chance(50) ? model::History::shallow : model::History::deep;
      }
      result.clear_stack = features_.stack && result.move == model::Move::to && random_.chance(8);
    }
    if (features_.ranking) rank(result);
    if (features_.chance && !result.target.empty() && random_.chance(15)) weigh(result, message);
    return result;
  }

  void weigh(model::Transition& transition, const model::Message* message) {
    transition.target = {};
    transition.hold = false;
    const std::size_t first = random_.below(targets_.size());
    for (std::size_t count = std::min(random_.between(1, 3), targets_.size()); count-- > 0;)
      transition.targets.push_back({targets_[(first + count) % targets_.size()], text(message).weight()});
  }

  void rank(model::Transition& transition) {
    if (random_.chance(25)) transition.priority = static_cast<std::int32_t>(random_.below(5)) - 2;
    if (transition.move != model::Move::pop) {
      transition.hold = random_.chance(25);
      if (random_.chance(25)) transition.reenter = random_.chance(60);
    }
    if (transition.when.empty() || !random_.chance(12)) return;
    transition.otherwise = random_.pick(targets_);
    if (random_.chance(20)) {
      transition = {.on = transition.on, .when = transition.when, .otherwise = transition.otherwise};
    }
  }

  Random random_;
  const Features& features_;
  Model model_;
  std::size_t names_ = 0;
  /// References to the states of the layer at hand, of each layer, and of them all.
  std::vector<std::string> targets_;
  std::vector<std::vector<std::string>> by_layer_;
  std::vector<std::string> states_;
};

constexpr bool Features::*switches[] = {
    &Features::nesting,  &Features::parallel,      &Features::history,    &Features::stack,
    &Features::ranking,  &Features::instant,       &Features::groups,     &Features::lasting_triggers,
    &Features::windows,  &Features::decisions,     &Features::writes,     &Features::phases,
    &Features::messages, &Features::awkward_names, &Features::arithmetic, &Features::symbols,
    &Features::staying,  &Features::locks,         &Features::deferral,   &Features::chance};

}  // namespace

std::uint64_t Random::next() {
  state_ += 0x9E3779B97F4A7C15U;
  std::uint64_t mixed = (state_ ^ (state_ >> 30U)) * 0xBF58476D1CE4E5B9U;
  mixed = (mixed ^ (mixed >> 27U)) * 0x94D049BB133111EBU;
  return mixed ^ (mixed >> 31U);
}

Features random_features(std::uint64_t seed) {
  Random random{~seed};
  Features features;
  const auto keep_each = [&](unsigned percent) {
    for (const auto feature : switches) features.*feature = random.chance(percent);
  };
  switch (seed % 8) {
    case 0:
      features.parameters = random.below(4);
      features.reactions = random.below(3);
      features.layers = random.below(2);
      features.states_a_layer = random.below(5);
      break;
    case 1:
    case 2:
      keep_each(seed % 8 == 1 ? 0 : 15);
      features.nesting = random.chance(70);
      features.writes = random.chance(50);
      features.layers = 1;
      break;
    case 3:
    case 4: break;
    case 5:
    case 6: keep_each(60); break;
    default:
      keep_each(80);
      if (random.chance(50)) features.parameters = 200;
      if (random.chance(40)) features.reactions = 90;
      if (random.chance(50)) features.states_a_layer = 80;
      if (features.states_a_layer < 80 && random.chance(50)) features.transitions_a_state = 50;
      features.layers = 3;
  }
  features.playback = seed % 8 != 1 && random.chance(60);
  return features;
}

Model random_model(std::uint64_t seed, const Features& features) { return ModelMaker{seed, features}.make(); }

std::vector<Input> random_writes(const Model& model, Random& random) {
  std::vector<Input> inputs;
  // Quiet ticks let timers run out.
  if (random.chance(30)) return inputs;
  for (std::size_t index = 0; index < model.parameters.size(); ++index) {
    const ParameterType type = model.parameters[index].type;
    if (!random.chance(25)) continue;
    if (type != ParameterType::trigger) {
      inputs.push_back({Input::Kind::set, index, {random_value(type, random, true)}});
    } else {
      inputs.push_back({random.chance(90) ? Input::Kind::fire : Input::Kind::reset, index});
    }
  }
  for (std::size_t index = 0; index < model.decisions.size(); ++index) {
    if (random.chance(25)) inputs.push_back({Input::Kind::answer, index, {random.chance(50)}});
  }
  while (!model.messages.empty() && random.chance(30)) {
    Input& input = inputs.emplace_back(Input{Input::Kind::send, random.below(model.messages.size())});
    for (const auto& field : model.messages[input.index].fields) {
      input.values.push_back(random_value(field.type, random, true));
    }
  }
  return inputs;
}

std::vector<Input> random_inputs(const Model& model, std::uint64_t seed, std::size_t ticks) {
  static constexpr double odd_steps[] = {0, 1.0 / 30, 1.0 / 144, 0.01666, 0.016657, 0.1, 2.5, 90000};
  Random random{seed ^ 0x5EEDU};
  std::vector<Input> inputs;
  for (std::size_t tick = 0; tick < ticks; ++tick) {
    for (Input& input : random_writes(model, random)) inputs.push_back(std::move(input));
    inputs.push_back({.dt = random.chance(85) ? 1.0 / 60 : random.pick(odd_steps)});
    // After many loops, the last bit of a blend's weight would decide a tick.
    if (!model.clips.empty()) inputs.back().dt = std::min(inputs.back().dt, 0.7);
  }
  return inputs;
}

}  // namespace flinch::test
