#include <map>

#include <cmath>
#include "editor/editing/clipboard.hpp"
#include "editor/editing/completion.hpp"
#include "editor/editing/event_times.hpp"
#include "editor/editing/formerly.hpp"
#include "editor/editing/names.hpp"
#include "editor/editing/references.hpp"
#include "editor/editing/search.hpp"
#include "editor/editing/states.hpp"
#include "editor/editing/used_types.hpp"
#include "flinch/rehearsal.hpp"
#include "helpers.hpp"
#include "support/random_model.hpp"

namespace flinch::ui {
namespace {

Model sample_model() {
  return model_of(R"j("reactions": [{"name": "R", "when": "in(Idle)  &&  !in(Body/Air)"}],
    "layers": [{"name": "Body", "initial": "Air",
      "transitions": [{"when": "true", "to": "Idle", "else": "Fall", "hold": true}],
      "states": [
        {"name": "Ground", "states": [{"name": "Idle"}, {"name": "Run", "transitions": [{"to": "Body/Air/Fall"}]}]},
        {"name": "Air", "initial": "Fall", "states": [{"name": "Rise"}, {"name": "Fall"}]}]},
      {"name": "Face", "states": [{"name": "Calm"}]}])j");
}

Model blackboard() {
  return model_of(R"j("parameters": {"hp": "int", "hp_max": "int", "speed": "float", "Is Hit": "trigger"},
    "decisions": {"sees": {"type": "Sight", "range": "speed"}},
    "messages": {"hp_lost": {"fields": {"hp": "int"}}},
    "reactions": [{"name": "R", "when": "hp<hp_max && held(sees, speed) || 'Is Hit'",
                   "do": ["hp += hp", "hp", "fire 'Is Hit'"], "actions": [{"type": "Walk", "pace": "speed", "clip": "speed"}]}],
    "layers": [{"name": "L", "states": [{"name": "hp", "suspend": ["hp = 0"],
      "transitions": [{"on": "hp_lost", "when": "hp_lost.hp > hp && in(hp)", "do": ["hp -= hp_lost.hp"], "to": "hp"}]}]}])j");
}

/// What each reference means, by the `meta.id` that every state was given.
std::vector<std::int64_t> meanings(Model model) {
  const StateTree tree{model};
  std::map<std::int64_t, std::vector<std::int64_t>> targets;
  std::vector<std::int64_t> all;
  const auto id_of = [&](const std::string& reference, std::optional<StateIndex> layer) {
    const auto state = tree.resolve(reference, layer);
    return state ? tree[*state].state->meta["id"].as_integer() : -1;
  };
  for (StateIndex state = 0; state < tree.size(); ++state) {
    for (const model::Transition& transition : tree[state].state->transitions) {
      auto& own = targets[tree[state].state->meta["id"].as_integer()];
      own.push_back(id_of(transition.target.text, tree[state].layer));
      own.push_back(id_of(transition.otherwise.text, tree[state].layer));
    }
  }
  respell_mentions(model, [&](const Mention& mention) -> std::optional<std::string> {
    if (mention.kind == Mention::Kind::state) all.push_back(id_of(mention.name, {}));
    return {};
  });
  std::sort(all.begin(), all.end());
  for (const auto& [source, own] : targets) all.insert(all.end(), own.begin(), own.end());
  return all;
}

}  // namespace

TEST_CASE("renaming a state updates what names it, as it was spelt") {
  Model model = sample_model();
  const Place place = state_of(model, "Air").name.place;
  REQUIRE(rename_state(model, index_of(model, "Air"), "In Air"));
  CHECK(model.layers[0].initial.text == "In Air");
  CHECK(state_of(model, "Run").transitions[0].target.text == "Body/In Air/Fall");
  CHECK(model.layers[0].transitions[0].otherwise.text == "Fall");
  CHECK(model.reactions[0].when.text == "in(Idle)  &&  !in('Body/In Air')");
  CHECK(joined(state_of(model, "In Air").formerly) == "Air");
  CHECK(state_of(model, "In Air").name.place == place);

  REQUIRE(rename_state(model, index_of(model, "In Air"), "Air"));
  CHECK(joined(state_of(model, "Air").formerly) == "In Air");
}

TEST_CASE("a synced layer follows the renaming of its source and its states") {
  Model model = sample_model();
  model.layers.push_back({.name = "Twin", .sync = "Body", .plays = {{"Run", {.clip = "limp"}}}});
  REQUIRE(rename_state(model, index_of(model, "Run"), "Sprint"));
  REQUIRE(rename_state(model, index_of(model, "Body"), "Legs"));
  CHECK(model.layers.back().sync.text == "Legs");
  CHECK(model.layers.back().plays.at(0).state.text == "Sprint");
}

TEST_CASE("a tail that becomes ambiguous grows") {
  Model model = sample_model();
  SECTION("within the layer") {
    REQUIRE(rename_state(model, index_of(model, "Rise"), "Idle"));
    CHECK(model.layers[0].transitions[0].target.text == "Ground/Idle");
  }
  SECTION("only for `in`, when the namesake is in another layer") {
    REQUIRE(rename_state(model, index_of(model, "Calm"), "Idle"));
    CHECK(model.layers[0].transitions[0].target.text == "Idle");
  }
  CHECK(model.reactions[0].when.text == "in(Ground/Idle)  &&  !in(Body/Air)");
}

TEST_CASE("a refused edit says why and changes nothing") {
  Model model = sample_model();
  const auto at = [&](const char* name) { return index_of(model, name); };
  const std::vector<std::pair<Diagnostics, std::string>> refusals{
      {rename_state(model, at("Idle"), "Run").diagnostics(), "The name 'Run' is taken."},
      {rename_state(model, at("Idle"), "").diagnostics(), "A name cannot be empty."},
      {rename_state(model, at("Idle"), "a/b").diagnostics(), "A state's name cannot have a '/'."},
      {nest_state(model, at("Ground"), at("Idle")).diagnostics(), "A state cannot go inside itself."},
      {nest_state(model, at("Idle"), at("Calm")).diagnostics(), "A state stays in its layer."},
      {add_transition(model, at("Idle"), at("Body")).diagnostics(),
       "A transition's target must be a state of the same layer."},
      {add_action(model, {}, "Walk").diagnostics(),
       "An action belongs to a state or a reaction: select one first."}};
  for (const auto& [diagnostics, message] : refusals) CHECK(test::brief(diagnostics) == "0:0: " + message);
  CHECK(io::to_text(model) == io::to_text(sample_model()));
}

TEST_CASE("nesting a state records every path that it has had") {
  Model model = sample_model();
  REQUIRE(rename_state(model, index_of(model, "Fall"), "Drop"));
  const StateIndex moved = must(nest_state(model, index_of(model, "Drop"), index_of(model, "Idle")));
  CHECK(StateTree{model}[moved].path == "Body/Ground/Idle/Drop");
  CHECK(state_of(model, "Run").transitions[0].target.text == "Body/Ground/Idle/Drop");
  CHECK(state_of(model, "Air").initial.empty());
  CHECK(joined(state_of(model, "Drop").formerly) == "Body/Air/Drop; Body/Air/Fall");

  Model undone = sample_model();
  add_running_names(undone, model);
  CHECK(joined(state_of(undone, "Fall").formerly) == "Body/Ground/Idle/Drop");

  drop_unsaved_former_names(model, sample_model());
  CHECK(joined(state_of(model, "Drop").formerly) == "Body/Air/Fall");
}

TEST_CASE("removing a state takes the transitions into it") {
  Model model = sample_model();
  SECTION("an else stays") {
    remove_state(model, index_of(model, "Ground"));
    const model::Transition& left = model.layers[0].transitions.at(0);
    CHECK((left.target.empty() && left.otherwise.text == "Fall" && !left.hold));
  }
  SECTION("a target stays") {
    remove_state(model, index_of(model, "Air"));
    CHECK(model.layers[0].transitions.at(0).otherwise.empty());
    CHECK(state_of(model, "Run").transitions.empty());
    CHECK(model.layers[0].initial.empty());
  }
}

TEST_CASE("reordering keeps the initial state") {
  Model model = sample_model();
  const StateIndex moved = must(reorder_state(model, index_of(model, "Run"), 0));
  CHECK(StateTree{model}[moved].path == "Body/Ground/Run");
  CHECK(state_of(model, "Ground").initial.text == "Idle");
}

TEST_CASE("random edits of the tree leave every reference its meaning") {
  const std::vector<std::string> names{"A", "B", "it's", "true", "State", "é"};
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    test::Random random{seed};
    Model model = test::random_model(seed, {});
    if (model.layers.empty()) continue;
    int id = 0;
    for_each_state(model, [&](model::State& state) {
      state.meta.set("id", ++id);
      // Only a leaf can play, and these edits give leaves children.
      state.play = {};
      state.speed = state.progress = state.cycle_offset = state.mirror = {};
      state.plays.clear();
    });
    const std::vector<std::int64_t> expected = meanings(model);
    for (int edit = 0; edit < 20; ++edit) {
      const StateIndex state = random.below(StateTree{model}.size());
      const StateIndex other = random.below(StateTree{model}.size());
      const std::size_t kind = random.below(5);
      if (kind == 0) {
        static_cast<void>(add_state(model, state));
      } else if (kind <= 2) {
        static_cast<void>(nest_state(model, state, other));
      } else {
        static_cast<void>(rename_state(model, state, random.pick(names)));
      }
    }
    CHECK(meanings(model) == expected);
    CHECK(test::brief(rehearse(model).diagnostics()) == "");
  }
}

