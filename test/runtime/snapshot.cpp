#include "flinch/snapshot.hpp"

#include <bit>
#include <cstdint>
#include <set>
#include <vector>

#include "allocations.hpp"
#include "flinch/checkpoint.hpp"
#include "flinch/coroutine.hpp"
#include "flinch/data.hpp"
#include "flinch/explain.hpp"
#include "flinch/registry.hpp"
#include "flinch/reload.hpp"
#include "flinch/saved_game.hpp"
#include "persist/crc.hpp"
#include "subject.hpp"
#include "support/catch.hpp"
#include "support/hex.hpp"

namespace flinch::test {
namespace {

constexpr std::string_view everything = R"json(
  "parameters": {"on": "bool", "hp": {"type": "int", "value": 5}, "vx": "float", "go": "trigger",
                 "jump": {"type": "trigger", "buffer": 0.1}, "key": {"type": "trigger", "latch": true}},
  "reactions": [{"name": "Coast", "when": "within(on, 0.1)"}],
  "layers": [{"name": "L", "states": [
    {"name": "Play", "states": [{"name": "A", "transitions": [{"to": "B"}]}, {"name": "B"}],
     "transitions": [{"when": "go", "push": "Menu"}]},
    {"name": "Menu", "transitions": [{"when": "held(vx > 1, 1)", "to": "Play", "history": "deep"}]}]}])json";

void play(Player& player) {
  player.controller.set("on", true);
  player.controller.set("vx", 1.5);
  player.tick();
  player.controller.fire("jump");
  player.controller.fire("key");
  player.press("go");
  player.tick(2);
  player.controller.fire("go");
}

struct Count {
  struct Data {
    int ticks = 0;
    static void describe(Members<Data>& members) { members.save("ticks", &Data::ticks); }
  };
  void execute(Data& data) const { ++data.ticks; }
};

struct Secretive {
  struct Data {
    int ticks = 0;
  };
  void execute(Data& data) const { ++data.ticks; }
};

struct Tally {
  int begun = 0;
};

Task two_ticks(Routine<Tally> routine) {
  ++routine.context().begun;
  co_await routine.next_tick();
}

Task four_ticks(Routine<Tally> routine) {
  routine.context().begun += 100;
  for (int tick = 0; tick < 3; ++tick) co_await routine.next_tick();
}

ReactionController<Tally> with_code(std::string_view states) {
  Registry registry;
  registry.action("Count", Count{})
      .action("Secretive", Secretive{})
      .function("slow", &two_ticks)
      .function("long", &four_ticks);
  const auto definition = compile<Tally>(
      parsed(R"("layers": [{"name": "L", "states": [)" + std::string{states} + "]}]"), registry);
  REQUIRE(to_string(definition.diagnostics()).empty());
  return ReactionController<Tally>{*definition};
}

}  // namespace

TEST_CASE("bytes stored by the first release still open") {
  constexpr std::string_view snapshot =
      "464c7301c0404f71465e3ccf01808cb716eb050000000000c03f80c69b0b001d0080e3cd05030480c69b0b010180c69b"
      "0b0280e3cd05036669eab9";
  constexpr std::string_view game =
      "464c670106026f6e00026870010276780202676f03046a756d7003036b6579030105436f61737405014c046004506c61"
      "7902014100014200044d656e750002b1e3957ae0c1ce490100005cd1f8a08ae7be5c02010400020001808cb716050000"
      "000000c03fbd80c69b0b000080e3cd0503030480c69b0b010180c69b0b0280e3cd05030e9260ee";
  Player player{everything};
  play(player);

  Player restored{everything};
  CHECK(messages(restore_snapshot(restored.controller, from_hex(snapshot))).empty());
  CHECK(leaves(restored.controller) == "L/Menu");
  CHECK(restored.controller.definition().path(restored.controller.peek()) == "L/Play/B");
  CHECK(restored.controller.time_in("Menu") == Duration{2.0 / 60});
  Player loaded{everything};
  CHECK(messages(load_game(loaded.controller, from_hex(game))).empty());
  CHECK(snapshot_of(loaded.controller) == snapshot_of(player.controller));
  CHECK(snapshot_of(restored.controller) == snapshot_of(player.controller));
}

