#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "import/unity/animator.hpp"
#include "import/unity/blend.hpp"
#include "import/unity/clip_table.hpp"
#include "import/unity/field.hpp"

namespace flinch::unity {

/// Reads clips and blend trees, in the controller or in other assets.
class MotionReader {
 public:
  MotionReader(ClipTable& clips, SuppliedLengths& lengths, const Parameters& parameters)
      : clips_(clips), lengths_(lengths), parameters_(parameters) {}

  /// For the state of that name and path.
  [[nodiscard]] animator::Motion read(const Field& reference, const std::string& state,
                                      const std::string& path);

  /// The parameter that a field names, as an expression has it. Empty, with a warning, unless it is of the
  /// `wanted` type or is an int in place of a float.
  [[nodiscard]] std::string parameter(const Field& name, ParameterType wanted) const;

 private:
  /// What the blends around a motion have used up.
  struct Room {
    std::size_t points = 0;
    double speed = 1;
  };

  [[nodiscard]] model::Motion read_any(const Field& reference, const std::string& user, Room around);
  [[nodiscard]] model::Motion read_blend_tree(const Field& tree, const std::string& user, Room around);
  [[nodiscard]] model::BlendPoint read_point(const Field& child, const std::string& user, Room around);
  [[nodiscard]] std::string input(const Field& name) const;

  ClipTable& clips_;
  SuppliedLengths& lengths_;
  const Parameters& parameters_;
  /// Of the state being read.
  std::vector<ClipTable::Entry*> leaves_;
  Topics topics_;
  /// The blend trees being read, outermost first.
  std::vector<const Object*> open_trees_;
};

}  // namespace flinch::unity
