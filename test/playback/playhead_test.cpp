#include <array>
#include "flinch/reload.hpp"
#include "flinch/saved_game.hpp"
#include "flinch/signals.hpp"
#include "playback/helpers.hpp"

namespace flinch::test {
namespace {

TEST_CASE("a clip ends on the same tick as after(length)") {
  for (const std::string length :
       {"0.1", "0.10001", "0.100011", "0.3333", "0.7083333", "13 frames", "3.4167"}) {
    for (const double rate : {24.0, 50.0, 60.0, 144.0}) {
      Shown shown{replace_all(R"j("clips": {"c": {"length": "T"}}, "layers": [
        {"name": "L", "states": [{"name": "A", "play": "c", "transitions": [{"when": "finished()", "to": "B"}]}, {"name": "B"}]},
        {"name": "M", "states": [{"name": "C", "transitions": [{"when": "after(T)", "to": "D"}]}, {"name": "D"}]}])j",
                              "T", length)};
      while (shown.controller.is_active("A") && shown.controller.is_active("C"))
        shown.controller.tick(1 / rate);
      CAPTURE(length, rate);
      CHECK((shown.controller.is_active("B") && shown.controller.is_active("D")));
    }
  }
}

TEST_CASE("a loop has not drifted after hours") {
  Shown shown{R"("clips": {"c": {"length": 0.7, "loop": true, "events": [{"name": "s", "at": 0}]}},
    "layers": [{"name": "L", "states": [{"name": "A", "play": "c"}]}])"};
  int off_beat = 0;
  shown.tick(frame);
  for (int tick = 2; tick <= 42 * 12'000; ++tick) {
    shown.controller.tick(frame);
    off_beat += (shown.controller.events().begin() != RaisedEvents::end()) != (tick % 42 == 0) ? 1 : 0;
  }
  CHECK(off_beat == 0);
  CHECK(std::abs(shown.controller.progress("L") - 12'000) < 1e-9);
}

TEST_CASE("events come in order, and the start of a loop is not also its end") {
  Shown shown{playing(R"({"name": "A", "play": "a", "speed": "x"})")};
  shown.controller.set("x", 1);
  CHECK(shown.tick(2.25) == "smesmes");
  shown.controller.set("x", -1);
  CHECK(shown.tick(1) == "sem");
  CHECK(shown.tick(0).empty());

  Shown backwards{playing(R"({"name": "A", "play": "a", "speed": -1})")};
  CHECK(backwards.tick(1) == "emse");
  Shown shifted{playing(R"({"name": "A", "play": "a", "cycle_offset": 0.25})")};
  CHECK(shifted.tick(0.25) == "m");
  CHECK(shifted.text() == "a 0.5 1");
}

TEST_CASE("a layer can raise the events of outgoing states, up to the end of their fade") {
  const std::string states =
      R"({"name": "A", "play": "a", "transitions": [{"when": "n > 0", "to": "B", "fade": 0.75}]},
                                {"name": "B", "play": "a", "speed": 4})";
  const auto after_change = [&](const std::string& keys, double dt, int ticks) {
    Shown shown{playing(states, keys)};
    shown.controller.set("n", 1);
    shown.tick(0.125);
    std::string names;
    while (ticks-- > 0) names += shown.tick(dt) + ',';
    return names;
  };
  const std::string outgoing = R"("outgoing_events": true, )";
  CHECK(after_change("", 0.25, 4) == "smes,mes,mes,mes,");
  CHECK(after_change(outgoing, 0.25, 4) == "smes,mesm,mes,mes,");
  CHECK(after_change(outgoing, 1, 1) == "smesmesmesmesm,");
}

TEST_CASE("an absurd tick raises the events of its last thousand loops, and keeps its phase") {
  Shown shown{playing(R"({"name": "A", "play": "a"})")};
  CHECK(shown.tick(1e6 + 0.25) == repeat("mes", 1000));
  CHECK(shown.text() == "a 0.25 1");
  Shown wild{playing(R"({"name": "A", "play": "a", "speed": "x"})")};
  for (const float speed : {INFINITY, INFINITY, INFINITY, NAN, -INFINITY, -INFINITY, -INFINITY}) {
    wild.controller.set("x", speed);
    CHECK(wild.tick(1e6).size() <= 3000);
    CHECK((wild.samples().at(0).time >= 0 && wild.samples().at(0).time <= 1));
  }
}

TEST_CASE("the events of a state that has just been left are still listed, and heard by a signal") {
  Shown shown{playing(
      R"j({"name": "A", "play": "a", "transitions": [{"when": "finished()", "to": "B"}]}, {"name": "B"})j")};
  Signals<> signals;
  std::string heard;
  signals.clip_event.connect([&](const ClipEvent& event, Step& /*step*/) { heard += event.name; });
  signals.attach(shown.controller);
  CHECK(shown.tick(1) == "smes");
  CHECK(shown.controller.is_active("B"));
  CHECK(shown.tick(1).empty());
  CHECK(heard == "smes");
}

TEST_CASE("samples give what root motion needs, and can look ahead") {
  Shown shown{playing(R"({"name": "A", "play": "b", "speed": "x"})")};
  double travelled = 0;
  for (const float speed : {1.F, 30.F, -7.F, -30.F, 0.F, 2.F}) {
    shown.controller.set("x", speed);
    shown.tick(0.25);
    const Sample sample = shown.samples().at(0);
    travelled += double{sample.time - sample.previous_time} + sample.loops * sample.clip->length;
  }
  CHECK(travelled == -1);
  CHECK(shown.text(0.125) == "b 1.25 1");
  CHECK(shown.text() == "b 1 1");
}

TEST_CASE("a state that will play backwards shows its end at once, and one with a progress shows that") {
  CHECK(Shown{playing(R"({"name": "A", "play": "c", "speed": -1})")}.text() == "c 1 1");
  Shown gauge{playing(R"({"name": "A", "play": "a", "progress": "x"})")};
  gauge.controller.set("x", 0.75F);
  CHECK(gauge.tick(0.5).empty());
  CHECK(gauge.text() == "a 0.75 1");
  CHECK(gauge.controller.progress("L") == 0.5);
}

const std::string five_states =
    R"({"name": "A", "play": "b"}, {"name": "C", "play": "c"}, {"name": "D", "play": "d"},
  {"name": "E", "play": "e"}, {"name": "F", "play": "f"})";

