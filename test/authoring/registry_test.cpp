#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "base/bytes.hpp"
#include "flinch/data.hpp"
#include "flinch/io.hpp"
#include "flinch/rehearsal.hpp"
#include "helpers.hpp"
#include "persist/members.hpp"
#include "program/access.hpp"

namespace flinch::test {
namespace {

enum class Gait : std::uint8_t { walk, run };

struct Player {};

struct Stateless {
  static void update() {}
};

struct Dash {
  static void execute(Player&) {}
};

struct Walk {
  Number speed = 1;
  std::vector<int> route{1, 2};
  std::string sound = "step";
  Duration pause = 0.5;
  Gait gait = Gait::walk;
  bool loud = false;

  static void describe(Members<Walk>& members) {
    members.field("speed", &Walk::speed).range(0.1F, 10).help("Metres a second.");
    members.field("route", &Walk::route).range(0, 9);
    members.field("sound", &Walk::sound);
    members.field("pause", &Walk::pause);
    members.field("gait", &Walk::gait);
    members.field("loud", &Walk::loud);
  }

  struct Data {
    std::size_t next = 0;
    static void describe(Members<Data>& members) { members.save("next", &Data::next); }
  };

  void enter(Log& log) const {
    log.add(sound + (loud ? "!" : "") + (gait == Gait::run ? " running " : " ") +
            to_string(static_cast<float>(pause.seconds())));
  }
  void execute(Log& log, Data& data, Step& step) const {
    log.add(std::to_string(route[data.next++ % route.size()]) + "@" + to_string(speed(step)));
  }
  static void exit(Log& log) { log.add("halt"); }
};

struct Longer {
  std::size_t than = 0;

  static void describe(Members<Longer>& members) { members.field("than", &Longer::than); }
  bool operator()(const Log& log) const { return log.words.size() > than; }
};

Registry game() {
  Registry registry;
  registry.action("Walk", Walk{}, "Follows a route.").action("Dash", Dash{}).decision("Longer", Longer{});
  return registry;
}

/// A file whose one state has this action, on line 3.
Model with_action(const std::string& action) {
  return checked(io::parse(R"({"flinch": 1, "parameters": {"pace": "float", "level": "int", "on": "bool"},
    "layers": [{"name": "L", "states": [{"name": "A", "actions": [
)" + action + "]}]}]}",
                           "enemy.json"));
}

TEST_CASE("A file sets an action's fields, and the rest keep their defaults") {
  const auto run = [](const std::string& action) {
    Log log;
    ReactionController controller{checked(compile<Log>(with_action(action), game()))};
    controller.set("level", 4);
    for (int i = 0; i < 3; ++i) controller.tick(log, dt);
    controller.stop(log);
    return log.take();
  };
  CHECK(run(R"({"type": "Walk"})") == "step 0.5 1@1 2@1 1@1 halt");
  CHECK(
      run(R"({"type": "Walk", "speed": 0.1, "route": [7, 8, 9], "sound": "clank", "pause": 2, "gait": 1, "loud": true})") ==
      "clank! running 2 7@0.1 8@0.1 9@0.1 halt");
  CHECK(run(R"({"type": "Walk", "speed": "level"})") == "step 0.5 1@4 2@4 1@4 halt");
}

TEST_CASE("Agents differ by a tied field, and each has its own data") {
  const auto definition = checked(compile<Log>(with_action(R"({"type": "Walk", "speed": "pace"})"), game()));
  ReactionController slow{definition};
  ReactionController fast{definition};
  slow.set("pace", 0.5F);
  fast.set("pace", 3);
  Log log;
  slow.tick(log, dt);
  slow.tick(log, dt);
  fast.tick(log, dt);
  CHECK(log.take() == "step 0.5 1@0.5 2@0.5 step 0.5 1@3");
  CHECK(data_of<Walk::Data>(slow, "A")->next == 2);
  CHECK(data_of<Walk::Data>(fast, "A")->next == 1);
}

