// flinch_soak TICKS: runs one controller for that many ticks, with all that a game does to it, and fails if
// the heap grows. A crowd and a controller with coroutines run beside it.

#include <malloc.h>
#include <sys/resource.h>

#include <cstdio>
#include <cstdlib>

#include "flinch/coroutine.hpp"
#include "flinch/crowd.hpp"
#include "flinch/explain.hpp"
#include "flinch/io.hpp"
#include "flinch/registry.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/reload.hpp"
#include "flinch/snapshot.hpp"
#include "support/need.hpp"
#include "support/play.hpp"

namespace {

using namespace flinch;
using test::need;

constexpr unsigned long ticks_a_round = 10'000;
constexpr unsigned long stages = 10;
/// malloc counts the freed blocks in its caches as in use, so run this with the thread cache off, as `./dev
/// soak` does.
constexpr std::size_t allowance = 16 * 1024;

struct Boss {
  unsigned long long swings = 0;
};

/// Its state is left now before it ends and now after, so frames are both cancelled and finished.
Task attack(Routine<Boss> routine) {
  const std::string on_the_heap(100, 'x');
  co_await routine.wait(0.05);
  routine.context().swings += on_the_heap.empty() ? 0U : 1U;
}

Definition<Boss> boss_definition() {
  Registry registry;
  registry.function("attack", attack);
  return need(compile<Boss>(need(io::parse(R"({"flinch": 1, "parameters": {"angry": "bool"}, "layers": [
    {"name": "Mood", "states": [
      {"name": "Wait", "transitions": [{"when": "angry", "to": "Attack"}]},
      {"name": "Attack", "do": ["attack"], "transitions": [{"when": "!angry", "to": "Wait"}]}]}]})")),
                            registry));
}

class World {
 public:
  World() {
    for (std::size_t i = 0; i < crowd_contexts_.size(); ++i) crowd_.add();
  }

  void run_round() {
    for (unsigned long tick = 0; tick < ticks_a_round; ++tick) {
      play_.tick(guard_, context_);
      if (tick % 10 == 0) tick_boss();
      if (tick % 1000 == 0) tick_crowd();
    }
    need(take_snapshot(guard_, bytes_));
    guard_ = ReactionController(definition_);
    need(restore_snapshot(guard_, bytes_));

    Recorder recorder(4);
    recorder.attach(guard_);
    play_.tick(guard_, context_);
    need(recorder.latest().why("Jump"));

    definition_ = need(definition_.revise(definition_.model()));
    need(reload(guard_, definition_));
    need(reload(crowd_, definition_));
  }

  [[nodiscard]] unsigned long long swings() const { return boss_context_.swings; }

 private:
  void tick_boss() {
    boss_.set("angry", play_.draw(4) != 0);
    boss_.tick(boss_context_, 1 / 60.F);
  }

  void tick_crowd() {
    crowd_.remove(crowd_.at(play_.draw(crowd_contexts_.size())));
    crowd_.add();
    play_.tick(crowd_, crowd_contexts_);
  }

  Definition<Rehearsal> definition_ =
      need(rehearse(need(io::load("test/stored/format_1/guard.flinch.json"))));
  test::Play play_{definition_, 1};
  ReactionController<Rehearsal> guard_{definition_};
  Rehearsal context_;
  Crowd<Rehearsal> crowd_ = need(Crowd<Rehearsal>::create(definition_));
  std::vector<Rehearsal> crowd_contexts_ = std::vector<Rehearsal>(100);
  ReactionController<Boss> boss_{boss_definition()};
  Boss boss_context_;
  std::vector<std::byte> bytes_;
};

std::size_t heap_in_use() {
  const auto heap = mallinfo2();
  return heap.uordblks + heap.hblkhd;
}

}  // namespace

int main(int argc, char** argv) {
  char* rest = nullptr;
  const unsigned long rounds = argc == 2 ? std::strtoul(argv[1], &rest, 10) / ticks_a_round / stages : 0;
  if (rounds == 0 || *rest != '\0' || *argv[1] == '-') {
    std::fprintf(stderr, "Usage: flinch_soak TICKS, which is at least %lu\n", ticks_a_round * stages);
    return 2;
  }

  World world;
  std::puts("      ticks  heap bytes  peak resident KiB");
  std::size_t first = 0;
  bool flat = true;
  for (unsigned long stage = 1; stage <= stages; ++stage) {
    for (unsigned long round = 0; round < rounds; ++round) world.run_round();
    const std::size_t heap = heap_in_use();
    if (stage == 1) first = heap;
    flat = flat && heap <= first + allowance;
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    std::printf("%11lu %11zu %18ld\n", stage * rounds * ticks_a_round, heap, usage.ru_maxrss);
  }

  if (first == 0 || world.swings() == 0) {
    std::fputs("The heap could not be measured, or no coroutine ran.\n", stderr);
    return 1;
  }
  std::puts(flat ? "Memory stayed flat." : "Memory grew.");
  return flat ? 0 : 1;
}