TEST_CASE("renaming a parameter leaves its namesakes alone") {
  Model model = blackboard();
  REQUIRE(rename(model, {Kind::parameter, 0}, "hit points", {}));
  REQUIRE(rename(model, {Kind::parameter, 3}, "hit", {}));
  REQUIRE(rename(model, {Kind::decision, 0}, "spots", {}));
  CHECK(model.reactions[0].when.text == "'hit points'<hp_max && held(spots, speed) || hit");
  CHECK(joined(model.reactions[0].run) == "'hit points' += 'hit points'; hp; fire hit");
  const model::State& state = state_of(model, "hp");
  CHECK(state.transitions[0].when.text == "hp_lost.hp > 'hit points' && in(hp)");
  CHECK(joined(*state.suspend) == "'hit points' = 0");
  CHECK(joined(model.parameters[0].formerly) == "hp");
  CHECK_FALSE(rename(model, {Kind::parameter, 1}, "spots", {}));
}

TEST_CASE("renaming follows tied fields and payloads") {
  Model model = blackboard();
  const Catalog catalog{
      {{.kind = TypeKind::action,
        .name = "Walk",
        .fields = {{.name = "pace", .tieable = true}, {.name = "clip", .type = FieldType::text}}}}};
  REQUIRE(rename(model, {Kind::parameter, 2}, "v", catalog));
  CHECK(io::to_text(model.reactions[0].actions[0].fields) == R"({"pace": "v", "clip": "speed"})");
  CHECK(model.decisions[0].fields["range"].as_string() == "v");

  REQUIRE(rename(model, {Kind::message, 0}, "hurt", catalog));
  REQUIRE(rename_field(model, 0, 0, "by"));
  const model::Transition& transition = state_of(model, "hp").transitions[0];
  CHECK(transition.on.text + ": " + transition.when.text + ": " + joined(transition.run) ==
        "hurt: hurt.by > hp && in(hp): hp -= hurt.by");
}

