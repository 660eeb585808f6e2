// A slime whose states are a name, a sprite and lambdas, with no classes.
#include <cstdio>

#include "flinch/flinch.hpp"

namespace {

struct Slime {
  float distance = 9;
  int frame = 0;
};

struct Sprite {
  const char* sheet;
  int frames;
};

flinch::Result<flinch::Definition<Slime>> define_slime() {
  const auto rewind = [](Slime& slime) { slime.frame = 0; };
  const auto animate = [](Slime& slime) { ++slime.frame; };
  const auto played_out = [](const Slime& slime, const Sprite& sprite) {
    return slime.frame >= sprite.frames;
  };

  flinch::Builder<Slime> b;
  auto body = b.layer("Body");
  auto sleep = body.state("Sleep").with(Sprite{"sleep.png", 1});
  auto wake = body.state("Wake").with(Sprite{"wake.png", 2}).enter(rewind).run(animate);
  auto hop =
      body.state("Hop")
          .with(Sprite{"hop.png", 3})
          .enter(rewind, [](const Sprite& sprite) { std::printf("  boing (%d frames)\n", sprite.frames); })
          .run(animate, [](Slime& slime, float dt) { slime.distance -= 2 * dt; })
          .exit([] { std::puts("  splat"); });

  sleep.to(wake).when([](const Slime& slime) { return slime.distance < 5; });
  wake.to(hop).when(played_out);
  hop.to(sleep).when(played_out).when([](const Slime& slime) { return slime.distance >= 5; });
  hop.to(hop).when(played_out);
  return b.build();
}

}  // namespace

int main() {
  const auto definition = define_slime();
  if (!definition) {
    std::fputs(to_string(definition.diagnostics()).c_str(), stderr);
    return 1;
  }

  Slime slime;
  flinch::ReactionController controller{*definition};
  for (int frame = 1; frame <= 10; ++frame) {
    if (frame == 2) slime.distance = 4;
    if (frame == 8) slime.distance = 9;
    controller.tick(slime, 0.25);
    const Sprite* sprite = flinch::shared_data_of<Sprite>(*definition, controller.current());
    std::printf("%d: draw %s, player %.1f away\n", frame, sprite->sheet, slime.distance);
  }
}
