#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "import/unity/routes.hpp"

namespace flinch::unity {

/// What each state of one layer is called in the model.
class LayerNames {
 public:
  LayerNames(const std::string& layer, const animator::Graph& graph, const Routes& routes,
             const std::unordered_set<std::string>& layers);

  [[nodiscard]] const std::string& name(Endpoint endpoint) const;
  [[nodiscard]] std::string path(Endpoint endpoint) const;
  /// The name alone where that is unambiguous.
  [[nodiscard]] std::string reference(Endpoint endpoint) const;

 private:
  struct Names {
    std::string self, entry, exit;
  };

  const animator::Graph& graph_;
  const std::unordered_set<std::string>& layers_;
  std::vector<Names> names_;
  std::unordered_map<std::string, std::size_t> uses_;
};

}  // namespace flinch::unity
