#pragma once

#include <cstddef>
#include <string>

#include "flinch/clip_file.hpp"
#include "rig.hpp"

namespace skinned {

/// The file's animation for each part of the behaviour, and the joint at which the upper body begins.
struct Roles {
  std::string idle{};
  std::string walk{};
  std::string run{};
  std::string jump{};
  std::string wave{};
  std::string mask{};
};

/// Fills in those that are empty, by the words in the file's names. Where it has no such clip, another stands
/// in.
void guess_roles(Roles& roles, const flinch::ClipFile& file, const Rig& rig);

/// Throws `std::runtime_error`, with the names that there are, if there is none.
[[nodiscard]] std::size_t find_joint(const Rig& rig, const std::string& name);

}  // namespace skinned
