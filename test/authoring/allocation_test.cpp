#include <cstddef>
#include <cstdlib>
#include <memory_resource>
#include <new>

#include "helpers.hpp"

namespace {

std::size_t allocations = 0;

}  // namespace

// The array forms are not replaced: they call these, or under a sanitizer pair up with each other.
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
  ++allocations;
  return std::malloc(size != 0 ? size : 1);
}
void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc{};
}
// Not inlined, or GCC takes the pair for new and free.
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }

namespace flinch::test {
namespace {

/// The default resource uses the aligned forms of new, which this counts instead.
class CountingResource : public std::pmr::memory_resource {
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    ++allocations;
    return std::pmr::new_delete_resource()->allocate(bytes, alignment);
  }
  void do_deallocate(void* memory, std::size_t bytes, std::size_t alignment) override {
    std::pmr::new_delete_resource()->deallocate(memory, bytes, alignment);
  }
  [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override {
    return this == &other;
  }
};

enum class Id { speed, pause };

struct Tally {
  int jumps = 0;
  int damage = 0;
  int resumed = 0;
};

struct Blow {
  int damage = 0;

  static void describe(Members<Blow>& members) { members.field("damage", &Blow::damage); }
};

struct Fighter {
  int blows = 0;

  void hit(const Blow& blow, Tally& tally) {
    ++blows;
    tally.damage += blow.damage;
  }
  using Handlers = On<&Fighter::hit>;
};

struct Listener : Observer {
  int events = 0;

  void on_event(const Event&, Step&) override { ++events; }
};

TEST_CASE("Nothing allocates in set, fire, tick, send or a request, from the first tick on") {
  Builder<Tally> b;
  auto speed = b.real(Id::speed, "speed");
  auto jump = b.trigger("jump").buffer(0.5);
  b.message<Blow>("hit");
  b.reaction("Jump").when(jump && within(speed > 0, 1)).run([](Tally& tally, Step& step) {
    ++tally.jumps;
    step.send(Blow{1});
    step.change_to("Walk", Blow{});
  });
  auto body = b.layer("Body").stack(1);
  auto alive = body.state<Fighter>("Alive");
  auto walk = alive.state("Walk"), run = alive.state("Run");
  walk.to(run).when(speed > 1).when([](const Tally& tally) { return tally.jumps > 0; });
  body.state(Id::pause, "Pause").run([](Routine<Tally> self) -> Task {
    co_await self.next_tick();
    ++self.context().resumed;
  });

  const bool observed = GENERATE(false, true);
  CountingResource memory;
  const auto definition = checked(b.build(&memory));
  std::pmr::memory_resource* const usual = std::pmr::set_default_resource(&memory);
  Listener listener;
  const std::size_t at_first = allocations;
  ReactionController agent{definition};
  if (observed) agent.add_observer(listener);

  Tally tally;
  const Value three[] = {3};
  int faults = 0;
  const std::size_t before = allocations;
  for (int round = 0; round < 50; ++round) {
    for (const Status status :
         {agent.set(speed, 2), agent.set("speed", 3), agent.set(Id::speed, 4), agent.fire(jump),
          agent.tick(tally, dt), agent.tick(tally, dt), agent.send(tally, Blow{2}),
          agent.send(tally, "hit", three), agent.push(tally, Id::pause), agent.tick(tally, dt),
          agent.tick(tally, dt), agent.pop(tally), agent.replace(tally, "Body/Alive/Run"),
          agent.change_to(tally, walk), agent.clear_stack(tally)}) {
      faults += status != Status::ok ? 1 : 0;
    }
  }
  const Status misuse = agent.set("no such parameter, with a name too long for a small string", 1);
  agent.stop(tally);
  const std::size_t after = allocations;
  std::pmr::set_default_resource(usual);

  CHECK(after == before);
  CHECK(before > at_first);
  CHECK((faults == 0 && misuse == Status::unknown_name));
  CHECK((tally.jumps == 50 && tally.damage == 300 && tally.resumed == 50));
  CHECK((listener.events > 0) == observed);
}

}  // namespace
}  // namespace flinch::test
