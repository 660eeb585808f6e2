#include "animate.hpp"

#include <vector>

#include "flinch/clip_file.hpp"

// All that stands between flinch and the sampler.
namespace skinned {

Pose animate(const flinch::AnyController& controller, const Rig& rig, const Masks& masks) {
  std::vector<flinch::Sample> room(controller.definition().most_samples());
  Pose pose = rest_pose(rig);
  for (const flinch::State& layer : controller.definition().layers()) {
    const flinch::LayerSamples samples = controller.samples(layer, room);
    Mix mix;
    for (const flinch::Sample& sample : samples) {
      const Animation& animation = rig.animations[sample.clip->imported->index];
      mix.add(sample_pose(rig, animation, sample.time), sample.weight);
    }
    mix.cover(pose, samples.weight, masks.at(samples.mask));
  }
  return pose;
}

}  // namespace skinned
