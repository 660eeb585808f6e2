#include "flinch/explain.hpp"

#include <optional>
#include <utility>

#include "flinch/reload.hpp"
#include "flinch/snapshot.hpp"
#include "subject.hpp"
#include "support/catch.hpp"

namespace flinch::test {
namespace {

constexpr std::string_view declarations = R"(
  "parameters": {"grounded": "bool", "vx": {"type": "float", "value": 8.3}, "top": {"type": "float", "value": 8},
                 "hp": "int", "jump": "trigger", "dash": {"type": "trigger", "buffer": 0.02}, "Is Up": "bool"},
  "decisions": {"sees": {"type": "Sight"}}, "messages": {"hit": {"fields": {"damage": "int"}}}, )";

struct Recorded : Player {
  explicit Recorded(const std::string& keys, std::size_t ticks = 1)
      : Player(std::string{declarations} + keys), recorder(ticks) {
    recorder.attach(controller);
  }

  [[nodiscard]] Lines why(std::string_view name) const {
    const auto explanations = recorder.latest().why(name);
    if (!explanations) return {explanations.diagnostics().at(0).message};
    Lines lines;
    for (const Explanation& explanation : *explanations) lines.push_back(to_string(explanation));
    return lines;
  }

  Recorder recorder;
};

std::string reaction(const std::string& when) {
  return R"("reactions": [{"name": "R", "when": ")" + when + R"("}])";
}
std::string states(const std::string& list) {
  return R"("layers": [{"name": "L", "states": [)" + list + "]}]";
}

}  // namespace

TEST_CASE("a false condition is explained by the terms that made it so") {
  const std::pair<const char*, const char*> cases[] = {
      {"grounded && vx > 0", "grounded is false"},
      {"vx < 8", "vx < 8 but vx is 8.3"},
      {"vx <= top", "vx <= top but vx is 8.3 and top is 8"},
      {"!(vx > 8)", "!(vx > 8) but vx is 8.3"},
      {"'Is Up' || hp > 0 || 'Is Up'", "'Is Up' is false; hp > 0 but hp is 0"},
      {"!(grounded || hp == 0)", "hp == 0 as hp is 0"},
      {"jump && grounded", "jump lapsed 2 ticks ago; grounded is false"},
      {"jump", "jump was used 2 ticks ago"},
      {"dash && hp > 0", "dash lapsed 1 tick ago; hp > 0 but hp is 0"},
      {"sees", "sees is false"},
      {"grounded && sees", "grounded is false"},
      {"after(1)", "after(1) but the controller has run for 0.05 s"},
      {"held(hp == 0, top)", "held(hp == 0, top) but it has held for 0.0333333 s and top is 8"},
      {"held(grounded, 1)", "held(grounded, 1) but grounded is false"},
      {"within(jump, 0.02)", "within(jump, 0.02) but it was last true 0.0333333 s ago"},
      {"within(grounded, 1)", "within(grounded, 1) but it has not been true in that time"},
      {"held(vx < 8, 1)", "held(vx < 8, 1) but vx is 8.3"},
      {"within(hp == 0, 1, vx > 8)", "within(hp == 0, 1, vx > 8) but it is cancelled because vx is 8.3"},
      {"within(hp == 0, 1, within(jump, 1))",
       "within(hp == 0, 1, within(jump, 1)) but it is cancelled because jump was last true 0.0333333 s ago"},
      {"false", "it says false"},
  };
  for (const auto& row : cases) {
    Recorded player{reaction(row.first)};
    player.controller.fire("dash");
    player.press("jump");
    player.tick(2);
    CHECK(player.why("R") == Lines{std::string{"reaction R: "} + row.second});
  }
}

TEST_CASE("terms have their bytes, truth and values") {
  Recorded player{reaction("!grounded && vx < 8 && sees")};
  player.tick();
  const std::vector<Term> terms = player.recorder.latest().explain("R")->terms;
  REQUIRE(terms.size() == 3);
  CHECK((terms[0].begin == 0 && terms[0].end == 9 && terms[0].truth == true && !terms[0].decisive));
  CHECK((terms[1].begin == 13 && terms[1].end == 19 && terms[1].truth == false && terms[1].decisive));
  CHECK((terms[1].values == std::vector<Value>{8.3F, 8.0F}));
  CHECK((!terms[2].truth && terms[2].sentence == "sees was not asked"));
}

