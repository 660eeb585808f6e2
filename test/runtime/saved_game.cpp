#include "flinch/saved_game.hpp"

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "flinch/builder.hpp"
#include "flinch/data.hpp"
#include "flinch/io.hpp"
#include "flinch/registry.hpp"
#include "flinch/reload.hpp"
#include "flinch/snapshot.hpp"
#include "subject.hpp"
#include "support/catch.hpp"

namespace flinch::test {
namespace {

struct OldItem {
  int id = 0;
  int weight = 0;

  static void describe(Members<OldItem>& members) {
    members.save("id", &OldItem::id);
    members.save("weight", &OldItem::weight);
  }
};

struct OldShop {
  int gold = 0;
  int debt = 0;
  std::string owner{};
  double rate = 0;
  int stock = 0;
  std::vector<OldItem> items{};
  std::vector<int> prices{};
  std::vector<bool> seen{};
  int motto = 0;

  static void describe(Members<OldShop>& members) {
    members.save("gold", &OldShop::gold);
    members.save("debt", &OldShop::debt);
    members.save("owner", &OldShop::owner);
    members.save("rate", &OldShop::rate);
    members.save("stock", &OldShop::stock);
    members.save("items", &OldShop::items);
    members.save("prices", &OldShop::prices);
    members.save("seen", &OldShop::seen);
    members.save("motto", &OldShop::motto);
  }
};

struct NewItem {
  bool rare = true;
  float id = 0;

  static void describe(Members<NewItem>& members) {
    members.save("rare", &NewItem::rare);
    members.save("id", &NewItem::id);
  }
};

struct NewShop {
  int visits = 7;
  std::array<short, 2> prices{};
  std::uint64_t gold = 0;
  unsigned debt = 1;
  float rate = 0;
  std::int8_t stock = 2;
  std::vector<NewItem> items{};
  std::optional<bool> seen{};
  std::string motto = "none";

  static void describe(Members<NewShop>& members) {
    members.save("visits", &NewShop::visits);
    members.save("prices", &NewShop::prices);
    members.save("gold", &NewShop::gold);
    members.save("debt", &NewShop::debt);
    members.save("rate", &NewShop::rate);
    members.save("stock", &NewShop::stock);
    members.save("items", &NewShop::items);
    members.save("seen", &NewShop::seen);
    members.save("motto", &NewShop::motto);
  }
};

struct Gun {
  int ammo = 10;
  float speed = 1;
  Number spread = 0;

