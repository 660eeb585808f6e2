#include <memory>
#include <string>
#include <type_traits>

#include "flinch/model.hpp"
#include "flinch/reload.hpp"
#include "helpers.hpp"
#include "types/namesakes.hpp"

// Types and handles are not taken for others of the same name, size or address.
namespace flinch::test {
namespace {

// Nothing typed can be assigned to through a reference that has lost its type.
static_assert(std::is_convertible_v<Definition<Log>&, const AnyDefinition&>);
static_assert(!std::is_convertible_v<Definition<Log>&, AnyDefinition&>);
static_assert(!std::is_assignable_v<Definition<Log>&, Definition<>>);
static_assert(std::is_convertible_v<Trigger&, const Parameter&>);
static_assert(!std::is_convertible_v<Trigger&, Parameter&>);
static_assert(!std::is_move_assignable_v<AnyController> && !std::is_move_assignable_v<Agent>);

template <class To, class From>
concept Braces = requires(From from) {
  To{from};
};
static_assert(Braces<Parameter, Float> && !Braces<Trigger, Float> && !Braces<Trigger, Parameter>);

// types/namesakes.cpp has others of these names and sizes.
struct Bruise {
  int damage = 0;
};
enum class Button { jump };

TEST_CASE("A type of the same name and size from another source file or binary is another type") {
  const Namesakes others = GENERATE(namesakes_in_this_program(), namesakes_in_a_plug_in());
  int heard = 0;
  Builder<> b;
  auto jump = b.boolean(Button::jump, "jump");
  b.layer("L").on([&](const Bruise& bruise) { heard += bruise.damage; }).on([&](const Yell& yell) {
    heard += yell.volume;
  });
  ReactionController agent{checked(b.build())};

  CHECK(others.send_bruise(agent) == Status::unknown_message);
  CHECK(others.set_button(agent) == Status::unknown_name);
  CHECK((heard == 0 && !agent.get(jump)));
  CHECK(agent.send(Bruise{1}) == Status::ok);
  CHECK(agent.set(Button::jump, true) == Status::ok);
  CHECK(others.send_yell(agent) == Status::ok);
  CHECK(heard == 11);
}

TEST_CASE("Local types of one name are different contexts, enums and data") {
  struct World {
    int hp = 0;
  };
  enum class Posture { idle };
  struct Skin {
    int colour = 0;
  };
  Builder<World> b;
  auto idle = b.layer("L").state(Posture::idle, "Idle").with(Skin{});
  ReactionController agent{checked(b.build())};
  CHECK(shared_data_of<Skin>(agent.definition(), idle) != nullptr);
  {
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
    struct World {
      float x = 0;
    };
    enum class Posture { idle };
    struct Skin {
      float shine = 0;
    };
#pragma GCC diagnostic pop
    const AnyDefinition other = checked(Builder<World>{}.build());
    check_error(reload(agent, other).diagnostics(), "context");
    CHECK_FALSE(agent.definition().state(Posture::idle));
    CHECK_FALSE(idle.as<Posture>());
    CHECK(shared_data_of<Skin>(agent.definition(), idle) == nullptr);
  }
}

TEST_CASE("A handle does not fit a definition that took the memory of its own") {
  const auto make = [](bool compiled) {
    Builder<> b;
    b.integer("hp");
    return checked(compiled ? compile(checked(b.model())) : b.build());
  };
  const bool compiled = GENERATE(false, true);
  for (int round = 0; round < 20; ++round) {
    const Int stale = checked(make(compiled).parameter<Int>("hp"));
    CHECK(ReactionController{make(compiled)}.set(stale, 1) == Status::foreign_handle);
  }
}

TEST_CASE("Assigning to the handle in what a builder returned does not redirect its other calls") {
  Builder<> b;
  auto mine = b.boolean("mine");
  Bool& handle = mine;
  handle = Bool{};
  mine.formerly("ours");
  CHECK(checked(b.model()).parameters.at(0).formerly.at(0).text == "ours");
}

TEST_CASE("A callback that captures its own builder's handles is freed with the last definition") {
  const auto token = std::make_shared<int>();
  {
    Builder<> b;
    auto idle = b.layer("L").state("Idle");
    idle.run([idle, token](Step& step) { step.change_to(idle); });
    CHECK(ReactionController{checked(b.build())}.tick(dt) == Status::ok);
  }
  CHECK(token.use_count() == 1);
}

TEST_CASE("Generic callbacks take the context by any reference, and a guard may read a copy") {
  Builder<Log> b;
  b.reaction("R")
      .when([](auto log) { return log.words.empty(); })
      .run([](auto& log) { log.add("a"); }, [](auto&& log) { log.add("b"); },
           [](auto& log, auto&) { log.add("c"); }, [](auto&& log, const Step&) { log.add("d"); });
  Log log;
  ReactionController{checked(b.build())}.tick(log, dt);
  CHECK(log.take() == "a b c d");
}

TEST_CASE("A phase may call a function with a name like its own") {
  struct Polite {
    void update(Log& log) { tick(log); }
    void tick(Log& log) { log.add(std::to_string(++entry)); }
    int entry = 0;
    const Log* parent = nullptr;
  };
  Builder<Log> b;
  b.layer("L").state<Polite>("A");
  Log log;
  ReactionController{checked(b.build())}.tick(log, dt);
  CHECK(log.take() == "1");
}

TEST_CASE("A builder refuses what it would otherwise lose") {
  Builder<> b;
  auto hp = b.integer("hp");
  auto idle = b.layer("L").state("Idle");
  const auto expect = [&](std::string_view text) { check_error(b.build().diagnostics(), text); };
  SECTION("a wide first value") {
    b.integer("id", 0x80100007U);
    expect("the first value of 'id' does not fit");
  }
  SECTION("a wide literal in a condition") {
    b.reaction("R").when(hp == 0x80100007U);
    expect("2148532231");
  }
  SECTION("a wide literal in an effect") {
    b.reaction("R").run(assign(hp, 0x80100007U));
    expect("2148532231");
  }
  SECTION("a second message") {
    idle.to(idle).on(b.message("hit")).on(b.message("heal"));
    expect("waits on two messages");
  }
  SECTION("a second otherwise") {
    idle.to(idle).when(hp > 0).otherwise(idle).otherwise(idle);
    expect("'otherwise' twice");
  }
  SECTION("a message of a builder that is gone") {
    idle.to(idle).on(Builder<>{}.message("hit"));
    expect("from another builder");
  }
  SECTION("a trigger named as a function") {
    b.trigger("jumped");
    idle.enter("jumped");
    expect("'jumped' is not registered; did you mean 'fire jumped'?");
  }
}

}  // namespace
}  // namespace flinch::test