TEST_CASE("the uses of a name leave out its namesakes") {
  Model model = blackboard();
  const auto uses = [&](Selection element) {
    std::string all;
    for (const Match& match : find_uses(model, element)) all += match.text + "; ";
    return all;
  };
  CHECK(uses({Kind::parameter, 1}) == "hp<hp_max && held(sees, speed) || 'Is Hit'; ");
  CHECK(uses({Kind::state, 1}).find("in(hp)") != std::string::npos);
  CHECK(uses({Kind::state, 1}).find("hp = 0") == std::string::npos);
  CHECK(uses({Kind::parameter, 0}).find("hp = 0") != std::string::npos);
}

TEST_CASE("copied states bring what they name, and lead to each other") {
  const Model source = model_of(R"j("constants": {"low": 2}, "parameters": {"hp": "int", "unused": "bool"},
    "clips": {"run": {"length": 1}}, "layers": [{"name": "L", "states": [
      {"name": "A", "play": "run", "transitions": [{"when": "hp < low", "to": "B"}, {"to": "C"}]},
      {"name": "B"}, {"name": "C"}]}])j");
  const std::string text =
      must(copy_elements(merge_files(source), {{Kind::state, 1}, {Kind::state, 2}}, "a.json"));

  Model other = model_of(R"("layers": [{"name": "M", "states": [{"name": "B"}]}])");
  const Pasted pasted = must(paste_elements(other, text, 0, "b.json"));
  REQUIRE(pasted.elements.size() == 2);
  CHECK(pasted.dropped == 1);
  const model::Transition& kept = state_of(other, "A").transitions.at(0);
  CHECK(index_of(other, kept.target.text) == pasted.elements[1].index);
  CHECK(other.parameters.size() == 1);
  CHECK(rehearse(other));
  CHECK_FALSE(paste_elements(other, "some words", 0, "b.json"));
}

