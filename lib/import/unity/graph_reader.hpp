#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "import/unity/animator.hpp"
#include "import/unity/field.hpp"
#include "import/unity/motion.hpp"

namespace flinch::unity {

/// Reads the machines, states and transitions of one layer, in the fields of Unity 4 or of later versions.
class GraphReader {
 public:
  GraphReader(Project& project, MotionReader& motions) : project_(project), motions_(motions) {}

  /// Fills in the layer's graph. Call it once.
  void read(const Field& layer_fields, animator::Layer& layer);
  /// The contents of each node in a layer that is synced to the one read.
  [[nodiscard]] std::vector<animator::StateContent> synced_contents(const Field& layer_fields);

 private:
  using NodeIndex = animator::NodeIndex;

  void add_node(const Field& reference, ClassId type, const Field& position, NodeIndex parent,
                const std::string& path);
  void add_children(NodeIndex machine, const std::string& path);
  void read_state(NodeIndex state, const std::string& path);
  void link(NodeIndex index);
  void read_transitions(const Field& list, std::vector<animator::Transition>& into);
  [[nodiscard]] Json read_behaviours(const Field& list);
  [[nodiscard]] std::optional<NodeIndex> find(const Field& reference) const;

  Project& project_;
  MotionReader& motions_;
  animator::Graph graph_;
  /// Of each node.
  std::vector<Field> fields_;
  std::map<Reference, NodeIndex> indices_;
  std::size_t depth_ = 0;
};

}  // namespace flinch::unity
