#include "import/unity/fbx.hpp"

#ifdef FLINCH_HAS_ASSIMP

#include <assimp/config.h>
#include <assimp/scene.h>

#include <array>
#include <assimp/Importer.hpp>
#include <cstddef>
#include <span>

namespace flinch::unity::fbx {
namespace {

/// By `TimeMode`. The first names no rate.
constexpr std::array<double, 19> mode_rates{0,          120,        100,        60, 50,   48,         30, 30,
                                            30 / 1.001, 30 / 1.001, 25,         24, 1000, 24 / 1.001, 0,  96,
                                            72,         60 / 1.001, 120 / 1.001};
constexpr std::int32_t custom_mode = 14;

std::optional<double> rate_of(const aiMetadata* settings) {
  std::int32_t mode = 0;
  float custom = 0;
  if (settings == nullptr || !settings->Get("FrameRate", mode)) return std::nullopt;
  if (mode < 0 || static_cast<std::size_t>(mode) >= mode_rates.size()) return std::nullopt;
  // Assimp gives 0 for the modes that it does not know, whose files have their rate here too.
  if (mode == custom_mode || mode == 0) settings->Get("CustomFrameRate", custom);
  const double rate = custom > 0 ? double{custom} : mode_rates[static_cast<std::size_t>(mode)];
  return rate > 0 && rate <= 1e6 ? std::optional(rate) : std::nullopt;
}

}  // namespace

Timing read_timing(const std::string& path, Takes takes) {
  Assimp::Importer importer;
  for (const char* part :
       {AI_CONFIG_IMPORT_FBX_READ_MATERIALS, AI_CONFIG_IMPORT_FBX_READ_TEXTURES,
        AI_CONFIG_IMPORT_FBX_READ_CAMERAS, AI_CONFIG_IMPORT_FBX_READ_LIGHTS,
        AI_CONFIG_IMPORT_FBX_READ_WEIGHTS, AI_CONFIG_IMPORT_FBX_OPTIMIZE_EMPTY_ANIMATION_CURVES})
    importer.SetPropertyBool(part, false);
  importer.SetPropertyBool(AI_CONFIG_IMPORT_FBX_READ_ANIMATIONS, takes == Takes::read);
  const aiScene* scene = importer.ReadFile(path, 0);
  if (scene == nullptr) return {.problem = importer.GetErrorString()};

  Timing timing{.rate = rate_of(scene->mMetaData)};
  if (!timing.rate) timing.problem = "it names no frame rate";
  for (const aiAnimation* take : std::span(scene->mAnimations, scene->mNumAnimations)) {
    if (take->mTicksPerSecond > 0)
      timing.takes.push_back({take->mName.C_Str(), take->mDuration / take->mTicksPerSecond});
  }
  return timing;
}

}  // namespace flinch::unity::fbx

#else

namespace flinch::unity::fbx {

Timing read_timing(const std::string& /*path*/, Takes /*takes*/) {
  return {.problem = "this build of flinch has no Assimp to read it with"};
}

}  // namespace flinch::unity::fbx

#endif
