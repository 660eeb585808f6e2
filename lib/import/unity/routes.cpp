#include "import/unity/routes.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace flinch::unity {
namespace {

using animator::NodeIndex;
using animator::root;
using animator::Transition;

/// Entry and a machine's transitions take no time; a state's and Any State's do.
enum class Timed : std::uint8_t { no, yes };

std::vector<Edge> judge(const std::vector<Transition>& list, Timed timed, const Parameters& parameters) {
  const bool has_solo = std::any_of(list.begin(), list.end(), [](const Transition& one) { return one.solo; });
  std::vector<Edge> edges;
  bool is_settled = false;
  for (const Transition& transition : list) {
    Edge edge{&transition, translate_conditions(transition.conditions, parameters),
              transition.mute || (has_solo && !transition.solo)};
    if (!transition.to_exit && !transition.target) {
      edge.condition.why_never = "it leads to no state of its layer";
    } else if (timed == Timed::yes && transition.conditions.empty() && !transition.exit_time) {
      edge.condition.why_never = "it has neither a condition nor an exit time, so Unity ignores it";
    } else if (is_settled) {
      edge.condition.why_never = "an earlier transition has no condition";
    }
    is_settled = is_settled || (timed == Timed::no && edge.is_unconditional());
    edges.push_back(std::move(edge));
  }
  return edges;
}

const Edge* first_live(const std::vector<Edge>& edges) {
  const auto found =
      std::find_if(edges.begin(), edges.end(), [](const Edge& edge) { return edge.is_live(); });
  return found == edges.end() ? nullptr : &*found;
}

bool leads_to_exit(const std::vector<Edge>& edges) {
  return std::any_of(edges.begin(), edges.end(),
                     [](const Edge& edge) { return edge.is_live() && edge.transition->to_exit; });
}

}  // namespace

bool has_unconditional_edge(const std::vector<Edge>& edges) {
  return std::any_of(edges.begin(), edges.end(), [](const Edge& edge) { return edge.is_unconditional(); });
}

Routes::Routes(const animator::Graph& graph, const Parameters& parameters)
    : graph_(graph), nodes_(graph.nodes.size()), any_state_(judge(graph.any_state, Timed::yes, parameters)) {
  for (NodeIndex index = 0; index < nodes_.size(); ++index) {
    const animator::Node& node = graph.nodes[index];
    nodes_[index].transitions = judge(node.transitions, node.is_machine ? Timed::no : Timed::yes, parameters);
    nodes_[index].entries = judge(node.entries, Timed::no, parameters);
    if (node.is_machine) nodes_[index].fallback = default_of(index);
  }
  for (NodeIndex index = nodes_.size(); index-- > 0;) {
    if (!graph.nodes[index].is_machine) continue;
    route_entry(index);
    route_exit(index);
  }
  drop_unused_entry();
}

Endpoint Routes::default_of(NodeIndex machine) const {
  const animator::Node& node = graph_.nodes[machine];
  if (node.default_state) return {*node.default_state};
  for (NodeIndex inner = machine; inner < node.end; ++inner) {
    if (!graph_.nodes[inner].is_machine) return {inner};
  }
  const Endpoint outer = nodes_[node.parent].fallback;
  return machine == root || graph_.nodes[outer.node].is_machine ? Endpoint{machine} : outer;
}

void Routes::route_entry(NodeIndex machine) {
  NodeRoutes& routes = nodes_[machine];
  routes.start = routes.fallback;
  if (const Edge* first = first_live(routes.entries)) {
    const auto target = first->transition->target;
    routes.has_entry = !first->is_unconditional() || !target || graph_.nodes[*target].is_machine;
    if (!routes.has_entry) routes.start = {*target};
  }
  if (routes.has_entry) routes.start = {machine, Endpoint::Port::entry};
  routes.starts_by_itself = is_initial(machine, routes.start);
}

bool Routes::is_initial(NodeIndex machine, Endpoint inner) const {
  if (inner.node == machine) return true;
  if (!contains(machine, inner.node)) return false;
  const NodeIndex child = child_towards(machine, inner.node);
  return child == inner.node || (nodes_[child].starts_by_itself && nodes_[child].start == inner);
}

