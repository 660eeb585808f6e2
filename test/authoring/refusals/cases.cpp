// Mistakes that must not compile. After each case's name is how its first error must begin.
#include "flinch/builder.hpp"
#include "flinch/controller.hpp"
#include "flinch/crowd.hpp"
#ifdef SLOT_WITH_A_COPY
#include "flinch/signals.hpp"
#endif

struct Player {};
struct Enemy {
  int hp;
};

struct Dash {
  void execute(Player&) const {}
};

struct Counter {
  int count = 0;
  void execute() { ++count; }
};

struct Misspelt {
  void whenever(Enemy&) const {}
};

class Shy {
  void update() {}
};

class Deaf {
  using Handlers = flinch::On<>;
};

struct HalfRight {
  void enter(Enemy&) {}
  // NOLINTNEXTLINE(readability-identifier-naming): the mistake
  void Update(Enemy&) {}
};

struct Slip {
  void update(Enemy&) {}
  void eixt(Enemy&) {}
};

struct Idle {
  void whenever(Enemy&) {}
};

struct Timed {
  struct Data {
    int ticks;
  };
  // NOLINTNEXTLINE(readability-identifier-naming): the mistake
  void Execute(Data&) const {}
};

struct Forgetful {
  struct Data {
    int ticks;
  };
  void execute(Data data) const { ++data.ticks; }
};

class Sealed final {
  void update() {}

 public:
  void enter() {}
};

struct Overloaded {
  virtual ~Overloaded() = default;
  virtual void draw() {}
  void update(Enemy&) {}
  void update(Enemy&, int) {}
};

struct Hit {};

struct Unlisted {
  void enter() {}
  void on(const Hit&) {}
};

class Orphan {
  static constexpr auto parent = "Idle";

 public:
  void update() {}
};

class Meek {
  static constexpr bool overrides_parent = true;

 public:
  void update() {}
};

