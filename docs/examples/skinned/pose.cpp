#include "pose.hpp"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

namespace skinned {
namespace {

glm::quat as_rotation(glm::vec4 value) { return normalize(glm::quat{value.w, value.x, value.y, value.z}); }

glm::vec4 value_at(const Track& track, float time) {
  const bool is_cubic = track.curve == Track::Curve::cubic;
  const auto key = [&](std::size_t index) { return track.values[is_cubic ? 3 * index + 1 : index]; };
  const auto next =
      static_cast<std::size_t>(std::ranges::upper_bound(track.times, time) - track.times.begin());
  if (next == 0) return key(0);
  const std::size_t last = next - 1;
  if (next == track.times.size() || track.curve == Track::Curve::step) return key(last);

  const float span = track.times[next] - track.times[last];
  const float t = (time - track.times[last]) / span;
  if (is_cubic) {
    const glm::vec4 tangents = (1 - t) * track.values[3 * last + 2] - t * track.values[3 * next];
    return mix(key(last), key(next), t * t * (3 - 2 * t)) + span * t * (1 - t) * tangents;
  }
  if (track.property != Track::Property::rotation) return mix(key(last), key(next), t);
  const glm::quat turn = slerp(as_rotation(key(last)), as_rotation(key(next)), t);
  return {turn.x, turn.y, turn.z, turn.w};
}

Transform between(const Transform& from, const Transform& to, float share) {
  return {mix(from.translation, to.translation, share), slerp(from.rotation, to.rotation, share),
          mix(from.scale, to.scale, share)};
}

}  // namespace

Pose rest_pose(const Rig& rig) {
  Pose pose;
  for (const Joint& joint : rig.joints) pose.push_back(joint.rest);
  return pose;
}

Pose sample_pose(const Rig& rig, const Animation& animation, float time) {
  Pose pose = rest_pose(rig);
  for (const Track& track : animation) {
    const glm::vec4 value = value_at(track, time);
    switch (track.property) {
      case Track::Property::translation: pose[track.joint].translation = value; break;
      case Track::Property::rotation: pose[track.joint].rotation = as_rotation(value); break;
      case Track::Property::scale: pose[track.joint].scale = value; break;
    }
  }
  return pose;
}

Mask branch_mask(const Rig& rig, std::size_t root) {
  Mask mask;
  for (const Joint& joint : rig.joints)
    mask.push_back(mask.size() == root ? 1 : joint.parent ? mask[*joint.parent] : 0);
  return mask;
}

void Mix::add(const Pose& pose, float weight) {
  total_ += weight;
  if (mean_.empty()) mean_ = pose;
  for (std::size_t joint = 0; joint < pose.size(); ++joint)
    mean_[joint] = between(mean_[joint], pose[joint], weight / total_);
}

void Mix::cover(Pose& pose, float weight, const Mask& mask) const {
  for (std::size_t joint = 0; joint < mean_.size(); ++joint)
    pose[joint] = between(pose[joint], mean_[joint], total_ * weight * (mask.empty() ? 1 : mask[joint]));
}

std::vector<glm::vec3> skin(const Rig& rig, const Pose& pose) {
  std::vector<glm::mat4> joints;
  for (const Joint& joint : rig.joints) {
    const Transform& local = pose[joints.size()];
    const glm::mat4 parent = joint.parent ? joints[*joint.parent] : glm::mat4{1};
    joints.push_back(scale(translate(parent, local.translation) * mat4_cast(local.rotation), local.scale));
  }
  std::vector<glm::mat4> bones;
  for (const Bone& bone : rig.bones) bones.push_back(joints[bone.joint] * bone.inverse_bind);

  std::vector<glm::vec3> positions;
  for (const Vertex& vertex : rig.vertices) {
    glm::vec4 sum{0};
    for (std::size_t slot = 0; slot < vertex.bones.size(); ++slot)
      sum +=
          bones[vertex.bones[slot]] * glm::vec4{vertex.position, 1} * vertex.weights[static_cast<int>(slot)];
    positions.emplace_back(sum);
  }
  return positions;
}

}  // namespace skinned
