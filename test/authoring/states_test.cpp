#include <memory>
#include <vector>

#include "flinch/data.hpp"
#include "flinch/io.hpp"
#include "helpers.hpp"

// State classes, messages and the stack.
namespace flinch::test {
namespace {

enum Stance { ground, idle, running, air, frozen };

struct Hit {
  int damage = 0;
  float angle = 0;
  bool critical = false;

  static void describe(Members<Hit>& members) {
    members.field("damage", &Hit::damage);
    members.field("angle", &Hit::angle);
    members.field("critical", &Hit::critical);
  }
};

std::string name_of(const Agent& agent, State state) { return std::string{agent.definition().name(state)}; }

struct Chatty {
  static void enter(Log& log, Step& step) {
    const auto* argument = step.argument<std::string>();
    log.add("+" + name_of(step, step.state()) + "<" + name_of(step, step.from()) +
            (argument != nullptr ? *argument : ""));
  }
  void update(Log& log, State state, Step& step, float seconds) {
    elapsed += seconds;
    log.add(name_of(step, state));
  }
  static void exit(Log& log, Step& step) {
    log.add("-" + name_of(step, step.state()) + ">" + name_of(step, step.to()));
  }

  float elapsed = 0;
};

struct Running : Chatty {
  static constexpr auto parent = ground;
};

struct Frozen : Chatty {
  static constexpr auto parent = "Ground";
  static constexpr bool overrides_parent = true;
};

Definition<Log> define_hero() {
  Builder<Log> b;
  auto body = b.layer("Body");
  body.state<Chatty>(ground, "Ground").state<Chatty>(idle, "Idle");
  body.state<Chatty>(air, "Air");
  body.state<Running>(running, "Running");
  body.state<Frozen>(frozen, "Frozen");
  return checked(b.build());
}

TEST_CASE("change_to exits up to the common ancestor and enters down, telling each state why") {
  Log log;
  ReactionController hero{define_hero()};
  hero.start(log);
  CHECK(log.take() == "+Ground< +Idle<");
  CHECK(hero.change_to(log, running, std::string{"!"}) == Status::ok);
  CHECK(log.take() == "-Idle>Running +Running<Idle!");
  hero.change_to(log, air, 5);
  CHECK(log.take() == "-Running>Air -Ground>Air +Air<Running");
  hero.change_to(log, frozen);
  CHECK(log.take() == "-Air>Frozen +Ground<Air +Frozen<Air");
}

TEST_CASE("The tree and its times can be asked by enum") {
  const auto definition = define_hero();
  CHECK(definition.parent(running) == ground);
  const std::vector<State> children = definition.children(ground);
  REQUIRE(children.size() == 3);
  CHECK((children[0] == idle && children[1] == running && children[2].as<Stance>() == frozen));

  Log log;
  ReactionController hero{definition};
  hero.tick(log, dt);
  hero.change_to(log, running);
  hero.tick(log, dt);
  CHECK((hero.current() == running && hero.previous() == idle));
  CHECK((hero.is_active(ground) && !hero.is_active(idle)));
  CHECK(hero.time_in(ground).seconds() == 0.5);
  CHECK(hero.time_in(running).seconds() == 0.25);
}

TEST_CASE("A class extends its parent's update or overrides it, and its members are per agent") {
  const auto definition = define_hero();
  Log log;
  ReactionController hero{definition};
  const ReactionController other{definition};
  hero.change_to(log, running);
  log.take();
  hero.tick(log, dt);
  CHECK(log.take() == "Ground Running");
  hero.change_to(log, frozen);
  log.take();
  hero.tick(log, dt);
  CHECK(log.take() == "Frozen");
  CHECK(data_of<Chatty>(hero, ground)->elapsed == dt);
  CHECK(data_of<Chatty>(other, ground)->elapsed == 0);
  CHECK(data_of<Chatty>(hero, frozen) == nullptr);
}

TEST_CASE("A class whose parent is missing or ambiguous is a diagnostic") {
  Builder<Log> b;
  auto body = b.layer("Body");
  body.state<Frozen>("Early");
  body.state("A").state("Ground");
  body.state("B").state("Ground");
  body.state<Frozen>("Torn");
  check_error(b.build().diagnostics(), "'Early' names the parent 'Ground', which must be declared before it");
  check_error(b.build().diagnostics(), "'Torn' names the parent 'Ground', which is ambiguous");
}

struct Armour {
  int plates = 1;
  std::unique_ptr<int> blows = std::make_unique<int>(0);

