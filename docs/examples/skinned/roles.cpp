#include "roles.hpp"

#include <boost/algorithm/string/predicate.hpp>
#include <initializer_list>
#include <stdexcept>
#include <vector>

namespace skinned {
namespace {

/// The shortest name with the first of `words` that any has, so that "walk" finds Walking before WalkJump.
std::string name_with(const std::vector<std::string>& names, std::initializer_list<const char*> words,
                      const std::string& fallback) {
  for (const char* word : words) {
    const std::string* best = nullptr;
    for (const std::string& name : names) {
      if (boost::icontains(name, word) && (best == nullptr || name.size() < best->size())) best = &name;
    }
    if (best != nullptr) return *best;
  }
  return fallback;
}

/// A mesh's node may be named after the joint that moves it.
std::vector<std::size_t> bones_first(const Rig& rig) {
  std::vector<std::size_t> joints;
  for (const Bone& bone : rig.bones) joints.push_back(bone.joint);
  for (std::size_t joint = 0; joint < rig.joints.size(); ++joint) joints.push_back(joint);
  return joints;
}

}  // namespace

void guess_roles(Roles& roles, const flinch::ClipFile& file, const Rig& rig) {
  std::vector<std::string> clips;
  for (const flinch::ImportedClip& clip : file.clips) clips.push_back(clip.name);
  if (roles.idle.empty()) roles.idle = name_with(clips, {"idle", "survey", "stand"}, clips.front());
  if (roles.walk.empty()) roles.walk = name_with(clips, {"walk"}, roles.idle);
  if (roles.run.empty()) roles.run = name_with(clips, {"run", "sprint", "jog", "gallop"}, roles.walk);
  if (roles.jump.empty()) roles.jump = name_with(clips, {"jump", "leap"}, roles.run);
  const bool can_wave = !roles.wave.empty() || !name_with(clips, {"wave", "waving"}, {}).empty();
  if (roles.wave.empty()) roles.wave = name_with(clips, {"wave", "waving"}, roles.idle);
  if (!roles.mask.empty()) return;

  std::vector<std::string> joints;
  for (const Joint& joint : rig.joints) joints.push_back(joint.name);
  roles.mask = name_with(joints, {"chest", "torso", "spine"}, joints.front());
  // A creature that cannot wave looks about, and may need its arms to walk on.
  if (!can_wave) roles.mask = name_with(joints, {"neck", "head"}, roles.mask);
}

std::size_t find_joint(const Rig& rig, const std::string& name) {
  for (const std::size_t joint : bones_first(rig)) {
    if (rig.joints[joint].name == name) return joint;
  }
  std::string names;
  for (const Joint& joint : rig.joints) names += (names.empty() ? "" : ", ") + joint.name;
  throw std::runtime_error("it has no joint '" + name + "'; its joints are " + names);
}

}  // namespace skinned