TEST_CASE("equal states give equal bytes") {
  Player first{everything};
  Player second{everything};
  first.controller.set("vx", std::bit_cast<float>(0xFFC00123U));
  second.controller.set("vx", std::bit_cast<float>(0x7FC00000U));
  first.controller.set("on", true);
  first.press("jump");
  first.controller.set("on", false);
  second.tick();
  CHECK(snapshot_of(first.controller) != snapshot_of(second.controller));
  first.tick(10);
  second.tick(10);
  CHECK(snapshot_of(first.controller) == snapshot_of(second.controller));
}

TEST_CASE("a CRC of a snapshot or a saved game follows the state") {
  Player player{everything};
  std::set<std::uint64_t> sums;
  const auto add = [&](auto crc, const Bytes& bytes) {
    crc.process_bytes(bytes.data(), bytes.size());
    sums.insert(crc.checksum());
  };
  for (int hp = 0; hp < 10; ++hp) {
    player.controller.set("hp", hp);
    for (const Bytes& bytes : {snapshot_of(player.controller), saved_game_of(player.controller)}) {
      add(boost::crc_32_type{}, bytes);
      add(detail::Crc64{}, bytes);
    }
  }
  CHECK(sums.size() == 40);
}

TEST_CASE("only what bears on behaviour makes another definition") {
  const Bytes bytes = snapshot_of(Player{everything}.controller);
  const auto opens_with = [&](std::string_view old_text, std::string_view new_text) {
    std::string keys{everything};
    Player player{keys.replace(keys.find(old_text), old_text.size(), new_text)};
    return static_cast<bool>(restore_snapshot(player.controller, bytes));
  };
  CHECK(opens_with("vx > 1, 1", " vx>1,1"));
  CHECK(opens_with(R"("name": "B")",
                   R"("name": "B", /* note */ "meta": {"position": [1, 2]}, "formerly": ["C"])"));
  CHECK(opens_with(R"("on": "bool")", R"("on": {"type": "bool", "value": false})"));
  CHECK_FALSE(opens_with("vx > 1", "vx > 2"));
  CHECK_FALSE(opens_with("deep", "shallow"));
  CHECK_FALSE(opens_with("0.1}", "0.2}"));
  CHECK_FALSE(opens_with("Coast", "Glide"));
}

TEST_CASE("refused bytes are refused with their cause") {
  Player player{everything};
  const Bytes whole = snapshot_of(player.controller);
  const auto cause = [&](const Bytes& bytes) {
    return messages(restore_snapshot(player.controller, bytes)).at(0);
  };
  const auto edited = [&](std::size_t at, int value) {
    Bytes bytes = whole;
    bytes[at] = static_cast<std::byte>(value);
    return bytes;
  };
  CHECK(cause({}) == "the snapshot is cut short: it has only 0 bytes");
  CHECK(cause(edited(0, 'X')) == "these bytes are not a flinch snapshot");
  CHECK(cause(edited(3, 3)) == "the snapshot has format version 3, and this release reads versions 1 to 2");
  CHECK(cause(edited(20, 9)) == "the snapshot is cut short or corrupt: its checksum is wrong");
  CHECK(cause(resealed(edited(20, 9))) ==
        "the snapshot is corrupt: it holds no state that a controller can be in");
  CHECK(cause(saved_game_of(player.controller)) == "these bytes are a saved game, not a snapshot");
  CHECK(cause(snapshot_of(Player{R"("layers": [])"}.controller))
            .starts_with("the snapshot is of another definition"));
}

TEST_CASE("rollback allocates nothing, even while recording") {
  Player player{everything};
  Recorder recorder{4};
  recorder.attach(player.controller);
  Bytes bytes;
  bytes.reserve(256);
  const std::size_t before = allocations();
  play(player);
  const bool taken{take_snapshot(player.controller, bytes)};
  player.tick(70);
  const bool restored{restore_snapshot(player.controller, bytes)};
  const std::size_t after = allocations();
  CHECK((taken && restored));
  CHECK(after == before);
}

TEST_CASE("nothing is saved or replaced from inside a callback") {
  struct Meddler : Observer {
    void on_event(const Event& event, Step&) override {
      if (event.kind != Event::Kind::tick_ended) return;
      for (const auto& result : {take_snapshot(*controller, bytes), restore_snapshot(*controller, bytes),
                                 save_game(*controller, bytes), load_game(*controller, bytes),
                                 reload(*controller, controller->definition())}) {
        refusals +=
            !result && messages(result)[0].ends_with("from inside one of the controller's callbacks") ? 1 : 0;
      }
    }
    AnyController* controller = nullptr;
    Bytes bytes;
    int refusals = 0;
  } meddler;
  Player player{everything};
  meddler.controller = &player.controller;
  const Bytes before = meddler.bytes = snapshot_of(player.controller);
  player.controller.add_observer(meddler);
  player.tick();
  CHECK(meddler.refusals == 5);
  CHECK(meddler.bytes == before);
}

