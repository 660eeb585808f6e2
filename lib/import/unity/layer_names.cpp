#include "import/unity/layer_names.hpp"

#include "import/unity/names.hpp"

namespace flinch::unity {

LayerNames::LayerNames(const std::string& layer, const animator::Graph& graph, const Routes& routes,
                       const FileNames& file)
    : graph_(graph), file_(file), names_(graph.nodes.size()) {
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
    if (machine == animator::root && routes.has_start()) want("(Start)", names_[machine].start);
    const std::vector<std::string> given = distinct_names(wanted, Slashes::replaced);
    for (std::size_t i = 0; i < given.size(); ++i) ++uses_[*slots[i] = given[i]];
  }
}

const std::string& LayerNames::name(Endpoint endpoint) const {
  const Names& names = names_[endpoint.node];
  return endpoint.port == Endpoint::Port::self    ? names.self
         : endpoint.port == Endpoint::Port::entry ? names.entry
         : endpoint.port == Endpoint::Port::exit  ? names.exit
                                                  : names.start;
}

std::string LayerNames::path(Endpoint endpoint) const {
  if (endpoint == Endpoint{}) return name(endpoint);
  return path({endpoint.port == Endpoint::Port::self ? graph_.nodes[endpoint.node].parent : endpoint.node}) +
         '/' + name(endpoint);
}

std::string LayerNames::reference(Endpoint endpoint) const {
  // A layer's name is a full path, and so beats a tail.
  const auto uses = uses_.find(name(endpoint));
  return uses != uses_.end() && uses->second == 1 && !file_.layers.contains(name(endpoint)) ? name(endpoint)
                                                                                            : path(endpoint);
}

std::string LayerNames::in_condition(Endpoint endpoint) const {
  // A name that was given or changed in another layer has one of these in it.
  const std::string& own = name(endpoint);
  const bool may_be_given = own.find_first_of("(_") != std::string::npos ||
                            (own.find(' ') != std::string::npos && own.back() <= '9') || own == "Unnamed";
  const auto uses = file_.uses.find(own);
  const bool is_alone =
      uses != file_.uses.end() && uses->second == 1 && (file_.layers.size() == 1 || !may_be_given);
  return is_alone ? reference(endpoint) : path(endpoint);
}

}  // namespace flinch::unity
