#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <valarray>
#include <vector>

#include "counting_model.hpp"
#include "flinch/compile.hpp"
#include "flinch/controller.hpp"
#include "flinch/crowd.hpp"
#include "flinch/inputs.hpp"
#include "flinch/io.hpp"
#include "harness.hpp"
#include "locomotion/hand_player.hpp"
#include "must.hpp"

// A character that plays clips, with its samples listed in every tick, as `locomotion/CONTENDER/AGENTS`.
namespace bench::locomotion {
namespace {

/// These spread the agents over their states, and are not timed.
constexpr std::size_t first_ticks = 60;
constexpr float seconds_a_tick = 1.F / ticks_per_second;

struct TickInput {
  std::vector<float> speed;
  std::valarray<bool> grounded;
  std::valarray<bool> wave;
};

/// An agent picks a new pace about once a second, leaves the ground every four, and waves every five.
std::vector<TickInput> make_inputs(std::size_t agents) {
  std::vector<TickInput> ticks(
      first_ticks + std::max<std::size_t>(least_agent_ticks / agents, 20),
      {std::vector<float>(agents), std::valarray<bool>(agents), std::valarray<bool>(agents)});
  for (std::size_t agent = 0; agent < agents; ++agent) {
    std::mt19937 random{static_cast<std::uint32_t>(agent)};
    const auto pace = [&] { return std::max(std::uniform_real_distribution{-1.F, 7.F}(random), 0.F); };
    float wanted = pace();
    float speed = wanted;
    bool grounded = true;
    for (TickInput& tick : ticks) {
      if (random() % 60 == 0) wanted = pace();
      if (random() % (grounded ? 240 : 30) == 0) grounded = !grounded;
      speed += std::clamp(wanted - speed, -0.2F, 0.2F);
      tick.speed[agent] = speed;
      tick.grounded[agent] = grounded;
      tick.wave[agent] = random() % 300 == 0;
    }
  }
  return ticks;
}

struct Walker {
  flinch::Definition<> definition = must(flinch::compile(must(flinch::io::load(FLINCH_WALKER_FILE))));
  flinch::State body = must(definition.state("Body"));
  flinch::State arms = must(definition.state("Arms"));
};

class HandPlayers {
 public:
  HandPlayers(const Walker& /*walker*/, std::size_t agents) : players_(agents) {}

  void tick(const TickInput& in, Frame& frame) {
    for (std::uint32_t agent = 0; agent < players_.size(); ++agent)
      players_[agent].tick(agent, in.speed[agent], in.grounded[agent], in.wave[agent], seconds_a_tick, frame);
  }

 private:
  std::vector<HandPlayer> players_;
};

class WalkerControllers {
 public:
  WalkerControllers(const Walker& walker, std::size_t agents)
      : walker_(walker),
        inputs_(
            must(flinch::Inputs<flinch::Float>::find(walker.definition, {"grounded", "wave"}, {"speed"}))),
        room_(walker.definition.most_samples()) {
    controllers_.reserve(agents);
    while (controllers_.size() < agents) must(controllers_.emplace_back(walker.definition).start());
  }

  void tick(const TickInput& in, Frame& frame) {
    for (std::uint32_t agent = 0; agent < controllers_.size(); ++agent) {
      flinch::ReactionController<>& controller = controllers_[agent];
      inputs_.set(controller, (in.grounded[agent] ? 1U : 0U) | (in.wave[agent] ? 2U : 0U), in.speed[agent]);
      controller.tick(fixed_step);
      for ([[maybe_unused]] const flinch::ClipEvent& step : controller.events()) ++frame.steps;
      for (const flinch::Sample& sample : controller.samples(walker_.body, room_))
        frame.body.add(agent, sample.clip->index, sample.time, sample.weight);
      for (const flinch::Sample& sample : controller.samples(walker_.arms, room_))
        frame.arms.add(agent, sample.clip->index, sample.time, sample.weight);
    }
  }

