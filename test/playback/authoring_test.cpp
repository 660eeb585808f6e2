// What an author of clips and blends is told, and how the builder and shared files spell them.

#include <array>
#include <chrono>
#include "flinch/analysis.hpp"
#include "flinch/crowd.hpp"
#include "playback/helpers.hpp"

namespace flinch::test {
namespace {

std::string first_error(const std::string& keys) {
  const Result<Model> model = io::parse(file_of(keys), "file");
  const Diagnostics errors = model ? rehearse(*model).diagnostics() : model.diagnostics();
  return errors.empty() || errors[0].line == 0 ? "no error with a place" : errors[0].message;
}

TEST_CASE("a wrong clip is refused with its cause") {
  const Case cases[] = {
      {"", R"(the clip 'c' needs a "length" or "frames")"},
      {R"("length": 0)", R"(the clip 'c' lasts 0 s; give it a "length" from 0.000001 to 1e9)"},
      {R"("length": -1)", R"("length" cannot be negative)"},
      {R"("length": "long")", R"("length" takes a finite number, or an expression of constants, not 'long')"},
      {R"("length": 1, "frames": [1])", R"(a clip has a "length" or "frames", but not both)"},
      {R"("frames": 4)", R"("frames" is a list of times, or a count above 0 that goes with "fps")"},
      {R"("frames": [0.1, 0])", R"("frames" must be above 0)"},
      {R"("length": 1, "events": [{"name": "e"}])", R"(the event 'e' takes one of "at" or "frame")"},
      {R"("length": 1, "events": [{"name": "e", "at": 2}])",
       "the event 'e' is past the end of 'c', which lasts 1 s"},
      {R"("length": 1, "events": [{"name": "e", "frame": 0}])",
       "the event 'e' is given a frame, but 'c' has none"},
      {R"("frames": [1, 1], "events": [{"name": "e", "frame": 2}])",
       "the event 'e' is past the end of 'c', whose frames are 0 to 1"},
      {R"("length": 1, "events": [{"name": "e", "at": 0.5, "until": 0.5}])",
       "the event 'e' must end after it begins"}};
  for (const Case& each : cases)
    CHECK(first_error(R"("clips": {"c": {)" + each.text + "}}") == each.expected);
}

TEST_CASE("a state that cannot play as written is refused with its cause") {
  const auto blend = [](const std::string& keys, const std::string& points) {
    return R"("play": {"blend": )" + keys + R"(, "points": [)" + points + "]}";
  };
  const Case cases[] = {
      {R"("play": "aa")", R"(there is no clip 'aa' in "clips"; did you mean 'a'?)"},
      {R"("play": "a", "states": [{"name": "B"}])", R"(only a state with no children can "play")"},
      {R"("speed": 2)", R"("speed", "progress" and "cycle_offset" go only with "play")"},
      {R"("outgoing_events": true)", R"(only a layer with states of its own takes "outgoing_events")"},
      {R"("fade": 1)", R"(only a layer takes "fade", "weight", "mask" and "additive")"},
      {R"("parallel": true, "states": [{"name": "B", "play": "a"}, {"name": "C", "play": "b"}])",
       "a layer plays one state at a time, but 'L/A/C' and 'L/A/B' can be active together; give one of their "
       "regions a layer of its own"},
      {R"("transitions": [{"pop": true, "offset": 0.5}])",
       R"(a "pop" resumes its clip, so it takes no "offset")"},
      {R"("transitions": [{"do": ["f"], "fade": 1}])", R"("fade" and "offset" need a destination)"},
      {R"("transitions": [{"to": "A", "fade": "x"}])",
       R"("fade" takes a finite number, or an expression of constants, not 'x')"},
      {R"j("transitions": [{"to": "A", "when": "played(x)"}])j",
       "this takes a progress, or a time with its unit, that is not negative and comes from numbers and "
       "constants"},
      {blend(R"("linear", "by": ["x", "y"])", R"({"at": 0, "play": "a"})"),
       R"(a linear blend needs one expression as its "by")"},
      {blend(R"("linear", "by": "x")", ""), R"(a blend needs "points")"},
      {blend(R"("linear", "by": "x")", R"({"at": 0, "play": "a", "speed": 0})"),
       R"(a point's "speed" cannot be 0)"},
      {blend(R"("linear", "by": "x")", R"({"at": 0, "play": "a"}, {"at": 0, "play": "b"})"),
       "an earlier point of this blend is at the same place"},
      {blend(R"("polar", "by": ["x", "y"])", R"({"at": 0, "play": "a"})"),
       R"(a point of this blend has a pair of numbers as its "at", and no "weight")"},
      {blend(R"("directional", "by": ["x", "y"])",
             R"({"at": [1, 1], "play": "a"}, {"at": [2, 2], "play": "b"})"),
       R"(an earlier point lies in the same direction; for that, use a "polar" blend)"},
      {blend(R"("direct")", repeat(R"({"weight": 1, "play": "a"},)", 257)),
       "a blend and those around it have at most 256 points"}};
  for (const Case& each : cases)
    CHECK(first_error(playing(R"({"name": "A", )" + each.text + '}')) == each.expected);
  CHECK(first_error(R"j("reactions": [{"name": "R", "when": "finished()"}])j")
            .starts_with("only a transition has a layer of its own"));
}

TEST_CASE("check warns of an event that no clip has, a wait where nothing plays, and steps that differ") {
  const auto warnings = [](const std::string& play, const std::string& when) {
    const std::string text = brief(analyse(must(rehearse(
        model_of(R"("meta": {"allow": ["unused"]}, "parameters": {"x": "float"}, "clips": {
      "idle": {"length": 1}, "walk": {"length": 1, "events": [{"name": "step", "at": 0.98}]},
      "run": {"length": 0.5, "events": [{"name": "step", "at": 0.02}]}, "limp": {"length": 1, "events": [{"name": "step", "at": 0.5}]}},
      "layers": [{"name": "L", "states": [{"name": "A", )" +
                 play + R"("transitions": [{"when": ")" + when + R"(", "to": "B"}]}, {"name": "B"}]}])")))));
    return text.substr(text.find(' ') + 1);
  };
  const auto blend = [](const std::string& last) {
    return R"("play": {"blend": "linear", "by": "x", "points": [{"at": 0, "play": "idle"}, {"at": 1, "play": "walk"}, {"at": 2, "play": ")" +
           last + "\"}]}, ";
  };
  CHECK(warnings(blend("run"), "finished() || event(step) || fading()").empty());
  CHECK(warnings(blend("run"), "event(stpe)") ==
        "'event(stpe)' never holds: no clip has that event; did you mean 'step'? [event]");
  CHECK(warnings(R"("play": "idle", )", "event(step)") ==
        "'event(step)' never holds: no state plays a clip that can raise it [event]");
  CHECK(warnings("", "finished()") ==
        "'finished()' never holds: nothing plays while 'L/A' is active [unplayed]");
  CHECK(warnings(blend("run"), "played(0.5, B)") ==
        "'played(0.5, B)' never holds: nothing plays while 'L/B' is active [unplayed]");
  CHECK(warnings(blend("limp"), "finished()") ==
        "in the blend of 'L/A', 'limp' has the event 'step' at progress 0.5, and 'walk' has none near there; "
        "it may be lost or doubled as the weights change [blend]");
}

TEST_CASE("why and expect say where the playhead is") {
  const Model model = model_of(
      playing(R"j({"name": "A", "play": "a", "transitions": [{"when": "finished()", "to": "B", "fade": 0.5}]},
    {"name": "B", "play": "b", "transitions": [{"when": "!fading() && event(m)", "to": "A"}]})j"));
  CHECK(trace_of(model, "rate 4\ntick\nwhy B")
            .ends_with("1 why L/A -> L/B: finished() but L/A is at progress 0.25\n"));
  CHECK(trace_of(model, "rate 4\ntick 5\nwhy A")
            .ends_with("5 why L/B -> L/A: !fading() but the fade from L/A has 0.25 s left; event(m) but no "
                       "active state has raised or is inside m\n"));
  CHECK(failures_of(model,
                    "rate 4\ntick 2\nexpect event(m) && crosses(0.5, A) && played(0.5, L) && "
                    "!finished(A)\ntick 2\nexpect fading_from(A)")
            .empty());
  CHECK(failures_of(model, "rate 4\ntick 3\nexpect crosses(0.5, A) || finished(B)") ==
        "3:1: the expectation fails after tick 3: crosses(0.5, A) but L/A is at progress 0.75; finished(B) "
        "but L/B is not active");
}

TEST_CASE("a part brings its clips and its fade, and a variant swaps a clip") {
  const Files files{
      {"part", R"j("exits": ["done"], "clips": {"jab": {"length": 0.5}}, "layers": [{"name": "P", "fade": 1,
                      "states": [{"name": "Jab", "play": "jab", "transitions": [{"when": "finished()", "to": "done"}]}]}])j"},
      {"base", R"("clips": {"idle": {"length": 1}}, "layers": [{"name": "L", "states": [
                      {"name": "S", "include": "part", "with": {"done": "Idle"}}, {"name": "Idle", "play": "idle"}]}])"},
      {"elite", R"("extends": "base", "clips": {"jab": {"source": "Uppercut"}, "idle": {"length": 4}})"}};
  const Model elite = must(load_from(files, "elite"));
  CHECK(trace_of(elite, "rate 4\ntick 3\nsamples L")
            .ends_with("3 sample L idle 0.2500 0.2500\n3 sample L jab 0.5000 0.7500\n"));
  const auto definition = must(rehearse(elite));
  CHECK(std::ranges::find(definition.clips(), "jab", &Clip::name)->source == "Uppercut");
  CHECK(std::ranges::find(definition.clips(), "idle", &Clip::name)->length == 4);
}

