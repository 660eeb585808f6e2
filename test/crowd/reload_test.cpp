#include <string>

#include "fixtures.hpp"
#include "flinch/reload.hpp"

namespace flinch::test {
namespace {

struct Hummer {
  const AnyCrowd* crowd = nullptr;
  int humming = 0;
  std::uint32_t named_index = 0;
};

struct Hum {
  struct Data {
    int volume = 0;
    static void describe(Members<Data>& members) { members.save("volume", &Data::volume); }
  };
  int volume = 1;

  static void describe(Members<Hum>& members) { members.field("volume", &Hum::volume); }
  void enter(Hummer& hummer, Data& data) const { hummer.humming += data.volume = volume; }
  void exit(Hummer& hummer, Data& data, Step& step) const {
    hummer.humming -= data.volume;
    hummer.named_index = hummer.crowd->agent_of(step).index;
  }
};

Definition<Hummer> choir_of(const std::string& states) {
  return define<Hummer>(R"({"flinch": 1, "layers": [{"name": "L", "states": [)" + states + "]}]}",
                        Registry{}.action("Hum", Hum{}));
}

struct Choir {
  Choir() {
    for (Hummer& hummer : hummers) hummer.crowd = &crowd;
    crowd.tick(hummers, frame);
  }
  [[nodiscard]] int total() const {
    int sum = 0;
    for (const Hummer& hummer : hummers) sum += hummer.humming;
    return sum;
  }

  Crowd<Hummer> crowd = crowd_of(choir_of(R"({"name": "A", "actions": [{"type": "Hum"}]})"), 1030);
  std::vector<Hummer> hummers = std::vector<Hummer>(1030);
};

TEST_CASE("a crowd's next tick or start runs what a reload owes each agent") {
  Choir choir;
  const bool falls_silent = GENERATE(true, false);
  REQUIRE(reload(choir.crowd, choir_of(R"({"name": "A", "actions": [{"type": "Hum", "volume": 5}]})")));
  CHECK(choir.crowd.entered("A").count() == 1030);
  REQUIRE(reload(choir.crowd,
                 choir_of(falls_silent ? R"({"name": "B"})"
                                       : R"({"name": "B", "actions": [{"type": "Hum", "volume": 2}]})")));
  CHECK(choir.total() == 1030);

  const int call = GENERATE(0, 1, 2);
  if (call == 2) {
    choir.crowd.begin_tick(frame);
    choir.crowd.tick_blocks(choir.hummers, {1, 2});
    choir.crowd.tick_blocks(choir.hummers, {0, 1});
  }
  CHECK((call == 0   ? choir.crowd.tick(choir.hummers, frame)
         : call == 1 ? choir.crowd.start(choir.hummers)
                     : choir.crowd.end_tick()) == Status::ok);
  CHECK(choir.total() == (falls_silent ? 0 : 2060));
  CHECK(choir.hummers[1029].named_index == 1029);
  CHECK(choir.crowd.entered("B").count() == 1030);
  choir.crowd.tick(choir.hummers, frame);
  CHECK(choir.total() == (falls_silent ? 0 : 2060));
}

TEST_CASE("a visit pays one agent's debt, and a newcomer inherits none") {
  Choir choir;
  REQUIRE(reload(choir.crowd, choir_of(R"({"name": "A"})")));
  choir.crowd.visit(choir.crowd.at(3), [&](auto& agent) {
    CHECK_FALSE(reload(agent, agent.definition()));
    return agent.stop(choir.hummers[3]);
  });
  CHECK(choir.total() == 1029);
  choir.crowd.remove(choir.crowd.at(4));
  choir.crowd.add();
  choir.crowd.tick(choir.hummers, frame);
  CHECK((choir.total() == 1 && choir.hummers[4].humming == 1));
}

TEST_CASE("a crowd's owed enters are saved and restored, and its owed exits run once") {
  Choir choir;
  REQUIRE(reload(choir.crowd, choir_of(R"({"name": "A", "actions": [{"type": "Hum", "volume": 2}]})")));
  const bool encodes = GENERATE(true, false);
  std::vector<std::byte> bytes;
  CrowdCheckpoint checkpoint;
  const Result<void> taken =
      encodes ? take_snapshot(choir.crowd, bytes) : take_checkpoint(choir.crowd, checkpoint);
  CHECK((taken && taken.diagnostics().size() == 1));
  const std::uint64_t owing = checksum(choir.crowd);
  for (const int total : {2060, 4120}) {
    REQUIRE((encodes ? restore_snapshot(choir.crowd, bytes) : restore_checkpoint(choir.crowd, checkpoint)));
    CHECK(checksum(choir.crowd) == owing);
    choir.crowd.start(choir.hummers);
    CHECK(choir.total() == total);
  }
}

}  // namespace
}  // namespace flinch::test