TEST_CASE("per-agent data is in a snapshot, or is named") {
  Tally tally;
  auto counting = with_code(R"({"name": "A", "actions": [{"type": "Count"}]})");
  counting.tick(tally, 0.1);
  const Bytes bytes = snapshot_of(counting);
  counting.tick(tally, 0.1);
  REQUIRE(restore_snapshot(counting, bytes));
  CHECK(data_of<Count::Data>(counting, "A")->ticks == 1);

  Bytes kept = bytes;
  const Lines errors =
      messages(take_snapshot(with_code(R"({"name": "A", "actions": [{"type": "Secretive"}]})"), kept));
  REQUIRE(errors.size() == 1);
  CHECK(errors[0].starts_with(
      "cannot take a snapshot: the action 'Secretive' of the state 'L/A' keeps per-agent data"));
  CHECK(kept == bytes);
}

TEST_CASE("a suspended coroutine is an error unless its state restarts on restore") {
  Tally tally;
  Bytes bytes;
  SECTION("a body") {
    auto controller = with_code(R"({"name": "A", "do": ["slow"]})");
    controller.tick(tally, 0.1);
    CHECK(messages(take_snapshot(controller, bytes)) ==
          Lines{"cannot take a snapshot: the coroutine 'slow' is suspended, and its state 'L/A' lacks "
                "restart_on_restore"});
    controller.tick(tally, 0.1);
    REQUIRE(restore_snapshot(controller, snapshot_of(controller)));
    controller.tick(tally, 0.1);
    CHECK(tally.begun == 1);
  }
  SECTION("a body that restarts") {
    auto controller = with_code(R"({"name": "A", "do": ["slow"], "restart_on_restore": true})");
    controller.tick(tally, 0.1);
    REQUIRE(restore_snapshot(controller, snapshot_of(controller)));
    controller.tick(tally, 0.1);
    CHECK(tally.begun == 2);
  }
  SECTION("a peer that has restarted it differs until both are done") {
    const std::string_view state = R"({"name": "A", "do": ["long"], "restart_on_restore": true})";
    const double dt = GENERATE(0.0, 0.1);
    auto steady = with_code(state);
    auto restarted = with_code(state);
    steady.tick(tally, dt);
    REQUIRE(restore_snapshot(restarted, snapshot_of(steady)));
    for (int tick = 0; tick <= 4; ++tick) {
      CHECK((snapshot_of(steady) == snapshot_of(restarted)) == (tick == 4));
      CHECK((checksum(steady) == checksum(restarted)) == (tick == 4));
      steady.tick(tally, dt);
      restarted.tick(tally, dt);
    }
  }
  SECTION("one that has finished stays finished when its list is edited") {
    auto controller = with_code(R"({"name": "A", "do": ["slow"]})");
    for (int tick = 0; tick < 2; ++tick) controller.tick(tally, 0.1);
    auto edited = with_code(R"({"name": "A", "do": ["long", "slow"]})");
    REQUIRE(messages(load_game(edited, saved_game_of(controller))).empty());
    edited.tick(tally, 0.1);
    CHECK(tally.begun == 101);
    CHECK(messages(reload(edited, edited.definition())) ==
          Lines{"a coroutine of the state 'L/A' was suspended, and does not go on from there"});
  }
  SECTION("a change") {
    auto controller =
        with_code(R"({"name": "A", "exit": ["slow"], "transitions": [{"to": "B"}]}, {"name": "B"})");
    Recorder recorder;
    recorder.attach(controller);
    controller.start(tally);
    const Bytes at_rest = snapshot_of(controller);
    controller.tick(tally, 0.1);
    CHECK(messages(take_snapshot(controller, bytes)) ==
          Lines{"cannot take a snapshot while a change in the layer 'L' waits on a coroutine"});
    CHECK_FALSE(reload(controller, controller.definition()));
    controller.tick(tally, 0.1);
    CHECK(recorder.latest().why("B")->at(0).verdict == Verdict::changing);
    controller.change_to(tally, "A");
    controller.tick(tally, 0.1);
    REQUIRE(controller.is_changing());
    REQUIRE(restore_snapshot(controller, at_rest));
    CHECK_FALSE(controller.is_changing());
    CHECK(leaves(controller) == "L/A");
  }
}

}  // namespace flinch::test
