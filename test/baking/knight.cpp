#include "knight.hpp"

namespace flinch::test::knight_code {

Task form_up(Routine<Knight> self) {
  const MarchOrder* order = self.step().argument<MarchOrder>();
  self.context().log.push_back("forms up at " + to_string(Value{order->pace}));
  co_await self.wait(0.05);
  self.context().log.emplace_back("formed");
}

Registry knight_registry() {
  Registry registry;
  registry.decision("Near", Near{})
      .action("Lunge", Lunge{})
      .function("raise_shield", [](Knight& self) { self.log.emplace_back("shield"); })
      .function("form_up", form_up)
      .message<Hit>("hit")
      .message<MarchOrder>("order")
      .state(Pose::stand, "Stand");
  return registry;
}

}  // namespace flinch::test::knight_code