void misuse(flinch::Builder<Enemy>& b, [[maybe_unused]] flinch::ReactionController<Enemy>& controller) {
  auto grounded = b.boolean("grounded");
  auto hp = b.integer("hp");
  auto idle = b.layer("Body").state("Idle");
  auto reaction = b.reaction("Act").when(grounded && hp > 0 && in(idle));

#if 0
#elif defined(FLOAT_FOR_A_BOOL)             // a bool parameter takes a bool
  controller.set(grounded, 1.5F);
#elif defined(NUMBER_AGAINST_A_BOOL)        // a number is compared with a number
  reaction.when(hp < grounded);
#elif defined(ORDERED_ID)                   // an enum or an id
  reaction.when(b.id("target") < b.id("home"));
#elif defined(ORDERED_BOOL)                 // a bool is compared with a bool
  reaction.when(grounded > 0);
#elif defined(NUMBER_AS_A_CONDITION)        // a number is not a condition
  reaction.when(grounded && hp);
#elif defined(STATE_AS_A_CONDITION)         // a state is not a condition
  reaction.when(grounded && idle);
#elif defined(PLAIN_BOOL)                   // a condition is made of handles
  reaction.when(!idle);
#elif defined(FLOAT_ASSIGNED_TO_AN_INT)     // the value must have the parameter
  reaction.run(assign(hp, 0.5));
#elif defined(ACTION_OF_ANOTHER_CONTEXT)    // this is written for another context type
  idle.action(Dash{});
#elif defined(LAMBDA_OF_ANOTHER_CONTEXT)    // this is written for another context type
  reaction.run([](Player&) {});
#elif defined(CONTEXT_BY_VALUE)             // take the context by reference
  reaction.run([](Enemy) {});
#elif defined(GUARD_THAT_WRITES)            // take the context by reference, const in a decision
  reaction.when([](Enemy&) { return true; });
#elif defined(MUTABLE_LAMBDA)               // every agent shares this callback
  reaction.run([count = 0]() mutable { ++count; });
#elif defined(ACTION_THAT_CHANGES)          // actions, messages and a state
  idle.action(Counter{});
#elif defined(PRIVATE_PHASE)                // update must be public
  idle.state<Shy>("Shy");
#elif defined(PRIVATE_HANDLERS)             // Handlers must be public
  idle.state<Deaf>("Deaf");
#elif defined(COROUTINE_KEEPS_CONTEXT)      // a coroutine outlives its context
  idle.run([](flinch::Routine<Enemy>, Enemy&) -> flinch::Task { co_return; });
#elif defined(FOREIGN_AWAITABLE)            // only its controller may resume a Task
  struct Job : std::suspend_always {
    void await_suspend(std::coroutine_handle<> waiter) const { waiter.resume(); }
  };
  idle.run([](flinch::Routine<Enemy>) -> flinch::Task { co_await Job{}; });
#elif defined(HUGE_MESSAGE)                 // a message or argument takes at most 64 bytes
  b.message<std::array<char, 65>>("essay");
#elif defined(FLOAT_AS_A_FIRST_INT)         // an int parameter takes an integer
  b.integer("gold", 2.5);
#elif defined(TWO_FLOATS)                   // a callback takes one float at most
  reaction.run([](float, float) {});
#elif defined(ACTION_WITHOUT_CODE)          // this action has none of enter
  idle.action(Misspelt{});
#elif defined(GUARD_WITH_A_ROUTINE)         // a decision or a guard is no coroutine
  reaction.when([](flinch::Routine<>) { return true; });
#elif defined(COROUTINE_KEEPS_STEP)         // a coroutine outlives its Step
  [](flinch::Routine<Enemy>, flinch::Step&) -> flinch::Task { co_return; };
#elif defined(MISSPELT_UPDATE)              // this class has no update
  idle.state<HalfRight>("HalfRight");
#elif defined(MISSPELT_EXIT)                // this class has no exit
  flinch::Registry{}.state_class("Slip", Slip{});
#elif defined(MISSPELT_EXECUTE)             // this class has no update (or, as an action, execute)
  idle.action(Timed{});
#elif defined(CLASS_WITHOUT_CODE)           // this state class has no data and none of enter
  idle.state<Idle>("Idle");
#elif defined(FINAL_CLASS)                  // remove final
  idle.state<Sealed>("Sealed");
#elif defined(OVERLOADED_PHASE)             // update must be public, and neither overloaded
  idle.state<Overloaded>("Overloaded");
#elif defined(UNLISTED_HANDLER)             // list this class
  idle.state<Unlisted>("Unlisted");
#elif defined(PRIVATE_PARENT)               // parent must be public and static
  idle.state<Orphan>("Orphan");
#elif defined(PRIVATE_OVERRIDE)             // overrides_parent must be public
  idle.state<Meek>("Meek");
#elif defined(DATA_BY_VALUE)                // take the agent
  idle.action(Forgetful{});
#elif defined(GENERIC_COPY)                 // take the context by reference, as auto&
  reaction.run([](auto enemy) { ++enemy.hp; });
#elif defined(GENERIC_COPY_AND_STEP)        // take the context by reference, as auto&
  flinch::Registry{}.function<Enemy>("heal", [](auto enemy, const auto&) { ++enemy.hp; });
#elif defined(SLOT_WITH_A_COPY)             // take the context by reference
  flinch::Signals<Enemy>{}.state_entered.connect(
      [](Enemy enemy, flinch::State, flinch::Step&) { ++enemy.hp; });
#elif defined(MESSAGE_OR_DATA)              // this parameter could be the message or the state
  idle.with(Hit{}).on([](const Hit&) {});
#elif defined(DATA_MEMBER_AS_AN_EFFECT)     // an effect is a member function
  reaction.run(&Enemy::hp);
#elif defined(RETURNED_EFFECT)              // what a callback returns is not run
  reaction.run([hp] { return subtract(hp, 1); });
#elif defined(INTEGER_DT)                   // this time is not a bare integer
  Enemy enemy{};
  controller.tick(enemy, 16U);
#elif defined(INTEGER_DT_FOR_A_CROWD)       // this time is not a bare integer
  flinch::Crowd<Enemy>::create(*b.build())->tick({}, 16);
#elif defined(INTEGER_DT_FOR_A_SPLIT_TICK)  // this time is not a bare integer
  flinch::Crowd<Enemy>::create(*b.build())->begin_tick(16L);
#elif defined(INTEGER_BUFFER)               // a buffer is not a bare integer
  b.trigger("jump").buffer(80);
#elif defined(INTEGER_FADE)                 // a fade is not a bare integer
  b.layer("Arms").fade(100);
#elif defined(INTEGER_FADE_OF_A_REQUEST)    // this time is not a bare integer
  Enemy enemy{};
  controller.change_to(enemy, "Idle", {.time = 200});
#elif defined(FADE_AS_AN_ARGUMENT)          // this would be the request's argument
  Enemy enemy{};
  controller.change_to(enemy, "Idle", flinch::Percent{25});
#else
  reaction.run(subtract(hp, 1));
#endif
}
