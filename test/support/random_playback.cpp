#include "support/random_playback.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "base/spelling.hpp"

namespace flinch::test {
namespace {

/// No statement draws twice, because compilers evaluate operands in different orders.
class PlaybackMaker {
 public:
  PlaybackMaker(Model& model, const Features& features, Random random)
      : model_(model), features_(features), random_(random) {}

  void make() {
    for (const model::Parameter& parameter : model_.parameters) {
      if (parameter.type == ParameterType::real || parameter.type == ParameterType::integer)
        numbers_.push_back(syntax::quote_name(parameter.name.text));
      if (parameter.type == ParameterType::boolean)
        mirrors_.push_back(syntax::quote_name(parameter.name.text));
    }
    for (int count = 0; count < 5; ++count) add_clip();
    for (model::State& layer : model_.layers) {
      if (random_.chance(70)) layer.fade = random_.pick(fades);
      if (random_.chance(30)) layer.weight = value();
      layer.outgoing_events = random_.chance(40);
      playing_.clear();
      play_beneath(layer, true);
    }
    for (model::Reaction& reaction : model_.reactions) ask(reaction.when, false);
    for (model::State& layer : model_.layers) furnish(layer);
    if (!playing_.empty() && random_.chance(40)) add_synced_layer();
  }

 private:
  static constexpr std::array fades{"0", "0.05", "0.1", "0.3", "2 frames", "25%", "100%"};
  static constexpr std::array amounts{"0", "0.25", "0.5", "1", "1.5", "2 frames", "50ms"};
  static constexpr std::array events{"e0", "e1", "'e 2'"};

  void add_clip() {
    constexpr std::array lengths{0.0625, 0.125, 0.25, 0.1, 0.5};
    const double length = random_.pick(lengths);
    model::Clip& clip = model_.clips.emplace_back(
        model::Clip{.name = "c" + std::to_string(model_.clips.size()), .length = syntax::spell(length)});
    clip.loop = random_.chance(60);
    for (const double at : {0.0, 0.25, 0.5, 1.0}) {
      if (!random_.chance(40)) continue;
      model::ClipEvent& event = clip.events.emplace_back(model::ClipEvent{
          .name = random_.pick(std::array{"e0", "e1", "e 2"}), .at = syntax::spell(at * length)});
      if (at < 1 && random_.chance(40)) event.until = syntax::spell((at + 0.5) * length);
    }
  }

  /// It follows the last layer.
  void add_synced_layer() {
    model::State layer{.name = "Synced", .sync = model_.layers.back().name};
    for (const std::string& state : playing_) {
      if (random_.chance(70)) layer.plays.push_back({state, motion(1)});
    }
    model_.layers.push_back(std::move(layer));
  }

  /// It may be NaN.
  std::string value() {
    if (numbers_.empty() || random_.chance(25)) return random_.pick(std::array{"0", "0.5", "1", "2", "-1"});
    return "clamp(" + random_.pick(numbers_) + ", -2, 2)";
  }

  model::Motion motion(int depth) {
    if (random_.chance(5)) return {.clip = "none"};
    if (depth == 0 || random_.chance(50)) return {.clip = random_.pick(model_.clips).name};
    model::Motion blend{.blend = static_cast<model::Blend>(random_.below(5))};
    const bool is_direct = blend.blend == model::Blend::direct;
    const std::size_t dimensions = is_direct ? 0 : blend.blend == model::Blend::linear ? 1 : 2;
    blend.nearest = random_.chance(20);
    blend.normalize = is_direct && random_.chance(50);
    while (blend.by.size() < dimensions) blend.by.emplace_back(value());
    // Lopsided, so that rounding seldom has a tie to break.
    static constexpr const char* places[][2] = {{"0", "0"},         {"1.13", "0.07"},  {"-0.21", "0.93"},
                                                {"-1.37", "-0.29"}, {"0.43", "-1.71"}, {"1.79", "1.53"}};
    const std::size_t first = random_.below(std::size(places));
    for (std::size_t count = random_.between(1, std::size(places)); count-- > 0;) {
      model::BlendPoint& point = blend.points.emplace_back(model::BlendPoint{.play = motion(depth - 1)});
      for (std::size_t axis = 0; axis < dimensions; ++axis)
        point.at.emplace_back(places[(first + count) % std::size(places)][axis]);
      if (is_direct) point.weight = "round(" + value() + ") * 0.5";
      if (random_.chance(25)) point.speed = random_.pick(std::array{"-1", "2", "0.5"});
      if (random_.chance(15)) point.cycle_offset = random_.pick(std::array{"0.25", "-0.375", "1.5"});
      point.mirror = random_.chance(15);
    }
    return blend;
  }

  void play_beneath(model::State& state, bool may_play) {
    states_.push_back(syntax::quote_name(state.name.text));
    const std::size_t region = state.parallel ? random_.below(state.states.size()) : 0;
    for (std::size_t index = 0; index < state.states.size(); ++index)
      play_beneath(state.states[index], may_play && (!state.parallel || index == region));
    if (!state.states.empty() || !may_play || !random_.chance(80)) return;
    state.play = motion(2);
    playing_.push_back(state.name.text);
    if (random_.chance(20)) state.mirror = random_.pick(mirrors_);
    if (random_.chance(40)) state.speed = value();
    if (random_.chance(10)) state.progress = value();
    if (random_.chance(15)) state.cycle_offset = value();
  }

  std::string term(bool has_layer) {
    const std::string named = !has_layer || random_.chance(25) ? random_.pick(states_) : "";
    const std::string last = named.empty() ? ")" : ", " + named + ')';
    switch (random_.below(7)) {
      case 0: return "finished(" + named + ')';
      case 1: return "played(" + (random_.pick(amounts) + last);
      case 2: return "crosses(" + (random_.pick(amounts) + last);
      case 3: return "fading(" + named + ')';
      case 4: return "fading_from(" + random_.pick(states_) + last;
      default: return std::string{"event("} + random_.pick(events) + ')';
    }
  }

  void ask(model::Text& when, bool has_layer) {
    if (!random_.chance(40)) return;
    std::string asked = term(has_layer);
    if (features_.windows && random_.chance(15))
      asked = (random_.chance(50) ? "within(" : "held(") + asked + ", 0.03)";
    if (random_.chance(20)) asked.insert(0, "!");
    when = when.empty() || random_.chance(40)
               ? asked
               : '(' + when.text + (random_.chance(50) ? ") && " : ") || ") + asked;
  }

  void furnish(model::State& state) {
    for (model::Transition& transition : state.transitions) {
      ask(transition.when, true);
      const bool pops = transition.move == model::Move::pop;
      if (!pops && transition.target.empty() && transition.targets.empty() && transition.otherwise.empty())
        continue;
      if (random_.chance(40)) transition.fade = random_.pick(fades);
      if (!pops && random_.chance(25)) transition.offset = random_.pick(amounts);
    }
    for (model::State& child : state.states) furnish(child);
  }

  Model& model_;
  const Features& features_;
  Random random_;
  std::vector<std::string> numbers_;
  std::vector<std::string> mirrors_{"true"};
  std::vector<std::string> states_;
  /// Of the latest layer.
  std::vector<std::string> playing_;
};

}  // namespace

void add_playback(Model& model, const Features& features, Random random) {
  if (!model.layers.empty()) PlaybackMaker{model, features, random}.make();
}

}  // namespace flinch::test
