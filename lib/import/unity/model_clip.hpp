#pragma once

#include <map>
#include <string>
#include <utility>

#include "import/unity/clip.hpp"
#include "import/unity/fbx.hpp"
#include "import/unity/field.hpp"
#include "import/unity/project.hpp"

namespace flinch::unity {

/// Reads clips that are inside models. A model's `.meta` file counts them in frames, and only the model knows
/// their rate. If it lists none, each take of the model is one.
class ModelClipReader {
 public:
  explicit ModelClipReader(Project& project) : project_(project) {}

  /// For an asset that is no model, it has at most a name.
  [[nodiscard]] ClipFacts read(const Reference& reference);

 private:
  const fbx::Timing& timing_of(const std::string& path, fbx::Takes takes);

  Project& project_;
  std::map<std::string, fbx::Timing> timings_;
};

}  // namespace flinch::unity