 private:
  const Walker& walker_;
  flinch::Inputs<flinch::Float> inputs_;
  std::vector<flinch::Sample> room_;
  std::vector<flinch::ReactionController<>> controllers_;
};

class WalkerCrowd {
 public:
  WalkerCrowd(const Walker& walker, std::size_t agents)
      : walker_(walker), crowd_(must(flinch::Crowd<>::create(walker.definition))) {
    while (crowd_.size() < agents) crowd_.add();
    must(crowd_.start());
  }

  void tick(const TickInput& in, Frame& frame) {
    crowd_.set(speed_, in.speed);
    crowd_.set(grounded_, std::span{&in.grounded[0], in.grounded.size()});
    crowd_.set(wave_, std::span{&in.wave[0], in.wave.size()});
    crowd_.tick(fixed_step);
    frame.steps += crowd_.raised("step").count();
    list(walker_.body, frame.body);
    list(walker_.arms, frame.arms);
  }

 private:
  void list(const flinch::StateId& layer, Rows& rows) const {
    rows.count = crowd_.samples(
        layer, {.agents = rows.agents, .clips = rows.clips, .times = rows.times, .weights = rows.weights});
  }

  const Walker& walker_;
  flinch::Crowd<> crowd_;
  flinch::Float speed_ = must(walker_.definition.parameter<flinch::Float>("speed"));
  flinch::Bool grounded_ = must(walker_.definition.parameter<flinch::Bool>("grounded"));
  flinch::Bool wave_ = must(walker_.definition.parameter<flinch::Bool>("wave"));
};

void run(auto& contender, std::span<const TickInput> ticks, Frame& frame, const auto& read) {
  for (const TickInput& in : ticks) {
    frame.body.count = frame.arms.count = frame.steps = 0;
    contender.tick(in, frame);
    read();
  }
}

/// The steps, and then each clip's sum of weights and of weighted times.
template <class Contender>
std::vector<double> totals_of(const Walker& walker, std::span<const TickInput> ticks, Frame& frame) {
  std::vector<double> totals(1 + 2 * walker.definition.clips().size());
  Contender contender{walker, ticks.front().speed.size()};
  run(contender, ticks, frame, [&] {
    totals[0] += static_cast<double>(frame.steps);
    for (const Rows* rows : {&frame.body, &frame.arms}) {
      for (std::size_t row = 0; row < rows->count; ++row) {
        totals[1 + 2 * rows->clips[row]] += static_cast<double>(rows->weights[row]);
        totals[2 + 2 * rows->clips[row]] += static_cast<double>(rows->weights[row] * rows->times[row]);
      }
    }
  });
  return totals;
}

template <class Contender>
void measure(benchmark::State& state) {
  const auto agents = static_cast<std::size_t>(state.range(0));
  const Walker walker;
  const std::vector<TickInput> inputs = make_inputs(agents);
  const std::span<const TickInput> ticks{inputs};
  const std::size_t room = agents * walker.definition.most_samples();
  Frame frame{Rows{room}, Rows{room}};
  // The hand-written player's floats may round a step or the end of a loop into the next tick.
  if (!std::ranges::equal(totals_of<Contender>(walker, ticks, frame),
                          totals_of<HandPlayers>(walker, ticks, frame),
                          [](double got, double wanted) { return std::abs(got - wanted) < wanted * 1e-3; }))
    return fail(state, "its samples or steps differ from the hand-written player's");

  std::optional<Contender> contender;
  while (state.KeepRunning()) {
    state.PauseTiming();
    run(contender.emplace(walker, agents), ticks.first(first_ticks), frame, [] {});
    state.ResumeTiming();
    run(*contender, ticks.subspan(first_ticks), frame, [&] { benchmark::DoNotOptimize(frame); });
  }
  report(state, agents * (ticks.size() - first_ticks));
}

template <class Contender>
bool enter_walker(const std::string& name) {
  benchmark::RegisterBenchmark(("locomotion/" + name).c_str(), measure<Contender>)
      ->Arg(1024)
      ->Arg(102'400)
      ->Unit(benchmark::kMillisecond);
  return true;
}

const bool entered = enter_walker<HandPlayers>("hand") && enter_walker<WalkerControllers>("controller") &&
                     enter_walker<WalkerCrowd>("crowd");

}  // namespace
}  // namespace bench::locomotion