TEST_CASE("A variant that is given its base's registry again still reports a type for another context") {
  Registry registry;
  registry.function("dash", [](Player&) {});
  Builder<Log> variant{registry};
  variant.extends(*Builder<Log>{registry}.build());
  variant.reaction("Dash").run("dash");
  check_error(variant.build().diagnostics(), "Player', but this definition is for 'flinch::test::Log'");
}

TEST_CASE("A wrong use of a registered type is an error with its line") {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"type": "Wlak"})", "did you mean 'Walk'"},
      {R"({"type": "Walk", "sped": 1})", "did you mean 'speed'"},
      {R"({"type": "Walk", "speed": 11})", "out of range"},
      {R"({"type": "Walk", "route": [1, 10]})", "out of range"},
      {R"({"type": "Walk", "gait": 256})", "out of range"},
      {R"({"type": "Walk", "pause": -1})", "out of range"},
      {R"({"type": "Walk", "route": 1})", "takes a list"},
      {R"({"type": "Walk", "speed": "pase"})", "did you mean 'pace'"},
      {R"({"type": "Walk", "speed": "on"})", "cannot be tied"},
      {R"({"type": "Dash"})", "Player', but this definition is for 'flinch::test::Log'"},
  };
  for (const auto& row : cases) {
    const Diagnostics errors = compile<Log>(with_action(row.first), game()).diagnostics();
    check_error(errors, row.second);
    check_error(errors, "enemy.json:3:");
  }
}

TEST_CASE("A decision from a file picks between a true and a false target") {
  const auto definition = checked(compile<Log>(checked(io::parse(R"({"flinch": 1,
    "decisions": {"long": {"type": "Longer", "than": 3}},
    "layers": [{"name": "L", "transitions": [{"when": "long", "to": "Yes", "else": "No"}],
                "states": [{"name": "Start"}, {"name": "Yes"}, {"name": "No"}]}]})")),
                                               game()));
  ReactionController controller{definition};
  Log log{"abc"};
  controller.tick(log, dt);
  CHECK(controller.is_active("No"));
  log.words += "d";
  controller.tick(log, dt);
  CHECK(controller.is_active("Yes"));
}

TEST_CASE("The catalog lists the registry, and checks files without the game") {
  Registry registry = game();
  registry.function("ring", [](Log&) {})
      .function("ring", [](Player&) {})
      .function(
          "ring", [](Log&) {}, "Again.");
  const Catalog catalog = checked(io::parse_catalog(io::to_text(registry.catalog())));
  REQUIRE(catalog.types.size() == 5);
  const auto named = [&](std::string_view help) {
    return *std::find_if(catalog.types.begin(), catalog.types.end(),
                         [&](const TypeInfo& type) { return type.help == help; });
  };
  CHECK(named("Again.").context == "flinch::test::Log");
  const TypeInfo walk = named("Follows a route.");
  REQUIRE(walk.fields.size() == 6);
  CHECK((walk.fields[0].tieable && walk.fields[0].min == 0.1 && walk.fields[0].help == "Metres a second."));
  CHECK((walk.fields[1].list && walk.fields[1].default_value == Json::array({1, 2})));
  CHECK(rehearse(with_action(R"({"type": "Walk", "speed": 2})"), &catalog));
  check_error(rehearse(with_action(R"({"type": "Walk", "speed": 20})"), &catalog).diagnostics(),
              "out of range");
}

TEST_CASE("A builder writes an action object as a file would, under its registered name") {
  Builder<Log> b{Registry{}.action("Stroll", Walk{})};
  auto pace = b.real("pace", 2);
  auto state = b.layer("L").state("A").action(Walk{.speed = pace, .route = {5}}).action(Walk{.sound = "tap"});
  const auto definition = checked(b.build());
  const model::Action& first = definition.model().layers[0].states[0].actions[0];
  CHECK(first.type.text == "Stroll");
  CHECK(first.fields["speed"].as_string() == "pace");
  CHECK(b.registry().catalog().types.size() == 1);
  Log log;
  ReactionController{definition}.tick(log, dt);
  CHECK(log.take() == "step 0.5 tap 0.5 5@2 1@1");

  state.action(Walk{.speed = 99});
  check_error(b.build().diagnostics(), "99 is more than 10");
}