TEST_CASE("a request fades as its layer does, or as it says") {
  Shown shown{playing(five_states, R"("fade": 1, "stack": 1, )")};
  shown.tick(0.5);
  shown.controller.push("C");
  shown.tick(0.25);
  CHECK(shown.text() == "c 0.25 0.25, b 0.75 0.75");
  CHECK(shown.text(0.25) == "c 0.5 0.5, b 1 0.5");
  CHECK(shown.controller.is_fading("L"));
  shown.controller.change_to("D", {.time = 0.0, .offset = 0.5});
  CHECK(shown.text() == "d 0.5 1");
  shown.controller.pop();
  shown.tick(1);
  CHECK(shown.text() == "b 1.5 1");
  CHECK(shown.controller.change_to("D", Fade{.time = -1.0}) == Status::bad_dt);
  CHECK(shown.controller.change_to("D", 7, {.offset = NAN}) == Status::bad_dt);
}

TEST_CASE("a fifth state drops the lightest of the outgoing") {
  Shown shown{playing(five_states, R"("fade": 1, )")};
  for (const auto& [state, wait] : {std::pair{"C", 0.5}, {"D", 0.125}, {"E", 0.5}}) {
    shown.controller.change_to(state);
    shown.tick(wait);
  }
  CHECK(shown.text() == "e 0.5 0.5, d 0.625 0.0625, c 1 0.2188, b 1.125 0.2188");
  shown.controller.change_to("F");
  CHECK(shown.text() == "e 0.5 0.5333, c 1 0.2333, b 1.125 0.2333");

  std::array<Sample, 2> room;
  CHECK(shown.controller.samples("L", room).samples.size() == 2);
  CHECK(shown.controller.tick(0.0) == Status::out_of_range);
}

TEST_CASE("a move through an instant state fades from where it began") {
  Shown shown{playing(R"({"name": "A", "play": "b", "transitions": [{"to": "P", "offset": 0.25}]},
    {"name": "P", "instant": true, "transitions": [{"to": "C", "fade": 1}]}, {"name": "C", "play": "c"})")};
  shown.tick(0.25);
  shown.tick(0.25);
  CHECK(shown.text() == "c 0.5 0.25, b 0.5 0.75");
}

TEST_CASE("a retimed clip keeps its progress, in mid-fade and on the stack") {
  const std::string keys = playing(five_states, R"("fade": 1, "stack": 1, )");
  Shown shown{keys};
  shown.tick(0.5);
  shown.controller.push("C");
  shown.tick(0.5);
  const std::string retimed = replace_all(replace_all(keys, R"("length": 2)", R"("length": 4)"),
                                          R"("c": {"length": 1)", R"("c": {"length": 3)");
  Shown next{retimed};
  if (GENERATE(true, false)) {
    std::vector<std::byte> bytes;
    REQUIRE(save_game(shown.controller, bytes));
    CHECK(brief(load_game(next.controller, bytes).diagnostics()).empty());
  } else {
    CHECK(brief(reload(shown.controller, Shown::definition_of(retimed)).diagnostics()).empty());
    next.controller = std::move(shown.controller);
  }
  CHECK(next.text() == "c 1.5 0.5, b 2 0.5");
  next.controller.pop();
  next.tick(1);
  CHECK(next.text() == "b 2 1");
}

TEST_CASE("a reload may give a running controller its first clips, or take an outgoing state") {
  Shown shown{R"("layers": [{"name": "L", "states": [{"name": "A"}, {"name": "C"}]}])"};
  shown.tick(0.5);
  REQUIRE(reload(shown.controller, Shown::definition_of(playing(five_states, R"("fade": 1, )"))));
  shown.controller.change_to("C");
  shown.tick(0.5);
  CHECK(shown.text() == "c 0.5 0.5, b 0.5 0.5");
  CHECK(brief(reload(shown.controller, Shown::definition_of(playing(R"({"name": "C", "play": "c"})")))
                  .diagnostics())
            .find("the fade into 'L/C' has lost a state that was fading out") != std::string::npos);
  CHECK(shown.text() == "c 0.5 1");
}

}  // namespace
}  // namespace flinch::test
