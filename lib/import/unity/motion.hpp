#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "flinch/unity.hpp"
#include "import/unity/animator.hpp"
#include "import/unity/field.hpp"

namespace flinch::unity {

/// The lengths that the user gave.
class SuppliedLengths {
 public:
  SuppliedLengths(const std::vector<Length>& lengths, Report& report);

  [[nodiscard]] std::optional<double> find(const std::string& name);
  /// Reports those that nothing asked for.
  void check_all_used() const;

 private:
  Report& report_;
  std::map<std::string, double> seconds_;
  std::set<std::string> asked_;
};

struct Motion {
  /// Null for no motion.
  Json meta{};
  animator::Timing timing{};
};

/// Reads clips and blend trees, in the controller or in other assets.
class MotionReader {
 public:
  MotionReader(Project& project, SuppliedLengths& lengths) : project_(project), lengths_(lengths) {}

  [[nodiscard]] Motion read(const Field& reference);

 private:
  struct Clip {
    std::string name{};
    std::optional<double> seconds{};
    std::optional<bool> loops{};
  };

  [[nodiscard]] static Clip read_clip(const Object& clip);
  [[nodiscard]] Clip read_model_clip(const Reference& reference);
  [[nodiscard]] Motion describe(const Reference& reference, Clip clip);
  [[nodiscard]] Motion read_blend_tree(const Field& tree);

  Project& project_;
  SuppliedLengths& lengths_;
  std::map<Reference, Motion> clips_;
  /// The blend trees being read, outermost first.
  std::vector<const Object*> open_trees_;
};

}  // namespace flinch::unity