struct Shout {
  std::string word;
  float reach = std::numeric_limits<float>::infinity();

  static void describe(Members<Shout>& members) { members.field("reach", &Shout::reach); }
  void execute(Log& log) const { log.add(word + to_string(reach)); }
};

TEST_CASE("A builder keeps what an action's fields cannot say") {
  Builder<Log> b;
  b.reaction("R").action(Shout{"a"}).action(Shout{"b", 2});
  Log log;
  ReactionController{checked(b.build())}.tick(log, dt);
  CHECK(log.take() == "ainf b2");
}

struct Sloppy {
  void execute() const {}

  int a = 0;
  std::string text;

  static void describe(Members<Sloppy>& members) {
    members.field("type", &Sloppy::a);
    members.field("a", &Sloppy::a).range(1, 2);
    members.field("a", &Sloppy::a);
    members.field("b", &Sloppy::a).range(2, 1);
    members.field("text", &Sloppy::text).range(0, 1);
  }
};

TEST_CASE("Mistakes in a description are reported when compiling") {
  Registry registry;
  registry.action("Sloppy", Sloppy{}).message<Sloppy>("sloppy").function("", [] {});
  const Diagnostics errors = compile(Model{}, registry).diagnostics();
  for (const char* text :
       {"'type' of 'Sloppy' has a name that files reserve", "'a' of 'Sloppy' has a default outside",
        "'a' of 'Sloppy' is described twice", "ends before it begins", "has a range but is no number",
        "'text' of 'sloppy' must be a bool, a number, an enum or an id", "registered with no name"}) {
    check_error(errors, text);
  }
}

TEST_CASE("A registry gives enum ids to a file's names, and binds for a derived context") {
  struct Loud : Player, Log {};
  Registry registry;
  registry.parameter(Gait::run, "go")
      .state(Gait::run, "B")
      .reaction(Gait::run, "R")
      .state(Gait::walk, "Absent");
  registry.function<Loud>("say", Say{"hello"}).function("nothing", nullptr);
  ReactionController controller{
      checked(compile<Loud>(checked(io::parse(R"({"flinch": 1, "parameters": {"go": "trigger"},
    "reactions": [{"name": "R", "when": "go", "do": ["say", "nothing"]}],
    "layers": [{"name": "L", "states": [{"name": "A", "transitions": [{"when": "go", "to": "B"}]}, {"name": "B"}]}]})")),
                            registry))};
  Loud loud;
  controller.fire(Gait::run);
  CHECK(controller.tick(loud, dt) == Status::ok);
  CHECK((controller.current() == Gait::run && controller.is_reacting(Gait::run)));
  CHECK(loud.take() == "hello");
}

struct Point {
  float x = 0;
  double y = 0;

  bool operator==(const Point&) const = default;
};

void describe(Members<Point>& members) {
  members.save("x", &Point::x);
  members.save("y", &Point::y);
}

struct Memory {
  std::int64_t wide = 0;
  std::int8_t narrow = 0;
  bool seen = false;
  Gait gait = Gait::walk;
  std::string name{};
  std::vector<Point> trail{};
  std::array<Duration, 2> times{};
  std::optional<int> target{};
  std::vector<bool> visited{};
  const void* cache = nullptr;

  bool operator==(const Memory&) const = default;

  static void describe(Members<Memory>& members) {
    members.save("wide", &Memory::wide);
    members.save("narrow", &Memory::narrow);
    members.save("seen", &Memory::seen);
    members.save("gait", &Memory::gait);
    members.save("name", &Memory::name);
    members.save("trail", &Memory::trail);
    members.save("times", &Memory::times);
    members.save("target", &Memory::target);
    members.save("visited", &Memory::visited);
    members.skip(&Memory::cache);
  }
};