TEST_CASE("a true condition that does not fire says what stopped it") {
  Recorded player{R"("reactions": [{"name": "First", "group": "g"}, {"name": "B", "group": "g"}],
    "layers": [
      {"name": "L", "states": [{"name": "A", "transitions": [{"when": "true", "to": "C", "else": "B"}, {"to": "B"}]},
                               {"name": "B"}, {"name": "C", "transitions": [{"to": "B"}]}, {"name": "D", "transitions": [{"to": "B"}]}]},
      {"name": "M", "stack": 0, "transitions": [{"to": "Dead", "hold": true}, {"to": "Flee"}, {"push": "Flee"}, {"pop": true}],
       "states": [{"name": "Dead"}, {"name": "Flee"}]}])"};
  player.tick();
  CHECK(player.why("L/B") ==
        Lines{"L/A -> else L/B: the condition holds: it says true", "L/A -> L/B: outranked by L/A -> L/C",
              "L/C -> L/B: L/C was not active yet when the tick decided", "L/D -> L/B: L/D is not active"});
  CHECK(player.why("B").at(0) == "reaction B: outranked by First in the group g");
  CHECK(player.why("C") == Lines{"L/A -> L/C: fired"});
  CHECK(player.why("Dead") == Lines{"M -> M/Dead: M/Dead is already active", "M -> pop: the stack is empty"});
  CHECK(player.why("Flee") == Lines{"M -> M/Flee: held back by M -> M/Dead",
                                    "M -> push M/Flee: the stack is full", "M -> pop: the stack is empty"});
  CHECK(player.why("Fist") == Lines{"there is no reaction or state named 'Fist'; did you mean 'First'?"});
}

TEST_CASE("why lists the transitions that can enter a state") {
  Recorded player{
      states(R"({"name": "Out", "transitions": [{"when": "false", "to": "P"}, {"when": "false", "to": "Y"},
                                                            {"when": "false", "to": "P", "history": "deep"}]},
      {"name": "P", "states": [{"name": "X", "transitions": [{"to": "Y"}]}, {"name": "Y"}]})")};
  player.tick();
  const auto declared = [&](std::string_view name) {
    std::string places;
    for (const Explanation& one : *player.recorder.latest().why(name)) {
      places += std::string{player.controller.definition().name(one.transition.source)} +
                std::to_string(one.transition.index);
    }
    return places;
  };
  CHECK(declared("P") == "Out0Out1Out2");
  CHECK(declared("X") == "Out0Out2");
  CHECK(declared("Y") == "Out1Out2X0");
  CHECK(declared("Out").empty());
}

TEST_CASE("messages and instant rounds are explained with the values they saw") {
  Recorded player{states(
      R"({"name": "A", "transitions": [{"on": "hit", "when": "hit.damage > 2", "to": "Pick", "do": ["hp = 4"]}]},
      {"name": "Pick", "instant": true, "transitions": [{"when": "hp < 4", "to": "Dead"}]}, {"name": "Dead"})")};
  const auto hit = [&](Value damage) { player.controller.send(player.rehearsal, "hit", {&damage, 1}); };
  player.tick();
  CHECK(player.why("Pick") == Lines{"L/A -> L/Pick: no message hit reached L/A"});
  hit(1);
  CHECK(player.why("Pick") == Lines{"L/A -> L/Pick: hit.damage > 2 but hit.damage is 1"});
  hit(3);
  CHECK(player.why("Pick") == Lines{"L/A -> L/Pick: fired"});
  CHECK(player.why("Dead") == Lines{"L/Pick -> L/Dead: hp < 4 but hp is 4"});
}

TEST_CASE("a recorder keeps the latest ticks, and follows its controller") {
  Recorded player{reaction("hp > 3"), 4};
  Recorder& recorder = player.recorder;
  Bytes fourth;
  for (int hp = 1; hp <= 6; ++hp) {
    player.controller.set("hp", hp);
    player.tick();
    if (hp == 4) fourth = snapshot_of(player.controller);
  }
  REQUIRE(recorder.size() == 4);
  CHECK(recorder[0].number() == 3);
  CHECK(recorder[0].explain("R")->sentence == "hp > 3 but hp is 3");
  CHECK((recorder[1].is_reacting("R") && recorder[1].value("hp") == Value{4}));

  SECTION("back through a snapshot") {
    REQUIRE(restore_snapshot(player.controller, fourth));
    player.tick();
    CHECK(recorder.size() == 3);
    CHECK(recorder.latest().number() == 5);
  }
  SECTION("through a reload") {
    REQUIRE(reload(player.controller, rehearsed(std::string{declarations} + reaction("grounded || hp > 9"))));
    CHECK(recorder.empty());
    player.tick();
    CHECK(player.why("R") == Lines{"reaction R: grounded is false; hp > 9 but hp is 6"});
  }
  SECTION("beside another, through moves, and past its end") {
    std::optional<Recorder> second{std::in_place};
    second->attach(player.controller);
    Recorder third;
    third.attach(player.controller);
    std::optional moved{std::move(player.controller)};
    second.reset();
    const Recorder kept = std::move(third);
    moved->tick(player.rehearsal, 0.1);
    CHECK((kept.is_attached_to(*moved) && kept.size() == 1));
    moved.reset();
    CHECK(recorder.latest().number() == 7);
    CHECK(player.why("R") == Lines{"reaction R: fired"});
  }
  SECTION("until it is detached") {
    recorder.detach();
    player.tick();
    CHECK(recorder.latest().number() == 6);
  }
}

}  // namespace flinch::test