  static void describe(Members<Gun>& members) {
    members.field("ammo", &Gun::ammo);
    members.field("speed", &Gun::speed);
    members.field("spread", &Gun::spread);
  }
};

template <class Class>
Definition<> with_class(Class object, const std::string& fields = {}, const std::string& parameters = {}) {
  Registry registry;
  registry.state_class("Class", std::move(object));
  return *compile(
      parsed(R"("parameters": {)" + parameters +
             R"(}, "layers": [{"name": "L", "states": [{"name": "A", "actions": [{"type": "Class")" + fields +
             "}]}]}]"),
      registry);
}

Definition<Rehearsal> character(const std::string& name) {
  return *rehearse(*io::load("demo_platformer/behaviours/" + name + ".flinch.json"));
}

}  // namespace

TEST_CASE("members are matched by name, and each loss is listed") {
  ReactionController old{with_class(OldShop{})};
  *data_of<OldShop>(old, "A") = {500, -4, "Zoë", 0.1, 300, {{1, 10}, {2, 20}}, {5, 6, 7}, {true}, 9};
  ReactionController loaded{with_class(NewShop{})};
  data_of<NewShop>(loaded, "A")->visits = 99;
  const Lines lost = messages(load_game(loaded, saved_game_of(old)));
  const auto about = [](const std::string& member, const char* fate) {
    return "the member '" + member + "' in the per-agent data of the action 'Class' of the state 'L/A' " +
           fate;
  };
  CHECK(lost == Lines{about("items.weight", "is gone, and its value with it"),
                      about("owner", "is gone, and its value with it"),
                      about("debt", "cannot hold its old value, so it begins anew"),
                      about("motto", "cannot hold its old value, so it begins anew"),
                      about("stock", "cannot hold its old value, so it begins anew"),
                      about("rate", "has a new type, and its value has been rounded"),
                      about("prices", "no longer has room for all it held")});
  const NewShop& shop = *data_of<NewShop>(loaded, "A");
  CHECK((shop.gold == 500 && shop.visits == 7 && shop.debt == 1 && shop.stock == 2 && shop.motto == "none"));
  CHECK((shop.rate == 0.1F && shop.prices == std::array<short, 2>{5, 6} && shop.seen == true));
  CHECK((shop.items.size() == 2 && shop.items[1].id == 2 && shop.items[1].rare));

  CHECK(messages(reload(old, with_class(NewShop{}))) == lost);
  CHECK(snapshot_of(old) == snapshot_of(loaded));
}

TEST_CASE("tuning one field, in the file or in the class, keeps the others") {
  ReactionController old{with_class(Gun{}, R"(, "speed": 2)")};
  data_of<Gun>(old, "A")->ammo = 3;
  const auto tuned = GENERATE(with_class(Gun{}, R"(, "speed": 3)"), with_class(Gun{.speed = 3}));
  ReactionController loaded{tuned};
  CHECK(messages(load_game(loaded, saved_game_of(old))).empty());
  CHECK(messages(reload(old, tuned)).empty());
  for (const auto* controller : {&old, &loaded})
    CHECK((data_of<Gun>(*controller, "A")->ammo == 3 && data_of<Gun>(*controller, "A")->speed == 3));
}

TEST_CASE("what a Number is tied to is saved with it") {
  const std::string aim = R"("aim": {"type": "float", "value": 4})";
  ReactionController controller{with_class(Gun{}, R"(, "spread": "aim")", aim)};
  const Bytes snapshot = snapshot_of(controller);
  const Bytes game = saved_game_of(controller);
  data_of<Gun>(controller, "A")->spread = 1;
  REQUIRE(restore_snapshot(controller, snapshot));
  CHECK(data_of<Gun>(controller, "A")->spread(controller) == 4);

  REQUIRE(reload(controller, with_class(Gun{}, R"(, "spread": "aim")", R"("first": "int", )" + aim)));
  CHECK(data_of<Gun>(controller, "A")->spread(controller) == 4);
  CHECK(messages(load_game(controller, game)).empty());
  CHECK(data_of<Gun>(controller, "A")->spread(controller) == 4);
}

TEST_CASE("a builder's state class keeps its data when another use of it comes first") {
  const auto build = [](bool two) {
    Builder<> b;
    auto layer = b.layer("L");
    if (two) layer.state<OldShop>("First");
    layer.state<OldShop>("A");
    return *b.build();
  };
  ReactionController old{build(false)};
  data_of<OldShop>(old, "A")->gold = 500;
  ReactionController loaded{build(true)};
  CHECK(messages(load_game(loaded, saved_game_of(old))).empty());
  CHECK((data_of<OldShop>(loaded, "A")->gold == 500 && data_of<OldShop>(loaded, "First")->gold == 0));
}

TEST_CASE("another character's saved game is refused, unless the caller insists") {
  const auto brain = [](const std::string& first, const std::string& second) {
    return rehearsed(
        R"("parameters": {"hp": "int", "near": "bool"}, "layers": [{"name": "Brain", "states": [{"name": ")" +
        first + R"("}, {"name": ")" + second + R"("}]}])");
  };
  const auto [saver, loader, cause] =
      GENERATE_COPY(table<Definition<Rehearsal>, Definition<Rehearsal>, std::string>({
          {character("beetle"), character("toad"),
           "it was saved from 'beetle.flinch.json', and this is 'toad.flinch.json'"},
          {brain("Fly", "Dive"), brain("Walk", "Run"), "none of its states is in this definition"},
          {brain("Fly", "Dive"),
           rehearsed(R"("parameters": {"hp": "int"}, "layers": [{"name": "Z", "states": [{"name": "Q"}]}])"),
           "only 1 of its 5 parameters, reactions and states are in this definition"},
      }));
  const Bytes game = saved_game_of(ReactionController{saver});
  ReactionController controller{loader};
  controller.set("hp", 99);
  CHECK(messages(load_game(controller, game))
            .at(0)
            .starts_with("the saved game is of another character: " + cause));
  CHECK(controller.get<int>("hp") == 99);
  CHECK(load_game(controller, game, SavedBy::anyone));
  CHECK(controller.get<int>("hp") != 99);
}

TEST_CASE("a file that has been renamed and has grown is the same character's") {
  Model model = character("beetle").model();
  model.source = Source{"enemies/bug.flinch.json", {}};
  model.layers[0].states.push_back({.name = "Burrow"});
  ReactionController renamed{*rehearse(model)};
  CHECK(messages(load_game(renamed, saved_game_of(ReactionController{character("beetle")}))).empty());
}

TEST_CASE("a section of a later release is refused, and not skipped") {
  Player player{R"("layers": [])"};
  Bytes game = saved_game_of(player.controller);
  game.insert(game.begin() + 12, {std::byte{99}, std::byte{1}, std::byte{0}});
  CHECK(messages(load_game(player.controller, resealed(game))) ==
        Lines{"the saved game holds something that only a later release of flinch can read"});
}

}  // namespace flinch::test
