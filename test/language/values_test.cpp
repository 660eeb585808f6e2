// Enums, ids and chance, as a game's C++ meets them.

#include <array>
#include <vector>

#include "flinch/crowd.hpp"
#include "flinch/reload.hpp"
#include "flinch/saved_game.hpp"
#include "flinch/snapshot.hpp"
#include "language/helpers.hpp"

namespace flinch::test {
namespace {

enum class Weapon : std::uint8_t { bow = 10, sword = 20, axe = 30 };
void describe(Values<Weapon>& values) {
  values.add("bow", Weapon::bow).add("sword", Weapon::sword).add("axe", Weapon::axe);
}

struct Order {
  Weapon weapon = Weapon::sword;
  IdValue at{};

  static void describe(Members<Order>& members) {
    members.field("weapon", &Order::weapon);
    members.field("at", &Order::at);
  }
};

struct Equip {
  Weapon weapon = Weapon::sword;
  Int count{};
  Trigger done{};

  static void describe(Members<Equip>& members) {
    members.field("weapon", &Equip::weapon);
    members.field("count", &Equip::count);
    members.field("done", &Equip::done);
  }
  void enter(Step& step) const {
    step.set(count, static_cast<std::int32_t>(weapon));
    step.fire(done);
  }
};

Result<Definition<>> compiled(const std::string& keys) {
  Registry registry;
  registry.message<Order>("order").action("Equip", Equip{});
  return compile(model_of(keys), registry);
}

std::string soldier(const std::string& values = R"("sword", "bow")") {
  return replace_all(
      R"("parameters": {"weapon": {"type": "enum", "values": [VALUES]}, "target": "id", "free": "bool"},
    "messages": {"order": {"fields": {"weapon": {"type": "enum", "values": [VALUES]}, "at": "id"}}},
    "layers": [{"name": "L", "transitions": [{"on": "order", "do": ["weapon = order.weapon", "target = order.at"]}],
      "states": [{"name": "Busy", "defer": ["order"], "transitions": [{"when": "free", "to": "Ready"}]}, {"name": "Ready"}]}])",
      "VALUES", values);
}

constexpr IdValue far{0xFEDC'BA98'7654'3210U};

TEST_CASE("an enum is the game's own, matched by name, and an id keeps all its bits") {
  const Definition<> definition = must(compiled(soldier()));
  const auto weapon = must(definition.parameter<Enum<Weapon>>("weapon"));
  const Id target = must(definition.parameter<Id>("target"));
  ReactionController controller{definition};
  CHECK(controller.get(weapon) == Weapon::sword);
  CHECK(controller.get(target) == no_id);
  CHECK(controller.set(weapon, Weapon::bow) == Status::ok);
  CHECK(controller.set(weapon, Weapon::axe) == Status::unknown_value);
  CHECK(controller.get<Weapon>("weapon") == Weapon::bow);
  controller.set(target, far);
  CHECK(controller.get(target) == far);
  CHECK_FALSE(must(compiled(soldier(R"("sword")"))).parameter<Int>("weapon"));
  CHECK_FALSE(compiled(soldier(R"("sword", "whip")")));
}

TEST_CASE("a crowd takes columns of enums and ids") {
  const Definition<> definition = must(compiled(soldier()));
  const auto weapon = must(definition.parameter<Enum<Weapon>>("weapon"));
  const Id target = must(definition.parameter<Id>("target"));
  auto crowd = must(Crowd<>::create(definition));
  for (int i = 0; i < 3; ++i) crowd.add();
  std::vector weapons{Weapon::bow, Weapon::axe, Weapon::bow};
  const std::vector ids{far, IdValue{0}, no_id};
  CHECK(crowd.set(weapon, weapons) == Status::unknown_value);
  CHECK(crowd.set(target, ids) == Status::ok);
  std::vector<IdValue> read(3, IdValue{7});
  crowd.get(weapon, weapons);
  crowd.get(target, read);
  CHECK(weapons == std::vector{Weapon::bow, Weapon::sword, Weapon::bow});
  CHECK(read == ids);
}

TEST_CASE("values and waiting messages outlive a reload and a saved game, by name") {
  ReactionController old{must(compiled(soldier()))};
  old.tick(frame);
  old.set("weapon", Weapon::bow);
  old.send(Order{Weapon::sword, far});
  const Definition<> edited = must(compiled(soldier(R"("axe", "bow", "sword")")));
  ReactionController next{edited};
  if (GENERATE(true, false)) {
    std::vector<std::byte> bytes;
    REQUIRE(save_game(old, bytes));
    CHECK(brief(load_game(next, bytes).diagnostics()).empty());
  } else {
    CHECK(brief(reload(old, edited).diagnostics()).empty());
    next = std::move(old);
  }
  CHECK(next.get<Weapon>("weapon") == Weapon::bow);
  next.set("free", true);
  next.tick(frame);
  CHECK(next.get<Weapon>("weapon") == Weapon::sword);
  CHECK(next.get<IdValue>("target") == far);
}

TEST_CASE("a value that a reload takes away is listed") {
  ReactionController controller{must(compiled(soldier()))};
  controller.set("weapon", Weapon::bow);
  const Result<void> reloaded = reload(controller, must(compiled(soldier(R"("sword", "axe")"))));
  CHECK(brief(reloaded.diagnostics()).find("'bow'") != std::string::npos);
  CHECK(controller.get<Weapon>("weapon") == Weapon::sword);
}

TEST_CASE("an action's fields name an enum's value, a constant, a parameter and a trigger") {
  const auto with = [](const std::string& fields) {
    return compiled(R"("parameters": {"n": "int", "x": "float", "t": {"type": "trigger", "latch": true}},
      "reactions": [{"name": "R", "actions": [{"type": "Equip", )" +
                    fields + "}]}]");
  };
  for (const std::string weapon : {R"("axe")", "30"}) {
    ReactionController controller{must(with(R"("count": "n", "done": "t", "weapon": )" + weapon))};
    controller.tick(frame);
    CHECK(controller.get<std::int32_t>("n") == 30);
    CHECK(controller.get<bool>("t"));
  }
  for (const std::string fields :
       {R"("count": "n", "done": "t", "weapon": 2)", R"("count": "n", "done": "t", "weapon": "ax")",
        R"("count": "x", "done": "t")", R"("count": "n", "done": "n")", R"("count": "m", "done": "t")"}) {
    CAPTURE(fields);
    CHECK_FALSE(with(fields));
  }
}

const std::string dice = R"j("parameters": {"n": "int", "x": "float"},
  "reactions": [{"name": "R", "do": ["n = random(-2147483648, 2147483647)", "x = random(0.0, 16777216)"]}])j";

TEST_CASE("the generator is SplitMix64") {
  // Its published first numbers for this seed.
  constexpr std::array<std::uint64_t, 4> numbers{6457827717110365317U, 3203168211198807973U,
                                                 9817491932198370423U, 4593380528125082431U};
  ReactionController controller{must(compiled(dice))};
  controller.seed(1234567);
  for (std::size_t i = 0; i < numbers.size(); i += 2) {
    CHECK(controller.tick(frame) == Status::ok);
    CHECK(controller.get<std::int32_t>("n") == static_cast<std::int64_t>(numbers[i] >> 32U) - 2147483648);
    CHECK(controller.get<float>("x") == static_cast<float>(numbers[i + 1] >> 40U));
  }
}

TEST_CASE("drawing without a seed is reported, and a seed is part of a snapshot") {
  const Definition<> definition = must(compiled(dice));
  ReactionController one{definition};
  ReactionController other{definition};
  CHECK(one.tick(frame) == Status::unseeded);
  one.seed(5);
  std::vector<std::byte> bytes;
  REQUIRE(take_snapshot(one, bytes));
  REQUIRE(restore_snapshot(other, bytes));
  one.tick(frame);
  CHECK(other.tick(frame) == Status::ok);
  CHECK(one.get<std::int32_t>("n") == other.get<std::int32_t>("n"));

  auto crowd = must(Crowd<>::create(definition));
  const AgentId agent = crowd.add();
  CHECK(crowd.tick(frame) == Status::unseeded);
  crowd.seed(agent, 5);
  CHECK(crowd.tick(frame) == Status::ok);
  CHECK(crowd.get<std::int32_t>(agent, "n") == one.get<std::int32_t>("n"));
}

TEST_CASE("targets are picked in proportion, and agents with neighbouring seeds differ") {
  auto crowd = must(Crowd<>::create(must(compiled(R"("parameters": {"rage": {"type": "int", "value": 3}},
    "layers": [{"name": "L", "states": [{"name": "S", "transitions": [{"to": {"A": 10, "B": "rage * 10", "C": "-rage"}}]},
      {"name": "A"}, {"name": "B"}, {"name": "C"}]}])"))));
  for (std::uint64_t seed = 0; seed < 4000; ++seed) crowd.seed(crowd.add(), seed);
  CHECK(crowd.tick(frame) == Status::ok);
  CHECK(crowd.active("A").count() + crowd.active("B").count() == 4000);
  CHECK((crowd.active("A").count() > 900 && crowd.active("A").count() < 1100));
}

TEST_CASE("the builder writes what a file would say") {
  using namespace std::chrono_literals;
  const Model part = must(io::parse(file_of(R"j("constants": {"wait": 1}, "exits": ["done"],
    "layers": [{"name": "P", "states": [{"name": "A", "transitions": [{"when": "after(wait)", "to": "done"}]}]}])j"),
                                    "part"));
  Builder<NoContext> b;
  const auto cost = b.constant("cost", 40);
  const auto stun = b.constant("stun", Frames{6});
  const auto stamina = b.real("stamina", 100);
  const auto hp = b.integer("hp", cost);
  const auto low = b.boolean("low");
  const auto roll = b.trigger("roll").buffer(stun);
  const auto target = b.id("target");
  const auto weapon = b.enumeration<Weapon>("weapon", Weapon::sword);
  const auto order = b.message<Order>("order");
  b.reaction("Rest")
      .when(every(80ms) && hp < 0.5 * (stamina - cost))
      .run(assign(stamina, min(damp(stamina, 100, stun) + 2.0 * b.dt(), 100)), assign(low, hp < cost / 4),
           reset(roll), multiply(hp, -(hp - random(1, 3))), divide(stamina, abs(floor(stamina))));
  const auto body = b.layer("Body");
  const auto fight = body.state("Fight");
  const auto dodge = body.state("Dodge").locked(!after(stun)).defer(order);
  const auto jab = body.state("Jab");
  jab.include(part).with("wait", 50ms).exit_to("done", fight);
  body.stay().on(order).run(assign(weapon, order[&Order::weapon]), assign(target, order[&Order::at]));
  fight.to_one_of({{dodge, 6}, {jab, hp * 2}}).when(weapon == Weapon::bow && target != no_id);
  body.to(fight).when(low).force();
  const std::string text = io::to_text(must(b.model()));
  CAPTURE(text);
  for (const char* written :
       {R"("constants": {"cost": 40, "stun": "6 frames"})", R"("hp": {"type": "int", "value": "cost"})",
        R"("buffer": "stun")", R"("values": ["bow", "sword", "axe"], "value": "sword")",
        "every(0.08) && hp < 0.5 * (stamina - cost)",
        "stamina = min(damp(stamina, 100, stun) + 2.0 * dt, 100)", "low = hp < cost / 4", "reset roll",
        "hp *= -(hp - random(1, 3))", "stamina /= abs(floor(stamina))",
        R"({"on": "order", "do": ["weapon = order.weapon", "target = order.at"]})", R"("force": true)",
        R"("weapon == bow && target != none", "to": {"Body/Dodge": 6, "Body/Jab": "hp * 2"})",
        R"j("defer": ["order"], "locked": "!after(stun)")j",
        R"("include": "part", "with": {"wait": 0.05, "done": "Body/Fight"})"}) {
    CHECK(text.find(written) != std::string::npos);
  }

  const Definition<> base = must(b.build());
  ReactionController controller{base};
  controller.seed(1);
  controller.tick(frame);
  controller.send(Order{Weapon::bow, far});
  controller.tick(frame);
  CHECK_FALSE(controller.is_active(fight));

  Builder<NoContext> elite;
  elite.extends(base);
  elite.constant("cost", 90);
  CHECK(ReactionController{must(elite.build())}.get(hp) == 90);
}

TEST_CASE("an id and an enum parameter may be given one of the game's enum values first") {
  enum class Input : std::uint8_t { target, weapon };
  Builder<NoContext> b;
  const auto target = b.id(Input::target, "target");
  const auto weapon = b.enumeration<Weapon>(Input::weapon, "weapon", Weapon::sword);
  ReactionController controller{must(b.build())};
  CHECK(controller.get<Weapon>(Input::weapon) == Weapon::sword);
  CHECK(controller.set(Input::weapon, Weapon::bow) == Status::ok);
  CHECK(controller.set(Input::target, IdValue{7}) == Status::ok);
  CHECK(controller.get(weapon) == Weapon::bow);
  CHECK(controller.get(target) == IdValue{7});
}

}  // namespace
}  // namespace flinch::test
