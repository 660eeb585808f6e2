// Fails unless what the host baked goes just as the same file does when this platform loads it.

#include <array>
#include <cstdio>

#include "dancer.flinch.hpp"
#include "duellist.flinch.hpp"
#include "flinch/flinch.hpp"
#include "flinch/io.hpp"
#include "guard.flinch.hpp"
#include "hero.flinch.hpp"
#include "support/need.hpp"
#include "support/play.hpp"

namespace {

using namespace flinch;
using test::need;

struct Game {
  unsigned calls = 0;
};

struct LineOfSight {
  static void describe(Members<LineOfSight>& members) { members.field("range", &LineOfSight::range); }
  bool operator()(const Game& game) const { return game.calls % 20 < range; }

  unsigned range = 0;
};

struct Glow {
  struct Data {
    static void describe(Members<Data>& members) { members.save("light", &Data::light); }
    double light = 0;
  };

  static void describe(Members<Glow>& members) { members.field("radius", &Glow::radius); }
  void execute(Data& data) const { data.light += radius; }

  double radius = 0;
};

/// Each effect becomes the name of a function, of which only the calls are ever looked up.
template <class Owner>
void add_functions(const std::vector<Owner>& owners, Registry& registry) {
  for (const Owner& owner : owners) {
    const auto add = [&](const model::Effects& effects) {
      for (const model::Text& effect : effects)
        registry.function(effect.text, [](Game& game) { ++game.calls; });
    };
    add(owner.run);
    if constexpr (!std::is_same_v<Owner, model::Transition>) {
      add(owner.enter);
      add(owner.exit);
    }
    if constexpr (std::is_same_v<Owner, model::State>) {
      add(owner.suspend.value_or(model::Effects{}));
      add(owner.resume.value_or(model::Effects{}));
      add_functions(owner.transitions, registry);
      add_functions(owner.states, registry);
    }
  }
}

std::vector<std::byte> outcome(const Definition<Game>& definition, Game& game) {
  ReactionController controller{definition};
  controller.seed(1);
  test::Play play{definition, 1};
  for (int tick = 0; tick < 2000; ++tick) {
    play.write(controller);
    play.send(controller, game);
    controller.tick(game, play.dt());
    game.calls += static_cast<unsigned>(checksum(controller) % 3);
  }
  std::vector<std::byte> bytes;
  need(take_snapshot(controller, bytes));
  return bytes;
}

bool agrees(const Baked& baked, const char* file) {
  const Model model = need(expand(need(io::load(file))));
  Registry registry;
  registry.decision("LineOfSight", LineOfSight{}).action("Glow", Glow{});
  add_functions(model.reactions, registry);
  add_functions(model.layers, registry);
  std::array<Game, 2> games;
  const bool is_same = outcome(need(link<Game>(baked, registry)), games[0]) ==
                           outcome(need(compile<Game>(model, registry)), games[1]) &&
                       games[0].calls == games[1].calls;
  std::printf("%s: %s\n", file, is_same ? "agrees" : "DIFFERS");
  return is_same;
}

}  // namespace

int main() {
  const std::array results{agrees(guard::baked, guard::file), agrees(duellist::baked, duellist::file),
                           agrees(dancer::baked, dancer::file), agrees(hero::baked, hero::file)};
  return results == std::array{true, true, true, true} ? 0 : 1;
}
