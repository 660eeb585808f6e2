#include "import/unity/layer_writer.hpp"

#include <algorithm>
#include <utility>

#include "import/unity/exit_time.hpp"
#include "import/unity/layer_names.hpp"
#include "import/unity/routes.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::unity {
namespace {

using animator::NodeIndex;
using animator::root;

bool has_exit_time(const std::vector<Edge>& edges) {
  return std::any_of(edges.begin(), edges.end(),
                     [](const Edge& edge) { return edge.is_live() && edge.transition->exit_time; });
}

std::size_t weight(const Json& json) {
  std::size_t bytes = sizeof(Json) + json.as_string().size();
  for (const Json& item : json.items()) bytes += weight(item);
  for (const Json::Member& member : json.members()) bytes += weight(member.value);
  return bytes;
}

class LayerWriter {
 public:
  LayerWriter(const std::string& name, const animator::Layer& layer, const animator::Graph& graph,
              const ImportContext& context)
      : layer_(layer),
        graph_(graph),
        parameters_(context.parameters),
        report_(context.report),
        routes_(graph, context.parameters),
        names_(name, graph, routes_, context.layer_names),
        any_state_is_timed_(has_exit_time(routes_.any_state())) {}

  model::State write(NodeIndex index) {
    const animator::Node& node = graph_.nodes[index];
    model::State state{.name = names_.name({index}), .meta = describe(index)};
    if (!report_.spend(sizeof state + names_.path({index}).size() + weight(state.meta))) return state;
    if (index == root || (any_state_is_timed_ && !node.is_machine)) write_any_state(index, state);
    if (node.is_machine) {
      write_machine(index, state);
    } else {
      for (const Edge& edge : routes_[index].transitions) write_timed(edge, index, state);
    }
    return state;
  }

 private:
  void remark(Topic topic, NodeIndex node) { report_.remark(topic, names_.path({node})); }
  [[nodiscard]] bool is_synced() const { return &layer_.graph != &graph_; }

  Json describe(NodeIndex index) {
    const animator::Node& node = graph_.nodes[index];
    const animator::StateContent& content = layer_.contents[index];
    Json meta = index == root ? layer_.meta : node.meta;
    const std::string& unity_name = index == root ? layer_.name : node.name;
    if (unity_name != names_.name({index})) {
      meta.set("unity_name", unity_name);
      remark(Topic::renamed, index);
    }
    if (!content.motion.is_null()) {
      meta.set("motion", content.motion);
      remark(content.motion.find("blend_tree") != nullptr ? Topic::blend_trees : Topic::motions, index);
    }
    if (!content.behaviours.is_null()) {
      meta.set("behaviours", content.behaviours);
      remark(Topic::behaviours, index);
    }
    return meta;
  }

  void write_machine(NodeIndex machine, model::State& state) {
    const animator::Node& node = graph_.nodes[machine];
    const Routes::NodeRoutes& routes = routes_[machine];
    model::State entry = write_helper({machine, Endpoint::Port::entry}, routes.entries, state.meta);
    model::State exit = write_helper({machine, Endpoint::Port::exit}, routes.transitions, state.meta);
    if (routes.has_entry) state.states.push_back(std::move(entry));
    for (const NodeIndex child : node.children) state.states.push_back(write(child));
    if (routes.has_exit) state.states.push_back(std::move(exit));

    if (routes.start.node != machine && routes_.contains(machine, routes.start.node)) {
      const NodeIndex child = routes_.child_towards(machine, routes.start.node);
      if (child != node.children.front()) state.initial = names_.name({child});
    }
    if (machine != root && routes.is_exited && !has_unconditional_edge(routes.transitions))
      remark(Topic::unmatched_exit, machine);
  }

  model::State write_helper(Endpoint helper, const std::vector<Edge>& edges, Json& machine_meta) {
    const animator::Node& node = graph_.nodes[helper.node];
    const bool is_entry = helper.port == Endpoint::Port::entry;
    model::State state{.name = names_.name(helper), .instant = true};
    const Json& position = is_entry ? node.entry_position : node.exit_position;
    if (!position.is_null()) state.meta.set("position", position);
    for (const Edge& edge : edges) {
      if (!admit(edge, helper.node, is_entry ? "Entry" : "Exit", machine_meta)) continue;
      add(state, {.when = join_terms(edge.condition.terms),
                  .target = target(edge, helper.node, is_entry ? helper.node : node.parent),
                  .meta = edge.transition->meta});
    }
    const Endpoint fallback = is_entry ? routes_[helper.node].fallback : routes_[node.parent].start;
    if (has_unconditional_edge(edges) || fallback == Endpoint{}) return state;
    model::Transition last{.target = names_.reference(fallback)};
    // The conditions before it may cover every case, which deserves no warning.
    if (state.transitions.size() > 1) last.meta.set("allow", Json::array({"shadowed"}));
    add(state, std::move(last));
    return state;
  }

  /// A state's own transition.
  void write_timed(const Edge& edge, NodeIndex source, model::State& state) {
    if (!admit(edge, source, nullptr, state.meta)) return;
    std::vector<std::string> terms = edge.condition.terms;
    if (!add_exit_time(edge, source, terms, state.meta)) return;
    const NodeIndex machine = graph_.nodes[source].parent;
    remark_on_fade(edge, source, routes_.destination(edge, machine));
    add(state,
        {.when = join_terms(terms), .target = target(edge, source, machine), .meta = edge.transition->meta});
  }

