#include "editor/editing/references.hpp"
#include "editor/graph/cards.hpp"
#include "editor/graph/placements.hpp"
#include "editor/graph/positions.hpp"
#include "helpers.hpp"
#include "support/random_model.hpp"

namespace flinch::ui {
namespace {

float measure(std::string_view text) { return 7 * static_cast<float>(text.size()); }

Scene scene_of(const Model& model, Placements&& placements = {}) {
  return build_scene(StateTree{model}, 0, {measure}, placements);
}

/// What would make the picture hard to read.
std::string blemishes(const Scene& scene) {
  std::string found;
  for (const Card& card : scene.cards) {
    for (const Card& other : scene.cards) {
      if (other.state <= card.state) continue;
      const bool inside = card.state != scene.layer() && scene.contains(card.state, other.state);
      if (other.frame.overlaps(inside ? card.box : card.frame))
        found += card.title + " overlaps " + other.title + '\n';
      if (inside && card.frame.joined(other.frame) != card.frame) found += other.title + " sticks out\n";
    }
  }
  for (const Wire& wire : scene.wires) {
    const Box target = scene.card(wire.target).frame;
    const bool joined = scene.card(wire.source).row_box(wire.row).contains(wire.points.front()) &&
                        target.contains(wire.points.back()) && !target.grown(-1).contains(wire.points.back());
    if (!joined) found += "a wire of " + scene.card(wire.source).title + " is loose\n";
    for (std::size_t index = 1; index < wire.points.size(); ++index) {
      const Box run{lowest(wire.points[index - 1], wire.points[index]),
                    highest(wire.points[index - 1], wire.points[index])};
      for (const Card& card : scene.cards) {
        if (run.overlaps(card.box)) found += "a wire crosses " + card.title + '\n';
      }
    }
  }
  return found;
}

Model placed() {
  return model_of(R"("layers": [{"name": "L", "states": [
    {"name": "A", "meta": {"position": [0, 0], "sprite": "a"}, "transitions": [{"to": "C"}]},
    {"name": "B", "meta": {"position": [400, 0]}, "states": [{"name": "C", "meta": {"position": [0, 0]}}]}]}])");
}

}  // namespace

TEST_CASE("no boxes overlap and no wire crosses a card, whatever the positions") {
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    CAPTURE(seed);
    Model model = test::random_model(seed, {.transitions_a_state = 2});
    if (model.layers.empty()) continue;
    CHECK(blemishes(scene_of(model)) == "");

    test::Random random{seed};
    const auto coordinate = [&] { return static_cast<int>(random.below(300)) - 150; };
    for_each_state(model, [&](model::State& state) {
      if (random.chance(80)) state.meta.set("position", Json::array({coordinate(), coordinate()}));
    });
    CHECK(blemishes(scene_of(model)) == "");
  }
}

TEST_CASE("a position that is not two sane numbers is ignored") {
  for (const char* meta :
       {R"({"position": [1e300, 0]})", R"({"position": [1]})", R"({"position": "here"})", "7"}) {
    const Model model{
        .layers = {{.name = "L", .states = {{.name = "A", .meta = must(io::parse_json(meta))}}}}};
    CHECK_FALSE(position_of(StateTree{model}, 1));
  }
}

TEST_CASE("moving one state moves no other") {
  Model model = model_of(R"("layers": [{"name": "L", "states": [{"name": "A", "transitions": [{"to": "B"}]},
    {"name": "B", "states": [{"name": "C"}, {"name": "D"}]}]}])");
  const Scene before = scene_of(model);
  const Point corner = before.card(4).frame.min + Point{-20, 300};
  REQUIRE(move_states(model, before, {4}, {-20, 300}));
  const Scene after = scene_of(model);
  CHECK(after.card(4).frame.min == corner);
  CHECK(after.card(1).frame == before.card(1).frame);
  CHECK(after.card(3).frame == before.card(3).frame);

  clear_positions(model, 0);
  CHECK(io::to_text(model).find("meta") == std::string::npos);
}

TEST_CASE("an edit moves and recolours no other card") {
  Model model = model_of(R"("layers": [{"name": "L", "states": [{"name": "A", "transitions": [{"to": "B"}]},
    {"name": "B", "transitions": [{"to": "C"}]}, {"name": "C", "transitions": [{"to": "D"}]}, {"name": "D"}]}])");
  Placements placements;
  const auto lay_out = [&] { return build_scene(StateTree{model}, 0, {measure}, placements); };
  const Scene before = lay_out();
  REQUIRE(add_transition(model, 4, 1));
  remove_state(model, 2);
  REQUIRE(add_state(model, 0));
  const Scene after = lay_out();
  for (const auto& [was, is] : {std::pair{1U, 1U}, {3U, 2U}, {4U, 3U}}) {
    CHECK(after.card(is).box.min == before.card(was).box.min);
    CHECK(after.card(is).hue == before.card(was).hue);
  }
  CHECK(blemishes(after) == "");
}

TEST_CASE("the card of a layer's own transitions can be moved") {
  Model model = placed();
  REQUIRE(add_transition(model, 0, 1));
  const Scene before = scene_of(model);
  REQUIRE(move_states(model, before, {0}, {-100, 400}));
  CHECK(scene_of(model).card(0).box.min == before.card(0).box.min + Point{-100, 400});
}

TEST_CASE("a state dropped in another lands where it was let go, and keeps its meta") {
  Model model = placed();
  const Scene before = scene_of(model);
  const Point corner = before.card(3).frame.min + Point{0, 100};
  const StateIndex moved = must(drop_states(model, before, {1}, 2, corner - before.card(1).frame.min)).at(0);
  CHECK(scene_of(model).card(moved).frame.min == corner);
  CHECK(io::to_text(state_of(model, "B/A").meta) == R"({"position": [0, 100], "sprite": "a"})");
}

TEST_CASE("meta that is not an object is never replaced") {
  Model model = model_of(R"("layers": [{"name": "L", "states": [{"name": "A", "meta": "note"}]}])");
  CHECK_FALSE(move_states(model, scene_of(model), {1}, {50, 50}));
  pin_states(model, scene_of(model), {});
  CHECK(state_of(model, "A").meta.as_string() == "note");
}

TEST_CASE("a point finds a row, a wire or the frame round it") {
  const Scene scene = scene_of(placed());
  CHECK(scene.hit(scene.card(1).row_box(0).centre(), 5).row == 0U);
  const Hit wire = scene.hit(scene.wires.at(0).points.front() + Point{15, 2}, 5);
  CHECK((wire.state == 1 && wire.row == 0U));
  const Hit frame = scene.hit(scene.card(2).frame.max - Point{2, 2}, 5);
  CHECK((frame.state == 2 && !frame.solid));
  CHECK(scene.state_at(scene.card(3).box.centre(), {2}).state == 0);
}

TEST_CASE("long text is cut between characters") {
  CHECK(fit_text("éééééé", 7 * 8, measure) == "éé...");
  CHECK(fit_text("a\nb", 100, measure) == "a b");
}

}  // namespace flinch::ui
