#include "keeper.hpp"

#include <map>

#include "flinch/checkpoint.hpp"
#include "flinch/crowd.hpp"
#include "flinch/data.hpp"
#include "flinch/saved_game.hpp"
#include "flinch/snapshot.hpp"
#include "persist/envelope.hpp"
#include "support/catch.hpp"
#include "support/hex.hpp"

namespace flinch::test {
namespace {

/// What the first release wrote after one tick. The crowd has agents at the indices 0 and 2.
const std::map<std::string, std::string_view> keeper_in_format_1{
    {"snapshot",
     "464c7301bbe570a85997c21b0180e3cd050000804001000000000180e3cd05002b00000006808080800400e707045a6fc3ab"
     "0280808080808080fc3f8080808080808080c00102010001809a9da801600a1242"},
    {"save",
     "464c670102046d6f6f640204646179730100020453686f700104044f70656e000001064b6565706572010990f6993edc93eb"
     "3620f91c2aa7db9a0180e3cd0500008040010000000180e3cd05002b00000006808080800400e707045a6fc3ab0280808080"
     "808080fc3f8080808080808080c00102010001809a9da80123b9adb0"},
    {"crowd",
     "464c6301bbe570a85997c21b0300000000000000a15bc283fd4c2a765982300d010000000100000001000000050500050043"
     "0000000180e3cd050000804001000000000180e3cd05002b00000006808080800400e707045a6fc3ab0280808080808080fc"
     "3f8080808080808080c00102010001809a9da801430000000180e3cd050000804001000000000180e3cd05002b0000000680"
     "8080800400e707045a6fc3ab0280808080808080fc3f8080808080808080c00102010001809a9da801"},
};

std::vector<std::byte> stored_keeper(int format, const std::string& extension) {
  if (format == 1) return from_hex(keeper_in_format_1.at(extension));
  const std::string text = *io::read_file("test/stored/format_2/keeper/keeper." + extension);
  const auto bytes = std::as_bytes(std::span{text});
  return {bytes.begin(), bytes.end()};
}

struct LaterKeeper : Keeper {
  int visits = 7;

  static void describe(Members<LaterKeeper>& members) {
    members.save("visits", &LaterKeeper::visits);
    list(members);
  }
};

void check_keeper(const Keeper& keeper, const Agent& agent) {
  CHECK((keeper.ammo == 3 && keeper.gold == -500 && keeper.name == "Zoë" && keeper.greed(agent) == 4));
  CHECK((keeper.place == std::array{1.5, -2.0} && keeper.met == std::vector{true, false}));
  CHECK(keeper.shut == Duration{0.5});
}

TEST_CASE("Stored per-agent data opens whole, and is written as format 2 has it") {
  const int format = GENERATE(1, 2);
  const std::string extension = GENERATE("snapshot", "save");
  ReactionController controller{keeper_definition()};
  const std::vector<std::byte> bytes = stored_keeper(format, extension);
  const Result<void> opened =
      extension == "save" ? load_game(controller, bytes) : restore_snapshot(controller, bytes);
  REQUIRE(to_string(opened.diagnostics()).empty());
  check_keeper(*data_of<Keeper>(controller, "Open"), controller);
  std::vector<std::byte> again;
  REQUIRE((extension == "save" ? save_game(controller, again) : take_snapshot(controller, again)));
  CHECK((again == stored_keeper(2, extension)));
}

TEST_CASE("A stored crowd's per-agent data opens whole, and is written as format 2 has it") {
  auto crowd = *Crowd<>::create(keeper_definition());
  REQUIRE(to_string(restore_snapshot(crowd, stored_keeper(GENERATE(1, 2), "crowd")).diagnostics()).empty());
  CHECK(crowd.visit(crowd.at(2), [](auto& agent) { check_keeper(*data_of<Keeper>(agent, "Open"), agent); }) ==
        Status::ok);
  std::vector<std::byte> again;
  REQUIRE(take_snapshot(crowd, again));
  CHECK((again == stored_keeper(2, "crowd")));
}

TEST_CASE("A forged saved game is refused, or leaves a controller that runs") {
  const std::vector<std::byte> whole = stored_keeper(2, "save");
  const auto definition = keeper_definition<LaterKeeper>("5");
  std::size_t refused = 0;
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::vector<std::byte> bytes = whole;
    bytes[bit / 8] ^= static_cast<std::byte>(1U << bit % 8);
    detail::seal(bytes);
    ReactionController controller{definition};
    const std::uint64_t before = checksum(controller);
    if (load_game(controller, bytes, SavedBy::anyone)) {
      controller.start();
      REQUIRE(controller.tick(0.1) == Status::ok);
    } else {
      ++refused;
      REQUIRE(checksum(controller) == before);
    }
  }
  CHECK(refused > whole.size());
}

TEST_CASE("A stored saved game outlives a new member and a tuned field") {
  ReactionController controller{keeper_definition<LaterKeeper>("5")};
  REQUIRE(load_game(controller, stored_keeper(GENERATE(1, 2), "save")));
  const LaterKeeper& keeper = *data_of<LaterKeeper>(controller, "Open");
  check_keeper(keeper, controller);
  CHECK((keeper.visits == 7 && keeper.speed == 5));
  controller.start();
  CHECK(controller.get<int>("days") == 1);
}

}  // namespace
}  // namespace flinch::test
