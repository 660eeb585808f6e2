#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "import/unity/routes.hpp"

namespace flinch::unity {

struct FileNames {
  std::unordered_set<std::string> layers{};
  /// How many states and machines of all layers have each name in Unity.
  std::unordered_map<std::string, std::size_t> uses{};
};

/// What each state of one layer is called in the model.
class LayerNames {
 public:
  LayerNames(const std::string& layer, const animator::Graph& graph, const Routes& routes,
             const FileNames& file);

  [[nodiscard]] const std::string& name(Endpoint endpoint) const;
  [[nodiscard]] std::string path(Endpoint endpoint) const;
  /// The name alone where that is unambiguous.
  [[nodiscard]] std::string reference(Endpoint endpoint) const;
  /// The same for a condition, which sees the states of all layers.
  [[nodiscard]] std::string in_condition(Endpoint endpoint) const;

 private:
  struct Names {
    std::string self, entry, exit, start;
  };

  const animator::Graph& graph_;
  const FileNames& file_;
  std::vector<Names> names_;
  std::unordered_map<std::string, std::size_t> uses_;
};

}  // namespace flinch::unity