  /// Any State's transitions are the layer's own, but an exit time counts from the current state's entry. So
  /// one that has it is written on every state, and priorities keep the order of the list.
  void write_any_state(NodeIndex source, model::State& state) {
    auto rank = static_cast<std::int32_t>(routes_.any_state().size()) + 1;
    if (!report_.spend(routes_.any_state().size())) return;
    for (const Edge& edge : routes_.any_state()) {
      --rank;
      const bool is_live = source == root ? admit(edge, root, "Any State", state.meta) : edge.is_live();
      if (!is_live || edge.transition->exit_time.has_value() == (source == root)) continue;
      const Endpoint endpoint = routes_.destination(edge, root);
      const bool to_self = edge.transition->to_self;
      if (endpoint == Endpoint{} || (endpoint == Endpoint{source} && !to_self)) continue;

      std::vector<std::string> terms = edge.condition.terms;
      if (!add_exit_time(edge, source, terms, state.meta)) continue;
      if (!to_self && endpoint.port == Endpoint::Port::entry) {
        remark(Topic::any_to_machine, endpoint.node);
        if (endpoint.node != root)
          terms.push_back("!in(" + syntax::quote_path(names_.path({endpoint.node})) + ')');
      }
      remark_on_fade(edge, source, endpoint);
      model::Transition transition{.when = join_terms(terms),
                                   .target = names_.reference(endpoint),
                                   .priority = any_state_is_timed_ ? rank : 0,
                                   .meta = edge.transition->meta};
      if (to_self && source == root && endpoint.port == Endpoint::Port::self) transition.reenter = true;
      add(state, std::move(transition));
    }
  }

  bool add_exit_time(const Edge& edge, NodeIndex source, std::vector<std::string>& terms, Json& meta) {
    if (!edge.transition->exit_time) return true;
    const auto term =
        exit_term(*edge.transition, graph_.nodes[source], names_.path({source}), parameters_, report_);
    if (term) {
      terms.insert(terms.begin(), *term);
    } else {
      leave_out(edge, source, nullptr, "its state never reaches the exit time", meta);
    }
    return term.has_value();
  }

  void remark_on_fade(const Edge& edge, NodeIndex source, Endpoint endpoint) {
    if (edge.transition->fades) remark(Topic::cross_fades, source);
    if (!edge.transition->has_offset) return;
    if (endpoint.port != Endpoint::Port::self || any_state_is_timed_ ||
        has_exit_time(routes_[endpoint.node].transitions)) {
      remark(Topic::offset, endpoint.node);
    }
  }

  /// Names the machine itself where that is equivalent, to match what the author drew.
  [[nodiscard]] std::string target(const Edge& edge, NodeIndex source, NodeIndex machine) const {
    const auto drawn = edge.transition->target;
    if (drawn && routes_[*drawn].starts_by_itself && !routes_.contains(*drawn, source)) {
      return names_.reference({*drawn});
    }
    const Endpoint endpoint = routes_.destination(edge, machine);
    return endpoint == Endpoint{} ? "" : names_.reference(endpoint);
  }

  /// Whether the edge is live. Either way, reports its warnings and remarks.
  bool admit(const Edge& edge, NodeIndex source, const char* from, Json& meta) {
    if (!report_.spend(sizeof edge * (1 + edge.transition->conditions.size()))) return false;
    if (!edge.muted && !is_synced()) {
      for (const auto& fault : edge.condition.faults)
        fault.first->origin.report(Severity::warning, fault.second);
    }
    if (edge.is_live() && edge.condition.mismatched) remark(Topic::mismatched_mode, source);
    if (!edge.is_live()) {
      const char* silence = edge.transition->mute ? "it is muted" : "another transition is solo";
      leave_out(edge, source, from, edge.muted ? silence : edge.condition.why_never, meta);
    }
    return edge.is_live();
  }

  void leave_out(const Edge& edge, NodeIndex source, const char* from, const std::string& why, Json& meta) {
    const animator::Transition& transition = *edge.transition;
    Json entry;
    if (from != nullptr) entry.set("from", from);
    if (!edge.condition.terms.empty()) entry.set("when", join_terms(edge.condition.terms));
    if (transition.target) entry.set("to", names_.reference({*transition.target}));
    if (transition.to_exit) entry.set("to", "(Exit)");
    entry.set("why", why);
    for (const Json::Member& member : transition.meta.members()) entry.set(member.key, member.value);
    report_.spend(weight(entry));
    if (meta.find("left_out") == nullptr) meta.set("left_out", Json::array());
    meta.find("left_out")->push_back(std::move(entry));
    remark(edge.muted ? Topic::muted : Topic::never_taken, source);
  }

  /// Only in a layer with no states can a transition have no target.
  void add(model::State& state, model::Transition transition) {
    report_.spend(sizeof transition + transition.when.text.size() + transition.target.text.size() +
                  weight(transition.meta));
    if (!transition.target.empty()) state.transitions.push_back(std::move(transition));
  }

  const animator::Layer& layer_;
  const animator::Graph& graph_;
  const Parameters& parameters_;
  Report& report_;
  Routes routes_;
  LayerNames names_;
  bool any_state_is_timed_;
};

}  // namespace

model::State write_layer(const std::string& name, const animator::Layer& layer, const animator::Graph& graph,
                         const ImportContext& context) {
  return LayerWriter(name, layer, graph, context).write(root);
}

}  // namespace flinch::unity
