#include <sstream>

#include "import/unity/reader.hpp"
#include "import/unity/recognise.hpp"
#include "support/random_model.hpp"
#include "unity/oracle.hpp"
#include "unity/play.hpp"
#include "unity/sketch.hpp"

namespace flinch::test {
namespace {

const std::string corpus = "../shared/unity/";

bool has_corpus() {
  if (io::read_file(corpus + "index.tsv")) return true;
  WARN("skipped: the public controllers are not in " << corpus);
  return false;
}

/// The model's states that stand for the graph's nodes, in the same order.
void list_nodes(const AnyDefinition& definition, State state, const model::State& written,
                std::vector<State>& nodes) {
  if (!written.instant) nodes.push_back(state);
  const std::vector<State> children = definition.children(state);
  for (std::size_t i = 0; i < children.size(); ++i)
    list_nodes(definition, children[i], written.states[i], nodes);
}

void write_randomly(Play& run, Oracle& oracle, const std::vector<model::Parameter>& originals,
                    Random& random) {
  constexpr float numbers[] = {-6, -1, -0.05F, 0, 0, 0.5F, 1, 1, 2, 3, 4.5F, 7, 200};
  for (const Parameter parameter : run.definition.parameters()) {
    if (index_hint(parameter) >= originals.size() || !random.chance(15)) continue;
    const model::Parameter& original = originals[index_hint(parameter)];
    const float number = random.pick(numbers);
    double& value = oracle.values[original.name.text];
    switch (original.type) {
      case ParameterType::trigger: value = 1, run.agent.fire(parameter); break;
      case ParameterType::boolean:
        value = number > 0.5F ? 1 : 0, run.agent.set(parameter, number > 0.5F);
        break;
      case ParameterType::integer:
        value = static_cast<int>(number), run.agent.set(parameter, static_cast<int>(number));
        break;
      default: value = static_cast<double>(number), run.agent.set(parameter, number); break;
    }
  }
}

struct Tally {
  std::size_t changes = 0;
  /// By a state's transition.
  std::size_t interruptions = 0;
};

void compare_with_oracle(const std::string& text, std::uint64_t seed, int ticks, Tally& tally) {
  unity::Report report("oracle");
  unity::Project project({}, "", report);
  unity::Asset asset("oracle", text, "");
  unity::Object* object = unity::find_controller(asset, report);
  REQUIRE(object != nullptr);
  unity::SuppliedLengths lengths({}, report);
  unity::ClipTable clips(project, lengths, report);
  const auto controller =
      unity::read_controller({asset, *object, project, report}, clips, lengths, project, report);
  Oracle oracle(controller);

  Play run(unity::import_text(text, "controller"));
  const std::vector<State> layers = run.definition.layers();
  std::vector<std::vector<State>> nodes(layers.size());
  for (std::size_t i = 0; i < layers.size(); ++i)
    list_nodes(run.definition, layers[i], run.model.layers[i], nodes[i]);
  REQUIRE(run.agent.start() == Status::ok);

  Random random(seed);
  std::vector<std::size_t> before(layers.size());
  for (int tick = 1; tick <= ticks; ++tick) {
    write_randomly(run, oracle, controller.parameters, random);
    oracle.tick(0.125);
    if (run.agent.tick(0.125) != Status::ok) FAIL("a fault at tick " << tick);
    for (std::size_t i = 0; i < layers.size(); ++i) {
      if (run.agent.is_fading(layers[i]) != oracle.is_fading(i))
        FAIL("the fade of layer " << i << " differs at tick " << tick);
      if (controller.layers[i].source != i) continue;
      const State expected = nodes[i][oracle.state(i)];
      if (!run.agent.is_active(expected)) {
        FAIL("at tick " << tick << ", " << run.state(i) << " is active, not "
                        << run.definition.path(expected));
      }
      if (std::exchange(before[i], oracle.state(i)) != oracle.state(i) && tick > 1) ++tally.changes;
    }
  }
  tally.interruptions += oracle.interruptions;
}

std::string random_controller(Random& random) {
  using Id = Sketch::Id;
  Sketch sketch;
  sketch.parameter("x", Sketch::boolean);
  sketch.parameter("n", Sketch::integer, "1");
  sketch.parameter("go", Sketch::trigger);
  sketch.parameter("hop", Sketch::trigger, "1");
  const Sketch::Conditions choices[] = {{},
                                        {{"x"}},
                                        {{"x", Sketch::off}},
                                        {{"go"}},
                                        {{"hop"}, {"x"}},
                                        {{"n", Sketch::greater, "0.5"}},
                                        {{"n", Sketch::equal, "0"}}};
  const auto fades = static_cast<unsigned>(random.between(0, 100));
  const Id motions[] = {0, sketch.clip("Once", "1"), sketch.clip("Loop", "1", true)};
  if (random.chance(50)) sketch.evaluate_on_start();
  const auto flags = [&](bool is_timed) {
    Sketch::Fields fields =
        is_timed && random.chance(25) ? Sketch::exit_time(random.chance(50) ? "0.5" : "0") : Sketch::Fields{};
    if (random.chance(8)) fields[random.chance(50) ? "m_Mute" : "m_Solo"] = "1";
    if (!is_timed || !random.chance(fades)) return fields;
    fields["m_TransitionDuration"] = random.chance(50) ? "0.5" : "0.375";
    fields["m_HasFixedDuration"] = random.chance(50) ? "1" : "0";
    fields["m_TransitionOffset"] = random.chance(20) ? "0.25" : "0";
    fields["m_InterruptionSource"] = random.chance(30) ? "0" : std::to_string(random.below(5));
    fields["m_OrderedInterruption"] = random.chance(60) ? "1" : "0";
    return fields;
  };
  for (const char* layer : {"Upper", "Lower"}) {
    std::vector<Id> machines{sketch.layer(layer)};
    std::vector<Id> states;
    for (std::size_t i = random.below(4); i > 0; --i)
      machines.push_back(sketch.machine(random.pick(machines), "M" + std::to_string(i % 2)));
    for (const Id machine : machines) {
      for (std::size_t i = random.between(1, 3); i > 0; --i)
        states.push_back(sketch.state(machine, "S" + std::to_string(i),
                                      {{"m_Motion", Sketch::refer(random.pick(motions))}}));
    }
    const auto anywhere = [&] {
      return random.chance(35) ? Sketch::exit : random.pick(random.chance(30) ? machines : states);
    };
    const auto add_links = [&](Id source, bool is_timed) {
      for (std::size_t i = random.below(4); i > 0; --i) {
        const Id target = anywhere();
        const Sketch::Conditions& conditions = random.pick(choices);
        sketch.link(source, target, conditions, flags(is_timed));
      }
    };
    for (const Id state : states) add_links(state, true);
    for (std::size_t m = 0; m < machines.size(); ++m) {
      if (m > 0) add_links(machines[m], false);
      if (random.chance(25))
        sketch.fields(machines[m])["m_DefaultState"] = Sketch::refer(random.pick(states));
      // An Entry leads only to later machines, so that it cannot loop.
      for (std::size_t i = random.below(3); i > 0; --i) {
        const bool to_machine = m + 1 < machines.size() && random.chance(30);
        const Id target =
            to_machine ? machines[random.between(m + 1, machines.size() - 1)] : random.pick(states);
        const Sketch::Conditions& conditions = random.pick(choices);
        sketch.entry(machines[m], target, conditions, flags(false));
      }
    }
    for (std::size_t i = random.below(random.chance(20) ? 8 : 3); i > 0; --i) {
      const bool to_self = random.chance(50);
      Sketch::Fields fields = flags(true);
      fields["m_CanTransitionToSelf"] = to_self ? "1" : "0";
      const Id target = random.pick(to_self && random.chance(30) ? machines : states);
      sketch.any(machines[0], target, random.pick(choices), fields);
    }
  }
  return sketch.text();
}

TEST_CASE("Random controllers behave as a direct walk of their graphs does") {
  Tally tally;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    INFO("seed " << seed);
    Random random(seed);
    compare_with_oracle(random_controller(random), seed, 100, tally);
  }
  CHECK(tally.changes > 1000);
  CHECK(tally.interruptions > 300);
}

TEST_CASE("The public controllers agree with their index, and with a direct walk under random input") {
  if (!has_corpus()) return;
  std::istringstream index(must(io::read_text(corpus + "index.tsv")));
  std::string row;
  std::size_t files = 0;
  Tally tally;
  for (std::getline(index, row); std::getline(index, row); ++files) {
    const std::string path = corpus + "controllers/" + row.substr(0, row.find('\t'));
    INFO(path);
    const unity::Summary summary = must(unity::import_file(path)).summary;
    std::string counts;
    for (const std::size_t count :
         {summary.layers, summary.parameters, summary.states, summary.sub_machines, summary.state_transitions,
          summary.any_transitions, summary.entry_transitions}) {
      counts += '\t' + std::to_string(count);
    }
    CHECK(row.substr(row.size() - counts.size()) == counts);
    CHECK(compile(must(unity::import_file(path)).model));
    std::string text = must(io::read_text(path));
    for (const char* key : {"m_Motion:", "m_SpeedParameterActive:"})
      text = replace_all(text, key, "ignored:");
    compare_with_oracle(replace_all(text, "m_Speed: -", "m_Speed: "), files, 400, tally);
  }
  CHECK(files >= 33);
  CHECK(tally.changes > 1000);
}

Play character(const char* path) { return Play(unity::import_file(corpus + "projects/" + path)); }

TEST_CASE("The Celeste-like character runs, jumps, falls and lands") {
  if (!has_corpus()) return;
  Play run = character("mixandjam__Celeste-Movement/Assets/Animations/Visual.controller");
  CHECK(run.warnings.empty());
  CHECK(run.set("onGround", true).set("canMove", true).tick(60) == "Idle");
  CHECK(run.set("HorizontalAxis", 1.F).tick() == "Walk");
  CHECK(run.fire("jump").set("onGround", false).set("VerticalVelocity", 8.F).tick(20) == "Jump");
  CHECK(run.set("VerticalVelocity", -1.F).tick(20) == "Fall");
  INFO("Fall goes to the layer's Exit, and so through Entry to Idle in the same tick");
  CHECK(run.set("onGround", true).set("VerticalVelocity", 0.F).tick() == "Idle");
  INFO("which it fades to, for a quarter of its 20 frames");
  CHECK(run.tick(4) == "Idle");
  CHECK(run.tick() == "Walk");
}

TEST_CASE("The actor runs, jumps, falls and lands") {
  if (!has_corpus()) return;
  Play run =
      character("akashenen__2d-platformer-controller/Assets/Animations/player/ActorAnimation.controller");
  CHECK(run.warnings.empty());
  CHECK(run.set("grounded", true).tick() == "idle");
  CHECK(run.set("hSpeed", -3.F).tick() == "walk");
  CHECK(run.fire("jump").set("vSpeed", 9.F).tick() == "jump");
  // 0.9 of 13 frames is 11.7.
  CHECK(run.set("grounded", false).tick(11) == "jump");
  CHECK(run.tick() == "jumping");
  CHECK(run.set("vSpeed", -6.F).tick(10) == "falling");
  CHECK(run.set("grounded", true).set("vSpeed", 0.F).tick() == "landing");
  // 0.95 of 13 frames is 12.35.
  CHECK(run.tick(12) == "landing");
  CHECK(run.tick() == "idle");
  CHECK(run.tick() == "walk");
}

TEST_CASE("The adventurer runs, jumps, falls and lands") {
  if (!has_corpus()) return;
  Play run = character(
      "ta-david-yu__2D-Platformer-Hunter/Samples/PlaygroundSamples/Animations/PixelAdventurer/"
      "AdventurerController.controller");
  CHECK(run.warnings.empty());
  CHECK(run.set("IsGrounded", true).set("SpeedX", 1.F).tick(5) == "OnGround");
  CHECK(run.shown().starts_with("Walk "));
  INFO("the transitions to StartDash are muted");
  CHECK(run.set("IsDashing", true).tick() == "OnGround");
  CHECK(run.set("IsGrounded", false).set("SpeedY", 5.F).tick() == "OnAir/Jump");
  CHECK(run.set("SpeedY", -1.F).tick() == "OnAir/Fall");
  CHECK(run.set("IsGrounded", true).tick() == "OnGround");
}

}  // namespace
}  // namespace flinch::test
