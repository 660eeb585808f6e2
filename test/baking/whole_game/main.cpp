// A baked game that uses much of flinch::runtime and links nothing else: fields, per-agent data, clip files,
// messages, deferral, a coroutine, an observer, requests, checkpoints and snapshots. `./dev footprint`
// measures it.
#include <cstdio>
#include <vector>

#include "../knight.hpp"
#include "flinch/checkpoint.hpp"
#include "flinch/controller.hpp"
#include "flinch/observer.hpp"
#include "flinch/snapshot.hpp"
#include "knight.flinch.hpp"

namespace {

using namespace flinch::test::knight_code;

struct CutCounter : flinch::Observer {
  void on_event(const flinch::Event& event, flinch::Step& /*step*/) override {
    cuts += event.kind == flinch::Event::Kind::clip_event ? 1 : 0;
  }

  int cuts = 0;
};

}  // namespace

int main() {
  const auto definition = flinch::link<Knight>(knight::baked, knight_registry());
  flinch::ReactionController controller{*definition};
  CutCounter counter;
  controller.add_observer(counter);
  Knight self;
  controller.change_to(self, "Attack");
  controller.send(self, Hit{3});
  controller.send(self, MarchOrder{1.5F, 2});

  flinch::Checkpoint checkpoint;
  std::vector<std::byte> snapshot;
  if (!take_checkpoint(controller, checkpoint) || !take_snapshot(controller, snapshot)) return 1;
  std::vector<flinch::Sample> room(definition->most_samples());
  std::size_t samples = 0;
  const auto play = [&] {
    for (int tick = 0; tick < 20; ++tick) {
      controller.tick(self, 0.01);
      samples += controller.samples(knight::Body, room).samples.size();
    }
  };
  play();
  if (!restore_checkpoint(controller, checkpoint)) return 1;
  play();
  if (!restore_snapshot(controller, snapshot)) return 1;
  play();
  std::printf("%d cuts, %d hp, %zu samples, %s\n", counter.cuts, controller.get(knight::hp), samples,
              self.log.back().c_str());
}