std::vector<Endpoint> Routes::onward_from(Endpoint helper) const {
  const bool is_entry = helper.port == Endpoint::Port::entry;
  const NodeIndex machine = is_entry ? helper.node : graph_.nodes[helper.node].parent;
  const std::vector<Edge>& edges = is_entry ? nodes_[helper.node].entries : nodes_[helper.node].transitions;
  std::vector<Endpoint> onward;
  for (const Edge& edge : edges) {
    if (edge.is_live()) onward.push_back(destination(edge, machine));
  }
  if (!has_unconditional_edge(edges))
    onward.push_back(is_entry ? nodes_[machine].fallback : nodes_[machine].start);
  return onward;
}

std::vector<NodeIndex> Routes::states_reached(Endpoint endpoint, Report& report) const {
  std::set<NodeIndex> states;
  std::set<std::pair<NodeIndex, Endpoint::Port>> seen;
  for (std::vector<Endpoint> pending{endpoint}; !pending.empty() && report.spend(sizeof(Endpoint));) {
    const Endpoint next = pending.back();
    pending.pop_back();
    if (next.port == Endpoint::Port::self) {
      states.insert(next.node);
    } else if (seen.emplace(next.node, next.port).second) {
      for (const Endpoint onward : onward_from(next)) pending.push_back(onward);
    }
  }
  states.erase(root);
  return {states.begin(), states.end()};
}

/// Unless the layer starts there, only an Exit or a transition to the root leads to the root's Entry.
void Routes::drop_unused_entry() {
  NodeRoutes& top = nodes_[root];
  const auto leads_there = [&](const std::vector<Edge>& edges, NodeIndex machine) {
    return std::ranges::any_of(
        edges, [&](const Edge& edge) { return edge.is_live() && destination(edge, machine) == top.start; });
  };
  if (graph_.starts_at_entry || !top.has_entry || leads_there(any_state_, root)) return;
  for (NodeIndex index = root + 1; index < nodes_.size(); ++index) {
    const NodeRoutes& routes = nodes_[index];
    const NodeIndex parent = graph_.nodes[index].parent;
    const bool falls_there = routes.has_exit && parent == root && !has_unconditional_edge(routes.transitions);
    if (falls_there || leads_there(routes.transitions, parent) || leads_there(routes.entries, index)) return;
  }
  top.has_entry = false;
  top.start = top.fallback;
  for (Edge& edge : top.entries) {
    if (edge.is_live())
      edge.condition.why_never = "the layer starts in its default state, and nothing leads back to its Entry";
  }
}

void Routes::route_exit(NodeIndex machine) {
  NodeRoutes& routes = nodes_[machine];
  const auto& children = graph_.nodes[machine].children;
  routes.is_exited = leads_to_exit(routes.entries) ||
                     std::any_of(children.begin(), children.end(),
                                 [&](NodeIndex child) { return leads_to_exit(nodes_[child].transitions); });
  for (Edge& edge : routes.transitions) {
    if (!routes.is_exited && edge.is_live()) edge.condition.why_never = "nothing leads to its machine's Exit";
  }
  const Edge* first = first_live(routes.transitions);
  routes.has_exit = first != nullptr && !first->is_unconditional();
}

Endpoint Routes::destination(const Edge& edge, NodeIndex machine) const {
  if (const auto target = edge.transition->target) {
    return graph_.nodes[*target].is_machine ? nodes_[*target].start : Endpoint{*target};
  }
  if (nodes_[machine].has_exit) return {machine, Endpoint::Port::exit};
  const NodeIndex parent = graph_.nodes[machine].parent;
  const Edge* onward = first_live(nodes_[machine].transitions);
  return onward != nullptr ? destination(*onward, parent) : nodes_[parent].start;
}

NodeIndex Routes::child_towards(NodeIndex machine, NodeIndex inner) const {
  while (graph_.nodes[inner].parent != machine) inner = graph_.nodes[inner].parent;
  return inner;
}

}  // namespace flinch::unity
