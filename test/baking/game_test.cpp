#include <string>
#include <vector>

#include "flinch/analysis.hpp"
#include "flinch/diagram.hpp"
#include "flinch/explain.hpp"
#include "flinch/flinch.hpp"
#include "flinch/io.hpp"
#include "flinch/rehearsal.hpp"
#include "flinch/reload.hpp"
#include "flinch/saved_game.hpp"
#include "io/helpers.hpp"
#include "knight.flinch.hpp"
#include "knight.hpp"
#include "packed.hpp"
#include "support/catch.hpp"

namespace flinch {
namespace {

using namespace test::knight_code;
using test::must;

Definition<Knight> baked_knight() { return must(link<Knight>(knight::baked, knight_registry())); }
Definition<Knight> loaded_knight() {
  return must(compile<Knight>(must(io::load(knight::file)), knight_registry()));
}

TEST_CASE("a baked file and a loaded one take the same game code, and open each other's state") {
  const bool begins_baked = GENERATE(true, false);
  const bool as_saved_game = GENERATE(true, false);
  ReactionController first{begins_baked ? baked_knight() : loaded_knight()};
  ReactionController second{begins_baked ? loaded_knight() : baked_knight()};
  Knight self;
  REQUIRE(first.tick(self, 0.01) == Status::ok);
  CHECK(first.current() == Pose::stand);
  CHECK(first.get(knight::stance) == knight::enums::stance::high);
  CHECK(first.get(knight::target).is_none());
  first.send(self, Hit{3});
  first.fire(knight::attack);
  self.foe_distance = 2;
  REQUIRE(first.tick(self, 0.01) == Status::ok);
  CHECK(first.is_reacting(knight::Guard));
  CHECK(first.is_active(knight::Swing));
  first.set(knight::stance, knight::enums::stance::low);
  first.send(self, MarchOrder{1.5F, 2});

  std::vector<std::byte> bytes;
  REQUIRE((as_saved_game ? save_game(first, bytes) : take_snapshot(first, bytes)));
  const Result<void> opened = as_saved_game ? load_game(second, bytes) : restore_snapshot(second, bytes);
  REQUIRE(to_string(opened.diagnostics()).empty());
  CHECK(checksum(second) == checksum(first));

  int cuts = 0;
  for (int tick = 0; tick < 20; ++tick) {
    REQUIRE(second.tick(self, 0.01) == Status::ok);
    for (const ClipEvent& event : second.events()) cuts += event == knight::events::blade ? 1 : 0;
  }
  CHECK(cuts == 1);
  CHECK(second.get(knight::hp) == 7);
  CHECK(second.current() == knight::March);
  CHECK(self.log == std::vector<std::string>{"shield", "reach 2.5 0.1 #1", "forms up at 1.5", "formed"});
}

TEST_CASE("a baked definition has its names, meta, clips and sheets") {
  const Definition<Knight> definition = baked_knight();
  CHECK(definition.path(knight::Swing) == "Body/Attack/Swing");
  CHECK(definition.meta(knight::Stand)["sprite"].as_string() == "knight_stand");
  CHECK(definition.meta(knight::Guard)["cue"].as_string() == "clank");
  CHECK(definition.meta(knight::hp) == must(io::parse_json(R"({"bar": [1, "red", null]})")));
  CHECK(definition.meta(knight::March).is_null());
  CHECK(definition.model().meta["team"].as_string() == "blue");
  CHECK(to_string(definition.parameter("hpp").diagnostics()) ==
        "error: unknown parameter 'hpp'; did you mean 'hp'?\n");
  CHECK(definition.clip({"swig"}) == nullptr);

  const Clip& swing = *definition.clip(knight::clips::swing);
  CHECK((*swing.meta)["trail"].as_bool());
  CHECK(swing.events.front().clip == &swing);
  CHECK((*swing.events.front().meta)["damage"].as_number() == 2.5);
  CHECK(swing.imported->data == "heavy");
  CHECK(swing.file->path == "sheet.json");
  CHECK(swing.file->image == "knight.png");
  CHECK(swing.file->frames[swing.imported->frames[1]].rect == PixelRect{16, 0, 8, 9});
  CHECK(swing.file->slices.front().at(2)->bounds == PixelRect{-3, 1, 4, 2});
  CHECK(swing.file->slices.front().at(2)->pivot == Pixel{1, 1});
  CHECK(definition.model().clip_files.front().contents.get() == swing.file);
}

TEST_CASE("the tools for a loaded definition take a baked one") {
  const Definition<Knight> baked = baked_knight();
  const Definition<Knight> loaded = loaded_knight();
  CHECK(io::to_dot(baked) == io::to_dot(loaded));
  CHECK(analyse(baked).size() == analyse(loaded).size());
  CHECK(checksum(ReactionController{must(baked.revise(baked.model()))}) ==
        checksum(ReactionController{loaded}));

  ReactionController controller{baked};
  Recorder recorder;
  recorder.attach(controller);
  Knight self;
  controller.tick(self, 0.01);
  CHECK(to_string(must(recorder.latest().explain(knight::Guard))).find("near") != std::string::npos);
}

TEST_CASE("baked handles outlive a hot reload that moves what they name") {
  ReactionController controller{baked_knight()};
  Knight self;
  controller.set(knight::hp, 4);
  controller.tick(self, 0.01);

  Model edited = must(io::load(knight::file));
  edited.parameters.insert(edited.parameters.begin(), {.name = "mana", .type = ParameterType::integer});
  edited.layers.front().states.insert(edited.layers.front().states.begin(), {.name = "Sleep"});
  REQUIRE(reload(controller, must(controller.definition().revise(edited))));
  CHECK(controller.get(knight::hp) == 4);
  CHECK(controller.set(knight::hp, 5) == Status::ok);
  CHECK(controller.get<std::int32_t>("hp") == 5);
  CHECK(controller.get<std::int32_t>("mana") == 0);
  CHECK(controller.is_active(knight::Stand));
}

TEST_CASE("linking names all that the game has not registered, or has registered otherwise") {
  CHECK(to_string(link<Knight>(knight::baked).diagnostics()) ==
        "knight.flinch.json: error: decision type 'Near' is not registered\n"
        "knight.flinch.json: error: in reaction 'Guard': function 'raise_shield' is not registered\n"
        "knight.flinch.json: error: in state 'Body/Attack/Swing': action type 'Lunge' is not registered\n"
        "knight.flinch.json: error: in state 'Body/March': function 'form_up' is not registered\n");

  Registry registry = knight_registry();
  registry.function("raise_shield", form_up)
      .decision("Near", [](const Knight&) { return true; })
      .message<MarchOrder>("hit");
  CHECK(to_string(link<Knight>(knight::baked, registry).diagnostics()) ==
        "knight.flinch.json: error: decision type 'Near' has no field 'range'\n"
        "knight.flinch.json: error: in reaction 'Guard': 'raise_shield' is a coroutine, which only a state "
        "can run\n"
        "knight.flinch.json: error: field 'damage' of the message 'hit' is not in its registered type\n");
  CHECK(to_string(link<Hit>(knight::baked, knight_registry()).diagnostics())
            .find("but this definition is for") != std::string::npos);
}

TEST_CASE("a message that only the game declares is baked from its types, and must then be registered") {
  const Model model = must(io::parse(R"({"flinch": 1, "layers": [{"name": "L", "states": [
      {"name": "A", "transitions": [{"on": "hit", "when": "hit.damage > 2", "to": "B"}]}, {"name": "B"}]}]})"));
  const Catalog types = knight_registry().catalog();
  const test::Packed packed{must(rehearse(model, &types))};
  const Baked baked = packed.baked();
  CHECK(to_string(link(baked).diagnostics()) == "error: message 'hit' is not registered\n");

  ReactionController controller{must(link(baked, knight_registry()))};
  controller.send(Hit{2});
  CHECK(controller.is_active("A"));
  controller.send(Hit{3});
  CHECK(controller.is_active("B"));
}

TEST_CASE("what another version baked is refused") {
  std::vector<unsigned char> bytes{knight::baked.bytes.begin(), knight::baked.bytes.end()};
  ++bytes[1 + std::string_view{"knight.flinch.json"}.size()];
  CHECK(to_string(link<Knight>(Baked{bytes}, knight_registry()).diagnostics()) ==
        "knight.flinch.json: error: it was not baked by this version of flinch; bake it again\n");
}

}  // namespace
}  // namespace flinch
