#include <hwy/targets.h>

#include <algorithm>
#include <bit>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <array>
#include <tuple>
#include "flinch/crowd.hpp"
#include "flinch/io.hpp"
#include "flinch/observer.hpp"
#include "flinch/registry.hpp"
#include "flinch/reload.hpp"
#include "flinch/snapshot.hpp"
#include "program/access.hpp"
#include "support/catch.hpp"
#include "support/random_model.hpp"

namespace flinch {
namespace {

using test::Input;

/// In another order than the models have, and with a value that they lack.
enum class Paint : std::int8_t { green = -1, red = 1, pink, dark_blue };

void describe(Values<Paint>& values) {
  values.add("green", Paint::green)
      .add("red", Paint::red)
      .add("pink", Paint::pink)
      .add("dark blue", Paint::dark_blue);
}

struct Actor {
  std::uint32_t answers = 0;
  /// A hash of every call so far, in order, and of what each could see.
  std::uint64_t calls = 0;
};

struct Scripted {
  static void describe(Members<Scripted>& members) { members.field("index", &Scripted::index); }
  bool operator()(const Actor& actor) const { return (actor.answers >> index & 1U) != 0; }

  int index = 0;
};

/// The first `called` functions are real, and the last of four makes requests. The others are bound to
/// nothing.
Registry registry_with(std::size_t called) {
  Registry registry;
  registry.decision(test::random_decision_type, Scripted{});
  for (std::size_t index = 0; index < std::size(test::random_functions); ++index) {
    registry.function(test::random_functions[index], nullptr);
    if (index >= called) continue;
    registry.function(test::random_functions[index], [index](Actor& actor, Step& step) {
      for (const std::size_t seen :
           {index, static_cast<std::size_t>(step.time().units()), std::size_t{index_hint(step.state())},
            std::size_t{index_hint(step.from())}, std::size_t{index_hint(step.to())},
            static_cast<std::size_t>(step.cause())}) {
        actor.calls = detail::hash_word(seen, actor.calls);
      }
      if (index == 3 && actor.calls % 16 == 0 && step.state()) step.change_to(step.current(step.state()));
      if (index == 3 && actor.calls % 256 == 1) step.stop();
    });
  }
  return registry;
}

/// A controller, and the states that it has entered and exited since its latest tick began.
struct Single final : Observer {
  explicit Single(const Definition<Actor>& definition) : controller(definition) {
    controller.add_observer(*this);
  }

  void on_event(const Event& event, Step& /*step*/) override {
    if (event.kind == Event::Kind::state_entered) entered.push_back(index_hint(event.state));
    if (event.kind == Event::Kind::state_exited) exited.push_back(index_hint(event.state));
  }

  ReactionController<Actor> controller;
  Actor actor;
  AgentId id;
  std::vector<std::size_t> entered;
  std::vector<std::size_t> exited;
};

struct Contender {
  const char* target;
  Crowd<Actor> crowd;
  std::vector<Actor> actors{};
};

/// Runs controllers beside a crowd for each Highway target, and throws nothing: `problem` is the first
/// difference.
class Trial {
 public:
  Trial(std::uint64_t seed, const test::Features& features, std::size_t agents)
      : model_(test::random_model(seed, features)),
        definition_(*compile<Actor>(model_, registry_with(seed % 3 == 0 ? seed % 5 : 0))),
        random_(seed),
        restlessness_(seed % 4 == 0 ? 10 : 100) {
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
      hwy::SetSupportedTargetsForTest(target);
      hwy::GetChosenTarget().DeInit();
      contenders_.push_back({hwy::TargetName(target), *Crowd<Actor>::create(definition_)});
    }
    hwy::SetSupportedTargetsForTest(0);
    hwy::GetChosenTarget().DeInit();
    while (singles_.size() < agents) add();
  }

  std::string run(std::size_t ticks) {
    for (tick_ = 0; tick_ < ticks && problem_.empty(); ++tick_) {
      if (tick_ > 0) come_and_go();
      write();
      tick();
      compare_results();
      compare_agents();
      if (random_.chance(10)) roll_back();
      if (random_.chance(3)) reload_all();
    }
    compare_crowds();
    return problem_.empty() ? "" : problem_ + "\n" + io::to_text(model_);
  }

 private:
  void expect(bool holds, const char* what, std::size_t agent = 0, const char* target = "") {
    if (holds || !problem_.empty()) return;
    problem_ = std::string{what} + " of agent " + std::to_string(agent) + " in tick " +
               std::to_string(tick_) + " " + target;
  }

