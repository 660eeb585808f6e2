#include <algorithm>
#include <tuple>

#include "fixtures.hpp"
#include "flinch/builder.hpp"
#include "flinch/controller.hpp"
#include "io/helpers.hpp"

namespace flinch::test {
namespace {

constexpr std::string_view limping_text = R"json({
  "flinch": 1,
  "parameters": {"pace": "float", "left": "bool", "rest": "bool"},
  "clips": {
    "walk": {"length": 1, "loop": true, "events": [{"name": "step", "at": 0.75}]},
    "limp": {"length": 2, "loop": true, "events": [{"name": "groan", "at": 0.5}]}
  },
  "layers": [
    {"name": "Hurt", "sync": "Body", "weight": "pace / 2", "mask": "legs", "plays": {"Move": "limp", "Rest": "walk"}},
    {"name": "Body", "fade": 0.25, "states": [
      {
        "name": "Move",
        "play": {"blend": "linear", "by": "pace", "points": [
          {"at": 0, "play": "walk"},
          {"at": 1, "play": "walk", "cycle_offset": 0.5, "mirror": true},
          {"at": 2, "play": "none"}
        ]},
        "mirror": "left",
        "transitions": [{"when": "rest", "to": "Rest"}]
      },
      {"name": "Rest", "play": "none", "mirror": true, "transitions": [{"when": "finished()", "to": "Gone"}]},
      {"name": "Gone", "play": "walk", "transitions": [{"when": "!rest", "to": "Move"}]}
    ]}
  ]
})json";

/// The clip, time, weight, whether it is mirrored, and the layer's weight.
using ShownRow = std::tuple<std::uint32_t, float, float, bool, float>;
using ShownRows = std::vector<ShownRow>;

ShownRows rows_of(const Agent& agent, const char* layer, double ahead = 0) {
  std::vector<Sample> room(8);
  const LayerSamples samples = agent.samples(layer, room, ahead);
  ShownRows rows;
  for (const Sample& one : samples)
    rows.emplace_back(one.clip->index, one.time, one.weight, one.mirrored, samples.weight);
  return rows;
}

TEST_CASE("a synced layer shows its source's playheads with its own motions, and points mirror and shift") {
  ReactionController<NoContext> agent(define(limping_text, {}));
  agent.set("pace", 1.F);
  agent.tick(0.25);
  CHECK(rows_of(agent, "Body") == ShownRows{{0, 0.75F, 1.F, true, 1.F}});
  CHECK(rows_of(agent, "Hurt") == ShownRows{{1, 0.5F, 1.F, false, 0.5F}});
  CHECK(rows_of(agent, "Hurt", 0.25) == ShownRows{{1, 1.F, 1.F, false, 0.5F}});
  auto event = agent.events().begin();
  REQUIRE_FALSE(event == agent.events().end());
  CHECK((*event).name == "step");
  CHECK((++event == agent.events().end()));

  agent.set("left", true);
  agent.set("rest", true);
  agent.tick(0.125);
  agent.tick(0.125);
  CHECK(rows_of(agent, "Body") == ShownRows{{0, 0.F, 0.5F, false, 1.F}});
  CHECK(rows_of(agent, "Hurt") == ShownRows{{0, 0.125F, 0.5F, true, 0.5F}, {1, 1.F, 0.5F, true, 0.5F}});
  CHECK((agent.is_fading("Hurt") && agent.progress("Hurt") == 0.125));

  agent.tick(0.875);
  CHECK(agent.is_active("Gone"));
  agent.tick(0.25);
  CHECK(rows_of(agent, "Hurt").empty());
}

