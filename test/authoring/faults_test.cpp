#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "flinch/crowd.hpp"
#include "flinch/reload.hpp"
#include "helpers.hpp"

// What goes wrong at run time is returned, is returned again by a tick, and is named.
namespace flinch::test {
namespace {

struct Wound {
  int damage = 0;
  std::uint64_t attacker = 0;
  std::uint8_t limb = 0;

  static void describe(Members<Wound>& members) {
    members.field("damage", &Wound::damage);
    members.field("attacker", &Wound::attacker);
    members.field("limb", &Wound::limb);
  }
};
struct DeepWound : Wound {};
enum class Spare { one = 1 };

constexpr std::uint32_t wide = 0x80100007U;

/// A builder whose definitions note each fault.
struct Noting {
  Noting() {
    b.on_fault([this](const Fault& fault) { faults.add(to_string(fault)); });
    layer.state("Pause");
  }

  /// Checks that the faults since the last check have this text.
  void check_named(std::string_view text) {
    const std::string said = faults.take();
    CAPTURE(said, text);
    CHECK(said.find(text) != std::string::npos);
  }

  Log faults;
  Builder<> b;
  Int hp = b.integer("hp", 3);
  Float vx = b.real("vx");
  StateBuilder<NoContext> layer = b.layer("Flow");
  StateBuilder<NoContext> play = layer.state("Play");
};

TEST_CASE_METHOD(Noting, "Whatever a controller refuses, the next tick returns once, and the handler names") {
  play.on([](const Wound&) {});
  ReactionController agent{checked(b.build())};
  const auto expect = [&](Status returned, Status status, std::string_view text) {
    CHECK(returned == status);
    check_named(text);
    CHECK(agent.change_to(play) == Status::ok);
    CHECK(agent.tick(dt) == status);
    CHECK(agent.tick(dt) == Status::ok);
    CHECK((agent.get(hp) == 3 && faults.take().empty()));
  };
  Wound wound;
  expect(agent.push("Pause"), Status::stack_full, "the state 'Flow/Pause': the layer's stack is full");
  expect(agent.pop(), Status::stack_empty, "the state 'Flow': ");
  expect(agent.change_to("Puase"), Status::unknown_name, "unknown state 'Puase'; did you mean 'Pause'?");
  expect(agent.change_to(Spare::one), Status::unknown_name, "no state has the value 1 of");
  expect(agent.set("pace", 1), Status::unknown_name, "unknown parameter 'pace'");
  expect(agent.set("hp", 0.5), Status::wrong_type, "the parameter 'hp': ");
  expect(agent.set(Int{}, 1), Status::foreign_handle, "a parameter: the handle is empty");
  expect(agent.set(hp, wide), Status::too_wide, "the parameter 'hp': ");
  expect(agent.set("hp", std::int64_t{INT32_MIN} - 1), Status::too_wide, "the parameter 'hp': ");
  expect(checked(Inputs<Float, Int>::find(agent.definition(), {}, {"vx", "hp"})).set(agent, 0, 1, wide),
         Status::too_wide, "the parameter 'hp': ");
  expect(agent.tick(-1.0), Status::bad_dt, "a time is negative");
  expect(agent.send(DeepWound{}), Status::unknown_message, "DeepWound");
  expect(agent.send(&wound), Status::unknown_message, "Wound");
  expect(agent.send("wound"), Status::unknown_name, "the message 'wound': ");
  CHECK(agent.get(vx) == 0);
}

TEST_CASE_METHOD(Noting, "A start or a stop leaves an earlier fault for the tick") {
  ReactionController agent{checked(b.build())};
  agent.set("pace", 1);
  CHECK(agent.start() == Status::ok);
  CHECK(agent.stop() == Status::ok);
  agent.start();
  CHECK(agent.tick(dt) == Status::unknown_name);

  agent.stop();
  CHECK(agent.change_to("Pause") == Status::stopped);
  check_named("the state 'Flow/Pause': a request or a message was dropped");
  agent.start();
  CHECK(agent.tick(dt) == Status::dropped);
}

TEST_CASE_METHOD(Noting, "A fault holds the handle of its subject") {
  std::vector<Parameter> parameters;
  std::vector<State> states;
  b.on_fault([&](const Fault& fault) {
    if (fault.subject == Fault::Subject::parameter) parameters.push_back(fault.parameter);
    if (fault.subject == Fault::Subject::state) states.push_back(fault.state);
  });
  play.instant().to(play);
  ReactionController agent{checked(b.build())};
  agent.fire("vx");
  agent.start();
  CHECK((parameters == std::vector<Parameter>{vx} && states == std::vector<State>{play}));
}

TEST_CASE_METHOD(Noting, "Integers that fit are stored whole") {
  ReactionController agent{checked(b.build())};
  CHECK((agent.set(hp, std::uint64_t{INT32_MAX}) == Status::ok && agent.get(hp) == INT32_MAX));
  CHECK((agent.set("hp", std::int64_t{INT32_MIN}) == Status::ok && agent.get(hp) == INT32_MIN));
  CHECK((agent.set("vx", std::int64_t{1} << 40U) == Status::ok && agent.get(vx) == 0x1p40F));
}

TEST_CASE_METHOD(Noting, "A message's field is never clamped") {
  Wound heard;
  auto wound = b.message<Wound>("wound");
  play.on([&](const Wound& given) { heard = given; });
  ReactionController unread{checked(b.build())};
  CHECK(unread.send(Wound{.attacker = wide}) == Status::ok);
  CHECK(heard.attacker == wide);
  CHECK(unread.send("wound", std::array<Value, 3>{1, 2, 300}) == Status::too_wide);
  CHECK(unread.send("wound", std::array<Value, 3>{1, -2, 3}) == Status::too_wide);
  CHECK(unread.send("wound", std::array<Value, 3>{1, 2, 255}) == Status::ok);
  CHECK((heard.damage == 1 && heard.attacker == 2 && heard.limb == 255));

  layer.to("Pause").on(wound).run(assign(hp, wound[&Wound::attacker]));
  CHECK(ReactionController{checked(b.build())}.send(Wound{.attacker = wide}) == Status::too_wide);
  check_named("the message 'wound': ");
}

TEST_CASE_METHOD(Noting, "A message that cannot reach what waits on it is refused") {
  SECTION("its type is not registered") {
    play.to("Pause").on(b.message("wound"));
    CHECK(ReactionController{checked(b.build())}.send(Wound{}) == Status::unknown_message);
    check_named("Wound");
  }
  SECTION("its type has two names") {
    b.message<Wound>("cut");
    play.to("Pause").on(b.message<Wound>("burn"));
    CHECK(ReactionController{checked(b.build())}.send(Wound{}) == Status::unknown_name);
  }
  SECTION("its type cannot be made from a name") {
    struct Order {
      explicit Order(int /*number*/) {}
    };
    b.message<Order>("order");
    play.on([](const Order&) {});
    CHECK(ReactionController{checked(b.build())}.send("order") == Status::wrong_type);
  }
}

TEST_CASE_METHOD(Noting, "A sender learns whether its message was handled") {
  play.on([](const Wound& wound) { return wound.damage > 0; });
  play.to("Pause").on(b.message("menu"));
  Status from_callback = Status::ok;
  b.reaction("R").when(hp == 0).enter([&](Step& step) { from_callback = step.try_send(Wound{}); });
  ReactionController agent{checked(b.build())};
  CHECK(agent.try_send(Wound{1}) == Status::ok);
  CHECK(agent.try_send(Wound{0}) == Status::unhandled);
  CHECK(agent.try_send(DeepWound{}) == Status::unhandled);
  CHECK(agent.try_send("menu") == Status::ok);
  CHECK(agent.try_send("menu") == Status::unhandled);
  CHECK(agent.send(Wound{1}) == Status::ok);
  CHECK(agent.tick(dt) == Status::ok);
  CHECK(faults.take().empty());

  agent.set(hp, 0);
  CHECK(agent.tick(dt) == Status::dropped);
  CHECK(from_callback == Status::queued);
  check_named("Wound");
}

TEST_CASE_METHOD(Noting, "Whatever a crowd refuses, its next tick returns once, and the handler names") {
  auto crowd = checked(Crowd<>::create(checked(b.build())));
  const AgentId id = crowd.add();
  crowd.add();
  const auto expect = [&](Status returned, Status status, std::string_view text) {
    CHECK(returned == status);
    check_named(text);
    crowd.start();
    CHECK(crowd.tick(dt) == status);
    CHECK(crowd.tick(dt) == Status::ok);
    CHECK((crowd.get(id, hp) == 3 && faults.take().empty()));
  };
  const std::array<std::int32_t, 3> column{};
  expect(crowd.set(hp, column), Status::out_of_range, "the parameter 'hp': ");
  expect(crowd.set(hp, {column.data(), 2, 1}), Status::out_of_range, "the parameter 'hp': ");
  expect(crowd.set(id, hp, wide), Status::too_wide, "the parameter 'hp': ");
  expect(crowd.set(id, "pace", 1), Status::unknown_name, "unknown parameter 'pace'");
  expect(crowd.tick(-1.0), Status::bad_dt, "a time is negative");
  expect(crowd.begin_tick(-1.0), Status::bad_dt, "a time is negative");
  expect(crowd.visit(id, [](auto& agent) { return agent.push("Pause"); }), Status::stack_full,
         "'Flow/Pause'");
  expect(crowd.visit(id, [](auto& agent) { return agent.send(Wound{}); }), Status::unknown_message, "Wound");
  CHECK(crowd.visit(id, [](auto& agent) { return agent.try_send(Wound{}); }) == Status::unhandled);
  crowd.visit(id, [](auto& agent) { check_error(reload(agent, agent.definition()).diagnostics(), "crowd"); });
  CHECK(crowd.tick(dt) == Status::ok);
}

TEST_CASE_METHOD(Noting, "A crowd reports what its callbacks sent in vain") {
  std::optional<Crowd<>> crowd;
  Status sent = Status::ok;
  b.reaction("Own").when(hp == 1).enter([&](Step& step) { sent = step.try_send(Wound{}); });
  b.reaction("Other").when(hp == 2).enter(
      [&] { sent = crowd->visit(crowd->at(1), [](auto& other) { return other.try_send(Wound{}); }); });
  crowd = checked(Crowd<>::create(checked(b.build())));
  crowd->set(crowd->add(), hp, GENERATE(1, 2));
  crowd->add();
  CHECK(crowd->tick(dt) == Status::dropped);
  CHECK(sent == Status::queued);
  check_named("Wound");
}

TEST_CASE("A crowd refuses contexts that are too few or that overlap, and its next tick says so") {
  auto crowd = checked(Crowd<Log>::create(checked(Builder<Log>{}.build())));
  std::vector<Log> logs(2);
  crowd.add();
  crowd.add();
  const Column<Log> wrong =
      GENERATE(true, false) ? Column<Log>{logs.data(), 1, sizeof(Log)} : Column<Log>{logs.data(), 2, 1};
  CHECK(crowd.tick(wrong, dt) == Status::out_of_range);
  CHECK(crowd.tick(logs, dt) == Status::out_of_range);
  CHECK(crowd.tick(logs, dt) == Status::ok);
}

}  // namespace
}  // namespace flinch::test