  void add() {
    const auto free = std::find(singles_.begin(), singles_.end(), nullptr);
    const auto index = static_cast<std::size_t>(free - singles_.begin());
    singles_.resize(std::max(singles_.size(), index + 1));
    singles_[index] = std::make_unique<Single>(definition_);
    // One in eight goes without a seed, and is reported.
    const std::uint64_t seed = random_.next();
    if (seed % 8 != 0) singles_[index]->controller.seed(seed);
    for (Contender& each : contenders_) {
      singles_[index]->id = each.crowd.add();
      if (seed % 8 != 0) each.crowd.seed(singles_[index]->id, seed);
      expect(singles_[index]->id.index == index, "the index", index);
      each.actors.resize(singles_.size());
      each.actors[index] = {};
    }
  }

  template <class Action>
  void on_both(Single& single, const Action& action) {
    const Status expected = action(single.controller, single.actor);
    // A controller keeps a fault for its own next tick, and a crowd the first of all its agents'.
    const Status kept = std::exchange(detail::Access::instance(single.controller)->fault, Status::ok);
    if (earlier_ == Status::ok) earlier_ = kept;
    for (Contender& each : contenders_) {
      each.crowd.visit(single.id, [&](ReactionController<Actor>& controller) {
        expect(action(controller, each.actors[single.id.index]) == expected, "a request's status",
               single.id.index);
      });
    }
  }

  void come_and_go() {
    for (std::size_t count = 0; count <= singles_.size() / 100 && !singles_.empty(); ++count) {
      std::unique_ptr<Single>& single = singles_[random_.below(singles_.size())];
      if (single == nullptr) {
        if (random_.chance(50)) add();
      } else if (random_.chance(3)) {
        on_both(*single, [](auto& controller, Actor& actor) { return controller.stop(actor); });
      } else if (random_.chance(20)) {
        on_both(*single, [](auto& controller, Actor& actor) { return controller.start(actor); });
      } else if (random_.chance(10)) {
        for (Contender& each : contenders_) each.crowd.remove(single->id);
        single.reset();
      }
    }
  }

  void write() {
    const auto parameters = definition_.parameters();
    const bool in_bulk = random_.chance(60);
    for (const auto& single : singles_) {
      if (single == nullptr || !random_.chance(restlessness_)) continue;
      for (const Input& input : test::random_writes(model_, random_)) {
        if (input.kind == Input::Kind::answer) {
          single->actor.answers ^= 1U << input.index;
          for (Contender& each : contenders_) each.actors[single->id.index].answers = single->actor.answers;
        } else if (input.kind == Input::Kind::send) {
          on_both(*single, [&](auto& controller, Actor& actor) {
            return controller.send(actor, model_.messages[input.index].name.text, input.values);
          });
        } else {
          write_one(*single, parameters[input.index], input, in_bulk);
        }
      }
    }
    if (!in_bulk) return;
    for (const Parameter& parameter : parameters) {
      write_column<Bool, bool>(parameter);
      write_column<Int, std::int32_t>(parameter);
      write_column<Float, float>(parameter);
      write_column<Id, IdValue>(parameter);
      write_column<Enum<Paint>, Paint>(parameter);
    }
  }

  /// A column follows for every value, so then only every other one is also written by handle.
  void write_one(Single& single, const Parameter& parameter, const Input& input, bool in_bulk) {
    if (input.kind == Input::Kind::set) single.controller.set(parameter, input.values.front());
    if (input.kind == Input::Kind::fire) single.controller.fire(parameter);
    if (input.kind == Input::Kind::reset) single.controller.reset(parameter);
    const bool by_handle = !in_bulk || !model_.messages.empty() || random_.chance(50);
    for (Contender& each : contenders_) {
      if (input.kind == Input::Kind::set && by_handle)
        each.crowd.set(single.id, parameter, input.values.front());
      if (input.kind == Input::Kind::fire) each.crowd.fire(single.id, parameter);
      if (input.kind == Input::Kind::reset) each.crowd.reset(single.id, parameter);
    }
  }

  template <class Handle, class T>
  void write_column(const Parameter& parameter) {
    if (model_.parameters[index_hint(parameter)].type != Handle::type) return;
    const Handle handle = *definition_.parameter<Handle>(parameter);
    const auto values = std::make_unique<T[]>(singles_.size());
    for (std::size_t index = 0; index < singles_.size(); ++index) {
      values[index] = singles_[index] != nullptr ? singles_[index]->controller.get(handle) : T{1};
    }
    for (Contender& each : contenders_) each.crowd.set(handle, std::span{values.get(), singles_.size()});
  }