TEST_CASE("the builder plays what a file would, and a crowd's callbacks read it") {
  using namespace std::chrono_literals;
  struct Seen {
    std::string events;
    float time = 0;
  };
  Builder<Seen> b;
  const auto vx = b.real("vx", 1);
  const auto idle = b.clip("idle", 2s).loop();
  const auto walk = b.clip("walk", 1.0)
                        .loop()
                        .event("step", 250ms)
                        .event_meta("left")
                        .event("sole", 0.25, 0.5)
                        .source("Walk");
  const auto slash = b.clip("slash").frames(4, 20).frame_event("blade", 1, 3);
  const auto body = b.layer("Body").fade(100ms).weight(vx / 2).mask("all").additive();
  const auto move =
      body.state("Move").play(linear_blend(abs(vx)).point(0, idle).point(1, walk)).speed(vx).cycle_offset(0);
  const auto cut = body.state("Slash").play(
      direct_blend().point(vx, polar_blend(vx, 0).point(0, 1, slash, 2).nearest()).normalize());
  move.to(cut).when(crosses(Frames{30}) && !fading() && played(0.25, move)).fade(Percent{25}).offset(50ms);
  cut.to(move).when(finished() || fading_from(cut));
  b.reaction("Step").when(event("step")).run([body = State{body}](Seen& seen, Step& step) {
    std::array<Sample, 8> room;
    const LayerSamples layer = step.samples(body, room);
    for (const ClipEvent& event : step.events()) seen.events += event.name;
    seen.time = layer.samples[0].time * layer.weight;
    CHECK((layer.additive && layer.mask == "all"));
  });
  const std::string text = io::to_text(must(b.model()));
  CAPTURE(text);
  for (const char* written :
       {R"("slash": {"frames": 4, "fps": 20, "events": [{"name": "blade", "frame": 1, "until_frame": 3}]})",
        R"j("by": "abs(vx)")j", R"("points": [{"at": 0, "play": "idle"}, {"at": 1, "play": "walk"}])",
        "crosses(30 frames) && !fading() && played(0.25, Body/Move)", R"("fade": "25%")",
        R"("offset": "0.05s")", R"({"name": "step", "at": 0.25, "meta": "left"})",
        R"({"at": [0, 1], "play": "slash", "speed": 2})", "finished() || fading_from(Body/Slash)"}) {
    CHECK(text.find(written) != std::string::npos);
  }

  auto crowd = must(Crowd<Seen>::create(must(b.build())));
  std::vector<Seen> seen(1);
  crowd.add();
  CHECK(crowd.tick(seen, 0.25) == Status::ok);
  CHECK((seen[0].events == "stepsole" && seen[0].time == 0.125F));
  CHECK(crowd.raised("step").count() == 1);
  CHECK(crowd.raised("blade").count() == 0);
  CHECK(crowd.raised("stpe").count() == 0);
  CHECK(crowd.tick(seen, 0.25) == Status::unknown_event);
  crowd.tick(seen, 0.01);
  std::array<float, 1> weights{};
  CHECK(crowd.samples(body, {.weights = weights}) == 1);
  CHECK(crowd.tick(seen, 0.0) == Status::out_of_range);
}

}  // namespace
}  // namespace flinch::test