template <class Class>
Definition<> define_with() {
  Builder<> b;
  b.layer("L").state<Class>("A");
  return checked(b.build());
}

TEST_CASE("A snapshot keeps every kind of described member") {
  const auto definition = define_with<Memory>();
  const Memory full{INT64_MIN, -128, true,         Gait::run, "Zoë", {{1, -2}, {0.5F, 1e300}},
                    {0.5, 2},  -7,   {true, false}};
  ReactionController source{definition};
  ReactionController target{definition};
  std::vector<std::byte> blank;
  std::vector<std::byte> bytes;
  REQUIRE(take_snapshot(source, blank));
  *data_of<Memory>(source, "A") = full;
  REQUIRE(take_snapshot(source, bytes));

  REQUIRE(restore_snapshot(target, bytes));
  CHECK(*data_of<Memory>(target, "A") == full);
  REQUIRE(restore_snapshot(target, blank));
  CHECK(*data_of<Memory>(target, "A") == Memory{});
}

TEST_CASE("Saved members have fixed bytes, and any that do not fit are refused") {
  const Registry registry = Registry{}.state_class("Memory", Memory{});
  const detail::Binding& binding = *detail::bindings_of(registry).entries[0];
  const auto definition = define_with<Memory>();
  const detail::Program& program = detail::Access::program(definition);
  const detail::Behaviour use = binding.make(binding, {}, definition);
  const Memory memory{.wide = -300, .narrow = 1, .seen = true, .name = "a", .target = 0};
  std::vector<std::byte> bytes;
  detail::ByteWriter out{bytes};
  detail::save_members(program, *use.data.members, &memory, out);
  std::vector<int> numbers;
  for (const std::byte byte : bytes) numbers.push_back(std::to_integer<int>(byte));
  REQUIRE(numbers == std::vector<int>{0xD7, 4, 2, 1, 0, 1, 'a', 0, 2, 0, 0, 1, 0, 0});

  const auto loads = [&](std::span<const std::byte> given) {
    return detail::load_members(program, *use.data.members, nullptr, given);
  };
  CHECK(loads(bytes));
  for (std::size_t size = 0; size < bytes.size(); ++size) CHECK_FALSE(loads({bytes.data(), size}));
  // A bool of 3, then lengths that the text, the vector, the array and the optional cannot have.
  for (const std::size_t at : {3U, 5U, 7U, 8U, 11U}) {
    std::vector<std::byte> broken = bytes;
    broken[at] = std::byte{at == 3 || at >= 8 ? std::uint8_t{3} : std::uint8_t{100}};
    CHECK_FALSE(loads(broken));
  }
  bytes.push_back({});
  CHECK_FALSE(loads(bytes));
}

struct Silent {
  int count = 0;
};

struct HidesInPadding {
  float seconds = 0;
  bool kept = false;
  bool forgotten = false;

  static void describe(Members<HidesInPadding>& members) {
    members.save("seconds", &HidesInPadding::seconds);
    members.save("kept", &HidesInPadding::kept);
  }
};

class LeavesAGap {
 public:
  static void describe(Members<LeavesAGap>& members) { members.save("kept", &LeavesAGap::kept_); }
  void update() { kept_ += ++forgotten_; }

 private:
  int forgotten_ = 0;
  int kept_ = 0;
};

TEST_CASE("A snapshot is refused, by name, for data that has not said all that it holds") {
  std::vector<std::byte> bytes;
  check_error(take_snapshot(ReactionController{define_with<Silent>()}, bytes).diagnostics(), "Silent");
  check_error(take_snapshot(ReactionController{define_with<HidesInPadding>()}, bytes).diagnostics(),
              "HidesInPadding");
  check_error(take_snapshot(ReactionController{define_with<LeavesAGap>()}, bytes).diagnostics(),
              "LeavesAGap");
  CHECK(take_snapshot(ReactionController{define_with<Stateless>()}, bytes));
}

}  // namespace
}  // namespace flinch::test