  void tick() {
    constexpr double steps[] = {0, 0.001, 1.0 / 30, 0.05, 0.25};
    // Steps so short that a time outlasts the ticks for which it is kept as an age.
    const double usual = restlessness_ == 100 ? 1.0 / 60 : 1.0 / 1000;
    const Duration dt = random_.chance(90) ? usual : random_.pick(steps);
    Status expected = std::exchange(earlier_, Status::ok);
    for (const auto& single : singles_) {
      if (single == nullptr) continue;
      single->entered.clear();
      single->exited.clear();
      const Status status = single->controller.tick(single->actor, dt);
      if (expected == Status::ok && status != Status::stopped) expected = status;
    }
    for (Contender& each : contenders_)
      expect(each.crowd.tick(each.actors, dt) == expected, "the status", 0, each.target);
  }

  template <class Select, class Holds>
  void compare(const char* what, const Select& select, const Holds& holds) {
    std::vector<std::uint32_t> expected;
    for (const auto& single : singles_) {
      if (single != nullptr && holds(*single)) expected.push_back(single->id.index);
    }
    std::vector<std::uint32_t> room(singles_.size());
    for (const Contender& each : contenders_) {
      const Selection selection = select(each.crowd);
      const auto listed = selection.list(room);
      const auto [wrong, right] =
          std::mismatch(listed.begin(), listed.end(), expected.begin(), expected.end());
      expect(wrong == listed.end(), what, wrong == listed.end() ? 0 : *wrong, each.target);
      expect(right == expected.end(), what, right == expected.end() ? 0 : *right, each.target);
      expect(selection.count() == expected.size(), "the count", 0, each.target);
    }
  }

  void compare_events() {
    for (const Clip& clip : definition_.clips()) {
      for (const ClipEvent& event : clip.events) {
        compare(
            "an event", [&](const AnyCrowd& crowd) { return crowd.raised(event.name); },
            [&](const Single& single) {
              return std::ranges::count(single.controller.events(), event.name, &ClipEvent::name) != 0;
            });
      }
    }
  }

  /// Bit for bit, and in each agent's order.
  void compare_samples(State layer) {
    const std::size_t room = definition_.most_samples() * singles_.size() + 1;
    std::vector<std::uint32_t> agents(room);
    std::vector<std::uint32_t> clips(room);
    std::vector<std::uint32_t> frames(room);
    std::vector<std::int32_t> loops(room);
    std::array<std::vector<float>, 4> reals;
    reals.fill(std::vector<float>(room));
    const double ahead = tick_ % 3 == 0 ? 0.004 : 0;
    using Row =
        std::tuple<std::uint32_t, std::uint32_t, float, float, std::uint32_t, float, std::int32_t, float>;
    std::vector<Row> expected;
    std::vector<Sample> own(definition_.most_samples());
    for (const auto& single : singles_) {
      if (single == nullptr) continue;
      const LayerSamples shown = single->controller.samples(layer, own, ahead);
      for (const Sample& it : shown)
        expected.emplace_back(single->id.index, it.clip->index, it.time, it.weight, it.frame,
                              it.previous_time, it.loops, shown.weight);
    }
    for (const Contender& each : contenders_) {
      std::vector<Row> rows(each.crowd.samples(
          layer, {agents, clips, reals[0], reals[1], frames, reals[2], loops, reals[3]}, ahead));
      for (std::size_t i = 0; i < rows.size(); ++i)
        rows[i] = {agents[i], clips[i],    reals[0][i], reals[1][i],
                   frames[i], reals[2][i], loops[i],    reals[3][i]};
      std::ranges::stable_sort(rows, {}, [](const Row& row) { return std::get<0>(row); });
      expect(rows == expected, "the samples", 0, each.target);
    }
  }

  void compare_results() {
    compare_events();
    for (const State& layer : definition_.layers()) compare_samples(layer);
    for (const Reaction& reaction : definition_.reactions()) {
      compare(
          "a reaction", [&](const AnyCrowd& crowd) { return crowd.reacting(reaction); },
          [&](const Single& single) { return single.controller.is_reacting(reaction); });
    }
    for (const State& state : definition_.states()) {
      const auto has = [&](const auto& states) {
        return std::count(states.begin(), states.end(), index_hint(state)) != 0;
      };
      compare(
          "an active state", [&](const AnyCrowd& crowd) { return crowd.active(state); },
          [&](const Single& single) { return single.controller.is_active(state); });
      compare(
          "an entry", [&](const AnyCrowd& crowd) { return crowd.entered(state); },
          [&](const Single& single) { return has(single.entered); });
      compare(
          "an exit", [&](const AnyCrowd& crowd) { return crowd.exited(state); },
          [&](const Single& single) { return has(single.exited); });
    }
  }

