#pragma once

#include <cstddef>
#include <vector>

#include "rig.hpp"

/// A sampler and a blender, as an engine would have them.
namespace skinned {

/// These have an entry for each joint.
using Pose = std::vector<Transform>;
using Mask = std::vector<float>;

[[nodiscard]] Pose rest_pose(const Rig& rig);
/// Joints that the animation does not move are at rest.
[[nodiscard]] Pose sample_pose(const Rig& rig, const Animation& animation, float time);
/// 1 for that joint and all beneath it, and 0 for the others.
[[nodiscard]] Mask branch_mask(const Rig& rig, std::size_t root);

/// A weighted mean of poses.
class Mix {
 public:
  void add(const Pose& pose, float weight);
  /// Moves `pose` towards the mean, by the sum of the weights, times `weight`, times the mask unless that is
  /// empty.
  void cover(Pose& pose, float weight, const Mask& mask) const;

 private:
  Pose mean_;
  float total_ = 0;
};

/// Where the rig's vertices are in that pose.
[[nodiscard]] std::vector<glm::vec3> skin(const Rig& rig, const Pose& pose);

}  // namespace skinned
