#include "import/unity/layer_names.hpp"

#include "import/unity/names.hpp"

namespace flinch::unity {

LayerNames::LayerNames(const std::string& layer, const animator::Graph& graph, const Routes& routes,
                       const std::unordered_set<std::string>& layers)
    : graph_(graph), layers_(layers), names_(graph.nodes.size()) {
  names_[animator::root].self = layer;
  for (animator::NodeIndex machine = 0; machine < graph.nodes.size(); ++machine) {
    std::vector<std::string> wanted;
    std::vector<std::string*> slots;
    const auto want = [&](const std::string& name, std::string& slot) {
      wanted.push_back(name);
      slots.push_back(&slot);
    };
    for (const auto child : graph.nodes[machine].children) want(graph.nodes[child].name, names_[child].self);
    if (routes[machine].has_entry) want("(Entry)", names_[machine].entry);
    if (routes[machine].has_exit) want("(Exit)", names_[machine].exit);
    const std::vector<std::string> given = distinct_names(wanted, Slashes::replaced);
    for (std::size_t i = 0; i < given.size(); ++i) ++uses_[*slots[i] = given[i]];
  }
}

const std::string& LayerNames::name(Stop stop) const {
  const Names& names = names_[stop.node];
  return stop.port == Stop::Port::self    ? names.self
         : stop.port == Stop::Port::entry ? names.entry
                                          : names.exit;
}

std::string LayerNames::path(Stop stop) const {
  if (stop == Stop{}) return name(stop);
  return path({stop.port == Stop::Port::self ? graph_.nodes[stop.node].parent : stop.node}) + '/' +
         name(stop);
}

std::string LayerNames::reference(Stop stop) const {
  // A layer's name is a full path, and so beats a tail.
  const auto uses = uses_.find(name(stop));
  return uses != uses_.end() && uses->second == 1 && !layers_.contains(name(stop)) ? name(stop) : path(stop);
}

}  // namespace flinch::unity