  static void describe(Members<Armour>& members) { members.field("plates", &Armour::plates); }

  bool absorb(const Hit& hit, Log& log) {
    ++*blows;
    if (plates == 0) return false;
    --plates;
    log.add("clang" + std::to_string(hit.damage));
    return true;
  }
  using Handlers = On<&Armour::absorb>;
};

TEST_CASE("A file uses a state class and waits on a typed message") {
  Registry registry;
  registry.state_class("Armour", Armour{}).message<Hit>("hit");
  const auto definition = checked(
      compile<Log>(checked(io::parse(R"({"flinch": 1, "parameters": {"hp": {"type": "int", "value": 9}},
    "layers": [{"name": "L", "states": [
      {"name": "Up", "actions": [{"type": "Armour", "plates": 2}],
       "transitions": [{"on": "hit", "when": "hit.damage > 3", "to": "Down", "do": ["hp -= hit.damage"]}]},
      {"name": "Down"}]}]})")),
                   registry));
  Log log;
  ReactionController knight{definition};
  knight.send(log, Hit{7});
  const std::vector<Value> by_name{8};
  knight.send(log, "hit", by_name);
  knight.send(log, Hit{3});
  CHECK(log.take() == "clang7 clang8");
  CHECK(knight.is_active("Up"));
  knight.send(log, Hit{4});
  CHECK(knight.is_active("Down"));
  CHECK(knight.get<std::int32_t>("hp") == 5);
  CHECK(*data_of<Armour>(knight, "Up")->blows == 4);
}

TEST_CASE("An agent's object is made from the one given, and destroyed with the agent") {
  struct Holder {
    std::shared_ptr<int> shared;
  };
  const auto shared = std::make_shared<int>(1);
  Builder<> b;
  b.layer("L").state("A", Holder{shared});
  const auto definition = checked(b.build());
  const long before = shared.use_count();
  {
    const ReactionController agent{definition};
    CHECK(data_of<Holder>(agent, "A")->shared == shared);
    CHECK(shared.use_count() == before + 1);
  }
  CHECK(shared.use_count() == before);
}

/// A handler that takes hits of up to `limit`.
auto takes(const std::string& name, int limit) {
  return [name, limit](const Hit& hit, Log& log) {
    log.add(name + std::to_string(hit.damage));
    return hit.damage <= limit;
  };
}

TEST_CASE("A message goes innermost first, then outward until handled, in every layer") {
  Builder<Log> b;
  b.layer("L")
      .on(takes("layer", 9))
      .state("Outer")
      .on(takes("outer", 2))
      .state("Inner")
      .on(takes("inner", 1));
  b.layer("M").state("Other").on([](const Hit&, Log& log) { log.add("other"); });
  Log log;
  ReactionController agent{checked(b.build())};
  agent.send(log, Hit{1});
  CHECK(log.take() == "inner1 other");
  agent.send(log, Hit{3});
  CHECK(log.take() == "inner3 outer3 layer3 other");
  CHECK(agent.send(log, 3.5) == Status::unknown_message);
  CHECK(log.take().empty());
}

TEST_CASE("Two hits in a tick arrive as two, in order, each with its own damage") {
  Builder<Log> b;
  b.reaction("Flurry").run([](Step& step, Log& log) {
    step.send(Hit{2});
    step.send(Hit{5});
    log.add("sent");
  });
  b.layer("L").state("A").on(takes("hit", 9));
  Log log;
  ReactionController{checked(b.build())}.tick(log, dt);
  CHECK(log.take() == "sent hit2 hit5");
}

TEST_CASE("A transition waits on a message, with guards on its payload") {
  Builder<Log> b;
  auto hit = b.message<Hit>("hit");
  auto angle = b.real("angle");
  auto layer = b.layer("L");
  auto up = layer.state("Up"), down = layer.state("Down");
  up.to(down)
      .on(hit)
      .when(hit[&Hit::critical] && hit[&Hit::damage] > 3)
      .when([](const Hit& blow) { return blow.angle < 0; })
      .run(assign(angle, hit[&Hit::angle]),
           [](Log& log, const Hit& blow) { log.add(std::to_string(blow.damage)); });
  Log log;
  ReactionController agent{checked(b.build())};
  agent.tick(log, dt);
  for (const Hit miss : {Hit{3, -1, true}, Hit{4, 1, true}, Hit{4, -1, false}}) agent.send(log, miss);
  CHECK(agent.is_active(up));
  agent.send(log, Hit{4, -1.5F, true});
  CHECK(agent.is_active(down));
  CHECK(agent.get(angle) == -1.5F);
  CHECK(log.take() == "4");
}

TEST_CASE("Reading a member that a message does not describe is a diagnostic") {
  struct Secret {
    int code = 0;
  };
  Builder<> b;
  auto secret = b.message<Secret>("secret");
  auto a = b.layer("L").state("A");
  a.to(a).on(secret).when(secret[&Secret::code] == 1);
  check_error(b.build().diagnostics(), "a member of the message 'secret' is read");
}

TEST_CASE("The stack pushes, pops, replaces and clears, and tells states which") {
  const auto tell = [](const char* sign) {
    return [sign](Log& log, Step& step) {
      const Cause cause = step.cause();
      const char* why = cause == Cause::push      ? "(push)"
                        : cause == Cause::pop     ? "(pop)"
                        : cause == Cause::replace ? "(replace)"
                                                  : "";
      log.add(sign + name_of(step, step.state()) + why);
    };
  };
  Builder<Log> b;
  auto layer = b.layer("Flow").stack(2);
  for (const char* name : {"Play", "Pause", "Options", "Over"})
    layer.state(name).enter(tell("+")).exit(tell("-"));
  Log log;
  ReactionController flow{checked(b.build())};
  flow.tick(log, dt);
  CHECK(flow.pop(log) == Status::stack_empty);
  flow.push(log, "Pause");
  flow.tick(log, dt);
  flow.push(log, "Options");
  CHECK(flow.push(log, "Over") == Status::stack_full);
  CHECK(log.take() == "+Play -Play(push) +Pause(push) -Pause(push) +Options(push)");
  CHECK((flow.stack_depth() == 2 && name_of(flow, flow.peek()) == "Pause"));

  flow.replace(log, "Over");
  flow.pop(log);
  flow.pop(log);
  CHECK(log.take() == "-Options(replace) +Over(replace) -Over(pop) +Pause(pop) -Pause(pop) +Play(pop)");
  CHECK(flow.time_in("Play").seconds() == 0.25);

  flow.push(log, "Pause");
  log.take();
  flow.clear_stack(log);
  CHECK((flow.stack_depth() == 0 && !flow.peek() && flow.is_active("Pause")));
  CHECK(log.take().empty());
}

struct Charge {
  int ticks = 0;

  Task update(Routine<Log> self) {
    for (;; ++ticks) {
      self.context().add("charge" + std::to_string(ticks));
      co_await self.next_tick();
    }
  }
};

struct Fade {
  static Task exit(Routine<> self) { co_await self.wait(dt); }
};

TEST_CASE("Functions, action phases and class phases may be coroutines") {
  Builder<Log> b{Registry{}.reserve_coroutines(2048)};
  auto layer = b.layer("L");
  layer.state<Charge>("A").action(Fade{});
  layer.state("B").run([word = std::string{"late"}](Routine<Log> self) -> Task {
    co_await self.next_tick();
    self.context().add(word);
  });
  Log log;
  ReactionController agent{checked(b.build())};
  agent.tick(log, dt);
  agent.tick(log, dt);
  agent.change_to(log, "B");
  CHECK(agent.is_changing());
  for (int i = 0; i < 3; ++i) CHECK(agent.tick(log, dt) == Status::ok);
  CHECK(log.take() == "charge0 charge1 late");
}

}  // namespace
}  // namespace flinch::test
