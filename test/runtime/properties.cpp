#include <algorithm>
#include <cstdlib>
#include <map>
#include <memory>

#include <cmath>
#include "flinch/checkpoint.hpp"
#include "flinch/explain.hpp"
#include "flinch/reload.hpp"
#include "flinch/saved_game.hpp"
#include "flinch/snapshot.hpp"
#include "offline/syntax/syntax.hpp"
#include "subject.hpp"
#include "support/catch.hpp"
#include "support/reference.hpp"

namespace flinch::test {
namespace {

/// FLINCH_SEEDS=N makes each test try N times as many models.
std::uint64_t seeds(std::uint64_t usual) {
  const char* factor = std::getenv("FLINCH_SEEDS");
  return usual * (factor != nullptr ? std::strtoull(factor, nullptr, 10) : 1);
}

/// Cheaper than a `REQUIRE`, which matters in these loops.
template <class T>
void same(const T& actual, const T& expected) {
  if (actual != expected) REQUIRE(actual == expected);
}

std::string spell(const Value& value) {
  const auto* real = boost::variant2::get_if<float>(&value);
  return real != nullptr && *real - *real == 0 ? syntax::spell(*real) : to_string(value);
}

void check_outputs(const Subject& subject, const Reference& reference, bool observed) {
  Lines expected = reference.trace;
  if (!observed) std::erase_if(expected, [](const std::string& line) { return !line.starts_with("call"); });
  same(subject.game.trace, expected);
  for (std::size_t decision = 0; decision < reference.may_ask.size(); ++decision) {
    if (subject.game.asked[decision] > reference.may_ask[decision])
      FAIL("decision " << decision << " was asked too often");
  }
}

void check_samples(const AnyController& controller, State layer,
                   const std::vector<Reference::Sample>& expected) {
  std::vector<Sample> room(controller.definition().most_samples());
  const std::span samples = controller.samples(layer, room).samples;
  same(samples.size(), expected.size());
  for (std::size_t index = 0; index < samples.size(); ++index) {
    const Sample& sample = samples[index];
    same(std::string{sample.clip->name}, expected[index].clip);
    same(sample.mirrored, expected[index].mirrored);
    if (std::abs(double{sample.time} - expected[index].time) > 1e-4 ||
        std::abs(double{sample.weight} - expected[index].weight) > 1e-4)
      FAIL(sample.clip->name << " is at " << sample.time << " with " << sample.weight << ", not "
                             << expected[index].time << " with " << expected[index].weight);
  }
}

void check_state(const AnyController& controller, Reference& reference) {
  const AnyDefinition& definition = controller.definition();
  same(controller.time().units(), reference.clock);
  for (const Parameter& handle : definition.parameters()) {
    const Reference::Parameter& expected = reference.parameters[index_hint(handle)];
    const bool is_trigger = expected.model->type == ParameterType::trigger;
    same(spell(*controller.look_up(handle)),
         spell(is_trigger ? Value{expected.fired || expected.seen} : expected.value));
  }
  for (const Reaction& handle : definition.reactions()) {
    same<bool>(controller.is_reacting(handle), reference.reacting[index_hint(handle)]);
  }
  for (const State& handle : definition.states()) {
    const Reference::State& expected = reference.states[index_hint(handle)];
    same(controller.is_active(handle), expected.active);
    if (expected.active) same(controller.time_in(handle).units(), reference.clock - expected.entered);
    if (expected.parent != nullptr) continue;
    same(controller.stack_depth(handle), expected.stack.size());
    check_samples(controller, handle, reference.samples(expected));
  }
}

void check_configuration(const AnyController& controller) {
  const AnyDefinition& definition = controller.definition();
  std::vector<State> level = definition.layers();
  const auto check = [&](const auto& self, const std::vector<State>& siblings,
                         const std::vector<model::State>& models, std::size_t expected) -> void {
    std::size_t active = 0;
    for (std::size_t index = 0; index < siblings.size(); ++index) {
      const model::State& state = models[index];
      const bool on = controller.is_active(siblings[index]);
      active += on ? 1 : 0;
      const std::size_t needed = state.parallel || state.states.empty() ? state.states.size() : 1;
      self(self, definition.children(siblings[index]), state.states, on ? needed : 0);
    }
    same(active, expected);
  };
  check(check, level, definition.model().layers, controller.running() ? level.size() : 0);
}

/// Each state's lines alternate, beginning with an enter.
void pair_up(const Lines& trace, std::map<std::string, bool>& entered) {
  for (const std::string& line : trace) {
    const bool enters = line.starts_with("enter ");
    if (enters || line.starts_with("exit "))
      same(std::exchange(entered[line.substr(enters ? 6 : 5)], enters), !enters);
  }
}

void check_explanations(const RecordedTick& tick, const AnyDefinition& definition, const Reference& reference,
                        std::map<Verdict, int>& tally) {
  const auto check_terms = [](const Explanation& explanation) {
    same(explanation.sentence.empty(), false);
    if (explanation.verdict != Verdict::condition_false) return;
    same(std::any_of(explanation.terms.begin(), explanation.terms.end(),
                     [](const Term& term) { return term.decisive || !term.truth; }),
         true);
  };
  for (const Reaction& reaction : definition.reactions()) {
    const Explanation explanation = *tick.explain(reaction);
    same<bool>(explanation.verdict == Verdict::fired, reference.reacting[index_hint(reaction)]);
    check_terms(explanation);
  }
  std::size_t fired = 0;
  for (const State& state : definition.states()) {
    same(tick.is_active(state), reference.states[index_hint(state)].active);
    for (const Reference::Transition& transition : reference.states[index_hint(state)].transitions) {
      const Explanation explanation =
          *tick.explain(TransitionId{state, transition.declared, transition.is_else, transition.option});
      const bool untried =
          explanation.verdict == Verdict::source_inactive || explanation.verdict == Verdict::no_message;
      if (transition.verdicts.empty() ? !untried : !transition.verdicts.contains(explanation.verdict))
        FAIL(to_string(explanation));
      check_terms(explanation);
      fired += explanation.verdict == Verdict::fired ? 1 : 0;
      ++tally[explanation.verdict];
    }
  }
  same(tick.transitions().size(), fired);
}

/// Changes names, parents, kinds and capacities, and leaves only what still compiles.
Model reshaped(Model model, Random& random) {
  const auto strip = [&](const auto& self, model::State& state) -> void {
    state.transitions.clear();
    state.initial = {};
    state.locked = state.speed = state.progress = state.cycle_offset = state.mirror = state.sync = {};
    state.plays.clear();
    state.play = {};
    state.parallel = random.chance(20) != state.parallel;
    if (!state.states.empty() && random.chance(30)) state.states.pop_back();
    for (model::State& child : state.states) self(self, child);
    if (state.states.size() < 2 || random.chance(60)) return;
    model::State moved = std::move(state.states.back());
    state.states.pop_back();
    state.states.front().states.push_back(std::move(moved));
  };
  for (model::State& layer : model.layers) {
    strip(strip, layer);
    layer.stack = static_cast<std::uint32_t>(random.below(4));
  }
  model.reactions.clear();
  return model;
}

}  // namespace

TEST_CASE("the engine does what the reference does, observed or not") {
  std::size_t lines = 0;
  for (std::uint64_t seed = 0; seed < seeds(120); ++seed) {
    CAPTURE(seed);
    Features features = random_features(seed);
    // Plain models whose flags reach into each byte of a word, and past it.
    if (seed % 16 == 9) features.parameters = 20 + seed % 47;
    const Model model = random_model(seed, features);
    const auto definition = bind_random(model);
    Reference reference{model};
    Subject observed{definition, true};
    Subject plain{definition, false};
    std::map<std::string, bool> entered;
    const auto step = [&](const auto& act) {
      for (Subject* subject : {&observed, &plain}) {
        subject->begin_step();
        act(*subject);
        check_outputs(*subject, reference, subject == &observed);
      }
      pair_up(observed.game.trace, entered);
      lines += reference.trace.size();
    };

    // What the next tick has to report from before it.
    Status owed = Status::ok;
    const auto first_fault = [&] { return owed != Status::ok ? owed : reference.fault; };

    for (const std::uint64_t life : {seed, ~seed}) {
      for (const Input& input : random_inputs(model, life, life == seed ? 40 : 8)) {
        reference.apply(input);
        const bool is_tick = input.kind == Input::Kind::tick;
        const Status expected = is_tick ? first_fault() : reference.fault;
        owed = is_tick ? Status::ok : first_fault();
        step([&](Subject& subject) { same(subject.apply(input), expected); });
        if (!is_tick) continue;
        check_state(plain.controller, reference);
        same(snapshot_of(observed.controller), snapshot_of(plain.controller));
      }
      check_configuration(plain.controller);
      reference.stop();
      step([](Subject& subject) { subject.controller.stop(subject.game); });
      for (const auto& state : entered) same(state.second, false);
      reference.start();
      owed = first_fault();
      step([](Subject& subject) { subject.controller.start(subject.game); });
    }
  }
  CHECK(lines > 10'000);
}

TEST_CASE("a restored, loaded or reloaded controller goes on as the original does") {
  for (std::uint64_t seed = 1000; seed < 1000 + seeds(48); ++seed) {
    CAPTURE(seed);
    const Model model = random_model(seed);
    const auto definition = bind_random(model);
    const auto twin = *definition.revise(model);
    Subject original{definition, true};
    auto copy = std::make_unique<Subject>(definition, true);
    Random random{seed};
    for (const Input& input : random_inputs(model, seed, 40)) {
      const bool replaces = input.kind == Input::Kind::tick && random.chance(40);
      if (replaces) {
        const std::size_t way = random.below(5);
        CAPTURE(way);
        if (way == 0) copy = std::make_unique<Subject>(twin, true);
        // What is restored over is a state of its own.
        if (way == 1 || way == 2) copy->apply(input);
        Checkpoint checkpoint;
        if (way == 4) {
          copy = std::make_unique<Subject>(definition, true);
          copy->apply(input);
          same(messages(take_checkpoint(original.controller, checkpoint)), {});
        }
        copy->game.answers = original.game.answers;
        same(messages(way == 4   ? restore_checkpoint(copy->controller, checkpoint)
                      : way == 3 ? reload(copy->controller, twin)
                      : way == 2 ? load_game(copy->controller, saved_game_of(original.controller))
                                 : restore_snapshot(copy->controller, snapshot_of(original.controller))),
             {});
        same(checksum(copy->controller), checksum(original.controller));
        same(snapshot_of(copy->controller), snapshot_of(original.controller));
      }
      // An earlier call's fault, which waits for this tick, stays with its own controller.
      const Status expected = original.apply(input);
      if (const Status status = copy->apply(input); !replaces) same(status, expected);
      same(copy->game.trace, original.game.trace);
    }
    REQUIRE(snapshot_of(copy->controller) == snapshot_of(original.controller));
  }
}

TEST_CASE("a reload into any other shape gives a valid controller, and the same as a saved game") {
  for (std::uint64_t seed = 2000; seed < 2000 + seeds(64); ++seed) {
    CAPTURE(seed);
    Random random{seed};
    const Model model = random_model(seed);
    const auto other = bind_random(random.chance(70) ? reshaped(model, random) : random_model(seed + 8));
    Subject subject{bind_random(model), false};
    for (const Input& input : random_inputs(model, seed, 20)) subject.apply(input);

    Subject loaded{other, false};
    Lines lost = messages(load_game(loaded.controller, saved_game_of(subject.controller), SavedBy::anyone));
    std::erase_if(lost, [](const std::string& line) { return line.ends_with("a saved game cannot run it"); });
    REQUIRE(messages(reload(subject.controller, other)) == lost);
    same(leaves(subject.controller), leaves(loaded.controller));
    for (const Parameter& parameter : other.parameters())
      same(spell(*subject.controller.look_up(parameter)), spell(*loaded.controller.look_up(parameter)));
    same(messages(restore_snapshot(loaded.controller, snapshot_of(subject.controller))), {});
    check_configuration(subject.controller);
    subject.game.answers = loaded.game.answers;
    subject.begin_step();
    for (const State& layer : other.layers()) {
      for (std::size_t depth = subject.controller.stack_depth(layer); depth > 0; --depth) {
        subject.controller.pop(subject.game, layer);
        check_configuration(subject.controller);
      }
    }
  }
}

TEST_CASE("damaged bytes are refused, and forged ones leave a valid controller") {
  std::size_t forgeries_refused = 0;
  for (std::uint64_t seed = 3003; seed < 3003 + 8 * seeds(3); seed += 8) {
    CAPTURE(seed);
    const Model model = random_model(seed);
    Subject subject{bind_random(model), false};
    for (const Input& input : random_inputs(model, seed, 25)) subject.apply(input);
    const Bytes before = snapshot_of(subject.controller);
    Random random{seed};

    for (const bool game : {false, true}) {
      const Bytes whole = game ? saved_game_of(subject.controller) : before;
      const auto accepts = [&](const Bytes& bytes) {
        const bool accepted{game ? load_game(subject.controller, bytes)
                                 : restore_snapshot(subject.controller, bytes)};
        if (!accepted) same(snapshot_of(subject.controller), before);
        return accepted;
      };
      for (std::size_t at = 0; at < whole.size(); ++at) {
        const Bytes cut{whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(at)};
        same(accepts(cut), false);
        if (at >= 4) same(accepts(resealed(cut)), false);
        Bytes damaged = whole;
        damaged[at] ^= static_cast<std::byte>(1U << random.below(8));
        same(accepts(damaged), false);
        if (!accepts(resealed(damaged))) {
          ++forgeries_refused;
          continue;
        }
        subject.apply({.dt = 0.1});
        check_configuration(subject.controller);
        same(messages(restore_snapshot(subject.controller, before)), {});
      }
    }
  }
  CHECK(forgeries_refused > 100);
}

TEST_CASE("explanations agree with what happened, and recording changes nothing") {
  std::map<Verdict, int> tally;
  for (std::uint64_t seed = 4000; seed < 4000 + seeds(96); ++seed) {
    CAPTURE(seed);
    const Model model = random_model(seed);
    const auto definition = bind_random(model);
    Reference reference{model};
    Subject subject{definition, true};
    Recorder recorder{3};
    recorder.attach(subject.controller);
    for (const Input& input : random_inputs(model, seed, seed % 8 == 7 ? 4 : 30)) {
      reference.apply(input);
      subject.apply(input);
      if (input.kind == Input::Kind::tick)
        check_explanations(recorder.latest(), definition, reference, tally);
      check_outputs(subject, reference, true);
    }
  }
  // All but `changing`, which takes a coroutine.
  CAPTURE(tally);
  CHECK(tally.size() == 12);
}

}  // namespace flinch::test
