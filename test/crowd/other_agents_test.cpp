#include <vector>

#include "crowd/fixtures.hpp"

namespace flinch::test {
namespace {

/// Two agents in one block, either way round, and two in different blocks.
constexpr std::pair<std::size_t, std::size_t> pairs[] = {{0, 5}, {5, 0}, {0, 1030}, {1030, 0}};

TEST_CASE("a callback reads another agent as it was when the tick began, wherever that lies") {
  for (const auto& pair : pairs) {
    CAPTURE(pair.first, pair.second);
    auto crowd = crowd_of(loud_guard(), 1100);
    std::vector<Guard> guards(1100);
    crowd.tick(guards, frame);
    const AgentId other = crowd.at(pair.second);
    bool looked = false;
    guards[pair.first].on_shout = [&](Step& /*step*/) {
      CHECK(crowd.get<std::int32_t>(other, "hp") == 3);
      CHECK(crowd.is_active(other, "Patrol"));
      CHECK(crowd.time_in(other, "Patrol") == frame);
      CHECK_FALSE(crowd.is_reacting(other, "Flinch"));
      CHECK(crowd.active("Chase").count() == 0);
      looked = true;
    };
    crowd.set(crowd.at(pair.first), "alert", true);
    crowd.set(other, "alert", true);
    crowd.fire(other, "hit");
    REQUIRE(crowd.tick(guards, frame) == Status::ok);
    CHECK(looked);
    CHECK(crowd.get<std::int32_t>(other, "hp") == 2);
    CHECK(crowd.active("Chase").count() == 2);
  }
}

TEST_CASE("what a callback does to another agent is seen by the next tick, wherever that lies") {
  for (const auto& pair : pairs) {
    CAPTURE(pair.first, pair.second);
    auto crowd = crowd_of(loud_guard(), 1100);
    std::vector<Guard> guards(1100);
    const AgentId other = crowd.at(pair.second);
    guards[pair.first].on_shout = [&](Step& /*step*/) { crowd.fire(other, "hit"); };
    crowd.set(crowd.at(pair.first), "alert", true);
    crowd.tick(guards, frame);
    CHECK(crowd.get<std::int32_t>(other, "hp") == 3);
    crowd.tick(guards, frame);
    CHECK(crowd.get<std::int32_t>(other, "hp") == 2);
  }
}

TEST_CASE("of several writes to one agent, that of the highest index stands, in any order of blocks") {
  auto crowd = crowd_of(loud_guard(), 2100);
  std::vector<Guard> guards(2100);
  for (const std::int32_t writer : {3, 1500, 2050}) {
    const auto index = static_cast<std::size_t>(writer);
    guards[index].on_shout = [&crowd, writer](Step& /*step*/) { crowd.set(crowd.at(1024), "hp", writer); };
    crowd.set(crowd.at(index), "alert", true);
  }
  crowd.begin_tick(frame);
  for (const std::size_t block : {2U, 0U, 1U}) crowd.tick_blocks(guards, {block, block + 1});
  REQUIRE(crowd.end_tick() == Status::ok);
  CHECK(crowd.get<std::int32_t>(crowd.at(1024), "hp") == 2050);
}

}  // namespace
}  // namespace flinch::test
