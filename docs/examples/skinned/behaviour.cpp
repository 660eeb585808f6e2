#include "behaviour.hpp"

#include <chrono>
#include <string>

namespace skinned {

using namespace std::chrono_literals;

flinch::Result<flinch::Definition<flinch::NoContext>> build_behaviour(const flinch::ClipFile& file,
                                                                      const Roles& roles) {
  flinch::Builder<flinch::NoContext> b;
  const auto stick = b.real("stick");
  const auto pace = b.real("pace");
  const auto jump = b.trigger("jump");
  const auto land = b.trigger("land");
  const auto wave = b.boolean("wave");
  const auto step = 1.5 * b.dt();
  b.reaction("Ease").run(assign(pace, clamp(stick, pace - step, pace + step)));

  b.clip_file(file);
  const auto loop = [&](const std::string& name, const std::string& source) {
    return b.clip(name).source(source).loop();
  };

  auto body = b.layer("Body").fade(200ms);
  auto move = body.state("Move").play(flinch::linear_blend(pace)
                                          .point(0, loop("idle", roles.idle))
                                          .point(0.5, loop("walk", roles.walk))
                                          .point(1, loop("run", roles.run)));
  auto leap = body.state("Jump").play(b.clip("jump").source(roles.jump));
  move.to(leap).when(jump);
  leap.to(leap).when(jump);
  leap.to(move).when(land || flinch::played(0.9));

  auto upper = b.layer("Upper").fade(250ms).mask(std::string{upper_body});
  auto rest = upper.state("Rest");
  auto greet = upper.state("Wave").play(loop("wave", roles.wave));
  rest.to(greet).when(wave);
  greet.to(rest).when(!wave);
  return b.build();
}

void tick(Controller& controller, const Input& input, double dt) {
  controller.set("stick", input.stick);
  controller.set("wave", input.wave);
  if (input.jump) controller.fire("jump");
  if (input.land) controller.fire("land");
  controller.tick(dt);
}

}  // namespace skinned
