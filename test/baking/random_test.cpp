#include <algorithm>
#include <array>
#include <cstring>
#include <vector>

#include "base/reflect.hpp"
#include "flinch/baked.hpp"
#include "flinch/crowd.hpp"
#include "flinch/flinch.hpp"
#include "flinch/io.hpp"
#include "packed.hpp"
#include "program/access.hpp"
#include "support/catch.hpp"
#include "support/play.hpp"
#include "support/random_model.hpp"

namespace flinch::detail {
namespace {

/// Compares by member and by type, where baking goes by offsets.
class Comparer {
 public:
  Comparer(const Program& one, const Program& other) : one_(one), other_(other) {}

  template <class T>
  [[nodiscard]] bool same(const T& a, const T& b) const {
    if constexpr (std::is_floating_point_v<T>) {
      return a == b || (a != a && b != b);  // NOLINT(misc-redundant-expression): true for NaN
    } else if constexpr (std::is_same_v<T, std::string_view> || std::is_same_v<T, TypeId>) {
      return a == b;
    } else if constexpr (std::is_pointer_v<T>) {
      return same_pointer(a, b);
    } else if constexpr (std::is_scalar_v<T>) {
      return a == b || std::is_same_v<T, Place>;
    } else if constexpr (requires { a.begin() == a.end(); }) {
      return std::equal(a.begin(), a.end(), b.begin(), b.end(), [&](auto& x, auto& y) { return same(x, y); });
    } else {
      return reflect::with_members(a, [&](const auto&... these) {
        return reflect::with_members(b, [&](const auto&... those) { return (same(these, those) && ...); });
      });
    }
  }

  [[nodiscard]] static bool same(const model::Text& a, const model::Text& b) { return a.text == b.text; }
  [[nodiscard]] bool same(const VariableType& a, const VariableType& b) const {
    return a.kind == b.kind && same(a.values, b.values);
  }

 private:
  template <class T>
  bool same_pointer(T* a, T* b) const {
    if (a == nullptr || b == nullptr) return a == b;
    if constexpr (std::is_same_v<T, const Json>) {
      return *a == *b;
    } else if constexpr (std::is_function_v<T>) {
      return a == b;
    } else {
      return row_of(one_, a) == row_of(other_, b);
    }
  }

  /// The table and the offset, or nothing for what is the game's.
  static std::pair<int, std::ptrdiff_t> row_of(const Lowered& program, const void* pointer) {
    std::pair<int, std::ptrdiff_t> found;
    int table = 0;
    reflect::for_each_member(program, [&]<class T>(const T& member) {
      if constexpr (std::is_base_of_v<RowMemory, T>) {
        ++table;
        const std::byte* first = member.bytes().data();
        const auto* at = static_cast<const std::byte*>(pointer);
        if (!std::less{}(at, first) && std::less{}(at, first + member.bytes().size()))
          found = {table, at - first};
      }
    });
    return found;
  }

  const Program& one_;
  const Program& other_;
};

struct Game {
  std::uint64_t calls = 0;
};

struct Scripted {
  static void describe(Members<Scripted>& members) { members.field("index", &Scripted::index); }
  bool operator()(const Game& game) const { return (game.calls >> index & 1U) != 0; }

  int index = 0;
};

struct Greets {
  static void enter(Game& game) { game.calls = hash_word(5, game.calls); }
};

struct Counts {
  struct Data {
    static void describe(Members<Data>& members) { members.save("ticks", &Data::ticks); }
    std::uint32_t ticks = 0;
  };
  static void execute(Game& game, Data& data) { game.calls = hash_word(++data.ticks, game.calls); }
  static void exit(Data& data) { data.ticks /= 2; }
};

Registry game_registry() {
  Registry registry;
  registry.decision(test::random_decision_type, Scripted{})
      .action("Greets", Greets{})
      .action("Counts", Counts{});
  for (std::uint64_t index = 0; index < std::size(test::random_functions); ++index)
    registry.function(test::random_functions[index],
                      [index](Game& game) { game.calls = hash_word(index, game.calls); });
  return registry;
}

template <class Owner>
void add_actions(std::vector<Owner>& owners, test::Random& random) {
  for (Owner& owner : owners) {
    while (random.chance(30)) owner.actions.push_back({.type = random.chance(50) ? "Greets" : "Counts"});
    if (random.chance(30)) owner.meta.set("number", static_cast<int>(random.below(3)));
    if constexpr (requires { owner.states; }) add_actions(owner.states, random);
  }
}

template <class Running>
std::vector<std::byte> snapshot_of(const Running& running) {
  std::vector<std::byte> bytes;
  REQUIRE(take_snapshot(running, bytes));
  return bytes;
}

std::vector<std::byte> play_alone(const Definition<Game>& definition, std::uint64_t seed, Game& game) {
  ReactionController controller{definition};
  controller.seed(seed);
  test::Play play{definition, seed};
  for (int tick = 0; tick < 60; ++tick) {
    play.write(controller);
    play.send(controller, game);
    game.calls += static_cast<std::uint64_t>(controller.tick(game, play.dt()));
  }
  return snapshot_of(controller);
}

std::vector<std::byte> play_together(const Definition<Game>& definition, std::uint64_t seed) {
  Crowd<Game> crowd = *Crowd<Game>::create(definition);
  std::vector<Game> games(3);
  while (crowd.size() < games.size()) crowd.seed(crowd.add(), seed);
  test::Play play{definition, seed};
  for (int tick = 0; tick < 10; ++tick) {
    play.write(crowd, crowd.at(play.draw(games.size())));
    crowd.tick(games, play.dt());
  }
  return snapshot_of(crowd);
}

TEST_CASE("a baked program is the loaded one, table by table, and goes the same way") {
  const Registry registry = game_registry();
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Model written = test::random_model(seed);
    test::Random random{seed};
    add_actions(written.reactions, random);
    add_actions(written.layers, random);
    const Model model = *io::parse(io::to_text(written), "random.flinch.json");

    const Definition<Game> loaded = *flinch::compile<Game>(model, registry);
    const test::Packed packed{*rehearse(model)};
    const Definition<Game> baked = *flinch::link<Game>(packed.baked(), registry);

    const Program& one = Access::program(loaded);
    const Program& other = Access::program(baked);
    REQUIRE(Comparer{one, other}.same<Lowered>(one, other));
    Model unpacked = baked.model();
    unpacked.source.reset();
    REQUIRE(io::to_text(unpacked) == io::to_text(written));

    std::array<Game, 2> games;
    REQUIRE(play_alone(baked, seed, games[0]) == play_alone(loaded, seed, games[1]));
    REQUIRE(games[0].calls == games[1].calls);
    REQUIRE(play_together(baked, seed) == play_together(loaded, seed));
  }
}

}  // namespace
}  // namespace flinch::detail