  /// A snapshot has every value and time. The crowds take turns, and in the end must match each other.
  void compare_agents() {
    Crowd<Actor>& crowd = contenders_[tick_ % contenders_.size()].crowd;
    std::vector<std::byte> expected;
    std::vector<std::byte> actual;
    for (const auto& single : singles_) {
      if (single == nullptr) continue;
      const AgentId id = single->id;
      for (const Contender& each : contenders_) {
        expect(each.actors[id.index].calls == single->actor.calls, "the calls", id.index, each.target);
      }
      crowd.visit(id, [&](const AnyController& controller) {
        expect(take_snapshot(controller, actual) && take_snapshot(single->controller, expected) &&
                   actual == expected,
               "the snapshot", id.index);
      });
      if (model_.layers.empty()) continue;
      const State current = single->controller.current();
      expect(crowd.current(id) == current, "the current state", id.index);
      expect(!current || crowd.time_in(id, current) == single->controller.time_in(current), "the time",
             id.index);
    }
  }

  void compare_crowds() {
    std::vector<std::byte> expected;
    std::vector<std::byte> actual;
    expect(static_cast<bool>(take_snapshot(contenders_.front().crowd, expected)), "the saving");
    for (const Contender& each : std::span{contenders_}.subspan(1)) {
      expect(take_snapshot(each.crowd, actual) && actual == expected, "the crowd's snapshot", 0, each.target);
    }
  }

  void roll_back() {
    Contender& one = contenders_[tick_ % contenders_.size()];
    const bool encodes = random_.chance(50);
    const std::uint64_t before = checksum(one.crowd);
    std::vector<std::byte> bytes;
    CrowdCheckpoint checkpoint;
    expect(
        static_cast<bool>(encodes ? take_snapshot(one.crowd, bytes) : take_checkpoint(one.crowd, checkpoint)),
        "the saving");
    std::vector<Actor> spare(one.actors.size() + 1);
    one.crowd.add();
    one.crowd.tick(spare, 0.5);
    expect(static_cast<bool>(encodes ? restore_snapshot(one.crowd, bytes)
                                     : restore_checkpoint(one.crowd, checkpoint)),
           "the restoring", 0, one.target);
    expect(checksum(one.crowd) == before, "the checksum", 0, one.target);
  }

  /// To a revision with the parameters and the reactions in reverse, which moves everything in a block.
  void reload_all() {
    std::reverse(model_.parameters.begin(), model_.parameters.end());
    std::reverse(model_.reactions.begin(), model_.reactions.end());
    definition_ = *definition_.revise(model_);
    for (Contender& each : contenders_)
      expect(static_cast<bool>(reload(each.crowd, definition_)), "the reload");
    for (const auto& single : singles_) {
      expect(single == nullptr || reload(single->controller, definition_), "the controller's reload");
    }
  }

  Model model_;
  Definition<Actor> definition_;
  test::Random random_;
  /// The chance, in percent, that an agent gets any input in a tick.
  unsigned restlessness_;
  std::vector<Contender> contenders_;
  /// By index; null where there is none.
  std::vector<std::unique_ptr<Single>> singles_;
  std::size_t tick_ = 0;
  Status earlier_ = Status::ok;
  std::string problem_;
};

/// Every other definition lacks what would send most agents to the scalar engine.
test::Features features_for(std::uint64_t seed) {
  test::Features features = test::random_features(seed / 2);
  if (seed % 2 == 1) features.decisions = features.instant = features.stack = features.messages = false;
  return features;
}

void try_seeds(std::uint64_t first, std::uint64_t count, std::size_t agents, std::size_t ticks) {
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    CAPTURE(seed, agents);
    REQUIRE(Trial{seed, features_for(seed), agents}.run(ticks) == "");
  }
}

TEST_CASE("a crowd does what controllers do, for random definitions") { try_seeds(0, 30, 9, 16); }

TEST_CASE("a crowd agrees with controllers about times older than its ages") {
  for (const std::uint64_t seed : {104U, 124U, 144U, 164U}) try_seeds(seed, 1, 6, 150);
}

TEST_CASE("a crowd agrees with controllers at the edges of words and blocks") {
  std::uint64_t seed = 205;
  for (const std::size_t agents : {0U, 1U, 63U, 64U, 65U, 1023U, 1024U, 1025U}) {
    try_seeds(seed += 10, 1, agents, agents < 100 ? 10 : 4);
  }
}

TEST_CASE("a crowd does what controllers do, at length", "[.long]") {
  try_seeds(1000, 1500, 40, 100);
  try_seeds(5000, 40, 2049, 80);
}

}  // namespace
}  // namespace flinch