TEST_CASE("a crowd agrees with controllers on synced layers, mirrors and shifted points") {
  constexpr std::uint32_t count = 70;
  const Definition<> definition = define(limping_text, {});
  auto crowd = crowd_of(definition, count);
  std::vector<ReactionController<NoContext>> agents;
  for (std::uint32_t i = 0; i < count; ++i) agents.emplace_back(definition);
  const std::size_t room = count * definition.most_samples();
  std::vector<std::uint32_t> owners(room), clips(room), mirrored(room);
  std::vector<float> times(room), weights(room), layer_weights(room);
  std::size_t steps = 0;
  for (std::uint32_t tick = 0; tick < 60; ++tick) {
    for (std::uint32_t i = 0; i < count; ++i) {
      const auto set = [&](const char* name, auto value) {
        agents[i].set(name, value);
        crowd.set(crowd.at(i), name, value);
      };
      set("pace", static_cast<float>((i + tick / 8) % 9) / 4);
      set("left", (i + tick) % 3 == 0);
      set("rest", (i + tick) % 40 < 5);
      agents[i].tick(0.07);
    }
    REQUIRE(crowd.tick(0.07) == Status::ok);
    for (const char* layer : {"Body", "Hurt"}) {
      const SampleColumns columns{.agents = owners,
                                  .clips = clips,
                                  .times = times,
                                  .weights = weights,
                                  .layer_weights = layer_weights,
                                  .mirrored = mirrored};
      std::vector<ShownRows> listed(count);
      for (std::size_t row = 0, rows = crowd.samples(layer, columns, 0.01); row < rows; ++row)
        listed[owners[row]].emplace_back(clips[row], times[row], weights[row], mirrored[row] != 0,
                                         layer_weights[row]);
      for (std::uint32_t i = 0; i < count; ++i) REQUIRE(listed[i] == rows_of(agents[i], layer, 0.01));
    }
    Indices stepping;
    for (std::uint32_t i = 0; i < count; ++i) {
      if (agents[i].events().begin() != agents[i].events().end()) stepping.push_back(i);
    }
    REQUIRE(indices(crowd.raised("step")) == stepping);
    steps += stepping.size();
  }
  CHECK(steps > count);
}

TEST_CASE("the builder writes what a file does for a synced layer") {
  Builder<NoContext> b;
  const Float pace = b.real("pace");
  const Bool left = b.boolean("left");
  b.clip("walk", 1.0);
  auto body = b.layer("Body");
  body.state("Move").play(linear_blend(pace).point(0, "walk").cycle_offset(0.5).mirror()).mirror(left);
  body.state("Rest").play("none").mirror();
  b.layer("Hurt").sync("Body").plays("Rest", "walk");
  const std::string text = io::to_text(must(b.model()));
  for (const char* part :
       {R"("cycle_offset": 0.5, "mirror": true)", R"("mirror": "left")", R"("play": "none", "mirror": true)",
        R"("sync": "Body", "plays": {"Rest": "walk"})"})
    CHECK(text.find(part) != std::string::npos);
  CHECK(b.build());
}

TEST_CASE("a variant changes one of a synced layer's motions, and turns a mirror off") {
  Model variant = must(
      io::parse(R"({"flinch": 1, "extends": "base", "layers": [{"name": "Hurt", "plays": {"Move": "walk"}},
      {"name": "Body", "states": [{"name": "Rest", "mirror": false}]}]})"));
  REQUIRE(io::read_used_files(
      variant, [](const std::string& /*path*/) -> Result<std::string> { return std::string(limping_text); }));
  ReactionController<NoContext> agent(must(compile(variant)));
  agent.set("rest", true);
  agent.tick(0.125);
  agent.tick(0.125);
  CHECK(rows_of(agent, "Hurt") == ShownRows{{0, 0.125F, 0.5F, false, 0.F}, {0, 0.25F, 0.5F, false, 0.F}});
}

TEST_CASE("a sync or a mirror that cannot work is refused") {
  const std::tuple<const char*, const char*, const char*> rows[] = {
      {R"("sync": "Body")", R"("sync": "Move")", "takes a layer that plays"},
      {R"("sync": "Body")", R"("sync": "Hurt")", "takes a layer that plays"},
      {R"("sync": "Body")", R"("sync": "Bodi")", "did you mean 'Body'"},
      {R"("sync": "Body",)", "", R"("plays" goes only with "sync")"},
      {R"("mask": "legs")", R"("states": [{"name": "Own"}])", "is for a layer with no"},
      {R"("Rest": "walk")", R"("Body/Move": "walk")", "twice"},
      {R"("Rest", "play": "none", "mirror": true)", R"("Rest")", "has no playhead to share"},
      {R"("Rest", "play": "none")", R"("Rest")", R"("mirror" goes only with "play")"},
      {R"("mirror": "left")", R"("mirror": "pace")", "the name of a bool"},
  };
  for (const auto& row : rows) {
    const std::string said = brief(
        compile(must(io::parse(replace_all(std::string(limping_text), std::get<0>(row), std::get<1>(row)))))
            .diagnostics());
    INFO(said);
    CHECK(said.find(std::get<2>(row)) != std::string::npos);
  }
}

}  // namespace
}  // namespace flinch::test
