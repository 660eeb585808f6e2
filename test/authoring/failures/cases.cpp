// With no argument, lists what each mistake must say as it stops the program. With a number, makes that one.
#include <array>
#include <cstdio>
#include <optional>
#include <string>
#include <utility>

#include "flinch/crowd.hpp"
#include "flinch/explain.hpp"
#include "flinch/flinch.hpp"

using namespace flinch;

namespace {

struct World {};

void read_a_failed_result() {
  Builder<> b;
  b.layer("L").state("A").to("Typo");
  const ReactionController controller{*b.build()};
}

void replace_the_handler() {
  set_failure_handler(
      [](std::string_view message) { std::fputs(("engine says " + std::string{message}).c_str(), stderr); });
  read_a_failed_result();
}

void outlive_the_builder() {
  auto layer = Builder<>{}.layer("L");
  layer.state("A");
}

void outlive_a_replaced_builder() {
  Builder<> b;
  auto jump = b.trigger("jump");
  b = Builder<>{};
  jump.latch();
}

void use_a_moved_builder() {
  Builder<> b;
  const Builder<> other = std::move(b);
  b.layer("L");  // NOLINT(bugprone-use-after-move)
}

void destroy_a_running_controller() {
  std::optional<ReactionController<>> controller;
  Builder<> b;
  b.reaction("R").run([&] { controller.reset(); });
  controller.emplace(*b.build()).tick(0.1);
}

void destroy_a_running_crowd() {
  std::optional<Crowd<>> crowd;
  Builder<> b;
  b.reaction("R").run([&] { crowd.reset(); });
  crowd.emplace(*Crowd<>::create(*b.build())).add();
  crowd->tick(0.1);
}

void steal_a_visited_controller() {
  std::optional<ReactionController<>> stolen;
  auto crowd = *Crowd<>::create(*Builder<>{}.build());
  crowd.visit(crowd.add(), [&](ReactionController<>& agent) { stolen = std::move(agent); });
}

template <class Use>
void keep_a_routine(Use use) {
  std::optional<Routine<World>> kept;
  Builder<World> b;
  b.layer("L").state("A").run([&](Routine<World> self) -> Task {
    kept = self;
    co_return;
  });
  World world;
  ReactionController controller{*b.build()};
  controller.tick(world, 0.1);
  use(*kept);
}

struct Case {
  const char* text;
  void (*make)();
};

constexpr std::array cases{
    Case{"unknown state 'Typo'", read_a_failed_result},
    Case{"engine says flinch: the value of a failed Result", replace_the_handler},
    Case{"after its Builder was destroyed", outlive_the_builder},
    Case{"after its Builder was destroyed", outlive_a_replaced_builder},
    Case{"after it was moved from", use_a_moved_builder},
    Case{"a controller was destroyed", destroy_a_running_controller},
    Case{"a crowd was destroyed", destroy_a_running_crowd},
    Case{"was moved or assigned to", steal_a_visited_controller},
    Case{"a Routine made a request", [] { keep_a_routine([](auto& self) { self.change_to("A"); }); }},
    Case{"a Routine was asked",
         [] { keep_a_routine([](auto& self) { static_cast<void>(self.context()); }); }},
    Case{"a tick that it does not have", [] { static_cast<void>(Recorder{}.latest()); }},
};

}  // namespace

int main(int count, char** arguments) {
  if (count == 1) {
    for (const Case& each : cases) std::puts(each.text);
  } else {
    cases.at(std::stoul(arguments[1])).make();
  }
}