TEST_CASE("a dragged event stays within its clip, and on its frames") {
  Model model =
      model_of(R"("clips": {"bite": {"frames": [0.1, 0.2, 0.1], "events": [{"name": "snap", "at": 0}]}})");
  const auto definition = must(rehearse(model));
  const Clip& clip = definition.clips().front();
  model::ClipEvent event = model.clips.at(0).events.at(0);
  move_event(event, clip, {.at = 0.12}, true);
  CHECK(std::abs(span_of(event, clip).at - 0.1) < 1e-6);
  move_event(event, clip, {.at = -3}, false);
  CHECK(span_of(event, clip).at == 0);
}

TEST_CASE("a decision dropped on a condition joins it") {
  Model model = blackboard();
  add_decision(model, "LineOfSight", {Kind::reaction, 0});
  add_decision(model, "LineOfSight", {Kind::reaction, 0});
  CHECK(model.reactions[0].when.text ==
        "(hp<hp_max && held(sees, speed) || 'Is Hit') && line_of_sight && line_of_sight2");
}

TEST_CASE("a change of type keeps what it can") {
  model::Parameter parameter{.type = ParameterType::real, .value = 2.5F};
  set_type(parameter, ParameterType::integer);
  CHECK(to_string(*parameter.value) == "2");
  parameter.value = 1e30F;
  set_type(parameter, ParameterType::integer);
  CHECK_FALSE(parameter.value);
}

TEST_CASE("completion offers what can stand at the cursor") {
  Model model = blackboard();
  const Catalog catalog = used_types(model);
  const auto offered = [&](Grammar grammar, std::string text) {
    const std::size_t cursor = text.find('|');
    const Completion completion =
        complete({&model, &catalog, grammar, "hp_lost"}, text.erase(cursor, 1), cursor);
    std::string all = '[' + text.substr(completion.begin, completion.end - completion.begin) + ']';
    for (const Candidate& candidate : completion.candidates) all += ' ' + candidate.text;
    return all;
  };
  const std::vector<test::Case> conditions{
      {"hp|", "[hp] hp_max hp_lost.hp"},
      {"!se|xx && hp", "[sexx] sees crosses("},
      {"is|", "[is] 'Is Hit' finished("},
      {"'Is H|", "['Is H] 'Is Hit'"},
      {"MAX|", "[MAX] max( hp_max"},
      {"in( |)", "[] hp"},
      {"hp > |", "[] hp hp_max speed hp_lost.hp abs( min( max( clamp( floor( ceil( round("},
      {"hp > 1|", "[1]"},
      {"hp |", "[]"},
      {"wi|", "[wi] within("}};
  for (const test::Case& row : conditions) CHECK(offered(Grammar::condition, row.text) == row.expected);
  CHECK(offered(Grammar::effect, "fire |") == "[] 'Is Hit'");
  CHECK(offered(Grammar::effect, "|") == "[] hp hp_max speed fire  reset  hp");
}

}  // namespace flinch::ui
