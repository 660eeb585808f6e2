#include "flinch/checkpoint.hpp"

#include <set>
#include <string>

#include "allocations.hpp"
#include "flinch/coroutine.hpp"
#include "flinch/data.hpp"
#include "flinch/registry.hpp"
#include "flinch/reload.hpp"
#include "subject.hpp"
#include "support/catch.hpp"

namespace flinch::test {
namespace {

constexpr std::string_view pausing = R"json(
  "parameters": {"hp": "int", "go": "trigger"},
  "layers": [{"name": "L", "states": [{"name": "Play", "transitions": [{"when": "go", "push": "Menu"}]},
                                      {"name": "Menu", "transitions": [{"when": "after(0.1)", "pop": true}]}]}])json";

struct Diary {
  std::string text;
  int cache = 0;

  static void describe(Members<Diary>& members) {
    members.save("text", &Diary::text);
    members.skip(&Diary::cache);
  }
  void update() {
    text += '.';
    ++cache;
  }
};

struct Bare {
  int ticks = 0;
  void update() { ++ticks; }
};

struct Hidden {
  std::string text;
  void update() { text += '.'; }
};

template <class Class>
ReactionController<> running_class() {
  Registry registry;
  registry.state_class("Class", Class{});
  return ReactionController{*compile(
      parsed(R"("layers": [{"name": "L", "states": [{"name": "A", "actions": [{"type": "Class"}]}]}])"),
      registry)};
}

Task linger(Routine<int> routine) {
  ++routine.context();
  co_await routine.wait(1);
}

}  // namespace

TEST_CASE("a checkpoint brings a controller back, and allocates only the first time") {
  Player player{pausing};
  Checkpoint checkpoint;
  REQUIRE(take_checkpoint(player.controller, checkpoint));
  player.controller.set("hp", 7);
  player.press("go");
  const Bytes paused = snapshot_of(player.controller);

  const std::size_t before = allocations();
  const bool taken{take_checkpoint(player.controller, checkpoint)};
  const std::uint64_t sum = checksum(player.controller);
  player.tick(10);
  const bool restored{restore_checkpoint(player.controller, checkpoint)};
  const std::size_t after = allocations();
  CHECK((taken && restored && after == before));
  CHECK(snapshot_of(player.controller) == paused);
  CHECK(checksum(player.controller) == sum);

  const Checkpoint moved = std::move(checkpoint);
  ReactionController other{rehearsed(pausing)};
  CHECK(messages(restore_checkpoint(other, moved)) ==
        Lines{"the checkpoint is of another definition, or of this one before a reload"});
  CHECK(messages(restore_checkpoint(other, Checkpoint{})) ==
        Lines{"the checkpoint is empty: none has been taken into it"});
}

TEST_CASE("a checksum follows the state, and not the compilation") {
  Player first{pausing};
  Player second{pausing};
  std::set<std::uint64_t> sums;
  for (int tick = 0; tick < 20; ++tick) {
    for (Player* player : {&first, &second}) player->press("go");
    CHECK(checksum(first.controller) == checksum(second.controller));
    sums.insert(checksum(first.controller));
  }
  CHECK(sums.size() == 20);
}

TEST_CASE("a checkpoint copies saved members, and whole objects that are trivially copyable") {
  Checkpoint checkpoint;
  const auto roll_back = [&](ReactionController<>& controller) {
    controller.tick(0.1);
    REQUIRE(take_checkpoint(controller, checkpoint));
    controller.tick(0.1);
    REQUIRE(restore_checkpoint(controller, checkpoint));
  };
  auto diarist = running_class<Diary>();
  roll_back(diarist);
  CHECK(data_of<Diary>(diarist, "A")->text == ".");
  CHECK(data_of<Diary>(diarist, "A")->cache == 2);

  auto bare = running_class<Bare>();
  roll_back(bare);
  CHECK(data_of<Bare>(bare, "A")->ticks == 1);
  (void)checksum(bare);
  CHECK(bare.tick(0.1) == Status::undescribed_data);

  CHECK(messages(take_checkpoint(running_class<Hidden>(), checkpoint)).at(0).find("Hidden") !=
        std::string::npos);
  CHECK(restore_checkpoint(bare, checkpoint));
}

TEST_CASE("a checkpoint starts a suspended coroutine over, or is refused") {
  const bool restarts = GENERATE(true, false);
  Registry registry;
  registry.function("linger", &linger);
  ReactionController controller{*compile<int>(
      parsed(R"("layers": [{"name": "L", "states": [{"name": "A", "do": ["linger"], "restart_on_restore": )" +
             std::string{restarts ? "true" : "false"} + "}]}]"),
      registry)};
  int begun = 0;
  controller.tick(begun, 0.1);
  Checkpoint checkpoint;
  CHECK(static_cast<bool>(take_checkpoint(controller, checkpoint)) == restarts);
  CHECK(static_cast<bool>(restore_checkpoint(controller, checkpoint)) == restarts);
  controller.tick(begun, 0.1);
  CHECK(begun == (restarts ? 2 : 1));
}

}  // namespace flinch::test
