#include "import/unity/layer_writer.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <utility>

#include "flinch/limits.hpp"
#include "import/unity/exit_time.hpp"
#include "import/unity/interruptions.hpp"
#include "import/unity/layer_names.hpp"
#include "import/unity/names.hpp"
#include "import/unity/numbers.hpp"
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

std::size_t count_states(const model::State& state) {
  std::size_t states = 1;
  for (const model::State& child : state.states) states += count_states(child);
  return states;
}

void append_terms(std::vector<std::string>& terms, const std::vector<std::string>& more) {
  terms.insert(terms.end(), more.begin(), more.end());
}

std::string speed_of(const animator::Node& state) {
  if (state.speed_factor.empty()) return state.speed == 1 ? "" : spell_amount(state.speed);
  return state.speed == 1 ? state.speed_factor : spell_amount(state.speed) + " * " + state.speed_factor;
}

bool has_plain_speed(const animator::Node& state) {
  return std::abs(state.speed) == 1 && state.speed_factor.empty();
}

/// Writes a layer that has states, and those that are synced to it.
class LayerWriter {
 public:
  LayerWriter(const std::string& name, const animator::Graph& graph, const Parameters& parameters,
              const FileNames& file, Report& report)
      : graph_(graph),
        report_(report),
        routes_(graph, parameters),
        names_(name, graph, routes_, file),
        interruptions_(graph, routes_, names_, report),
        any_state_is_timed_(has_exit_time(routes_.any_state())),
        has_plain_speeds_(std::ranges::all_of(graph.nodes, has_plain_speed)) {}

  model::State write_layer(NamePool& parameter_names, std::vector<model::Parameter>& parameters) {
    if (interruptions_.needs_parameter()) {
      parameters.push_back(
          {.name = parameter_names.take(names_.name({root}) + " fade"), .type = ParameterType::integer});
      interruptions_.set_parameter(syntax::quote_name(parameters.back().name.text));
    }
    model::State layer = write(root);
    layer.outgoing_events = plays_ && fades_;
    return layer;
  }

  model::State write_synced(const std::string& name, const animator::Layer& layer) {
    model::State state{.name = name, .sync = names_.name({root})};
    std::vector<Json::Member> behaviours;
    for (NodeIndex index = 0; index < layer.contents.size(); ++index) {
      const animator::StateContent& content = layer.contents[index];
      if (content.motion.play.empty() && content.behaviours.is_null()) continue;
      const std::string followed = names_.reference({index});
      const std::string path = name + '/' + followed;
      if (!content.motion.play.empty()) state.plays.push_back({followed, content.motion.play});
      if (!content.behaviours.is_null()) behaviours.push_back({followed, content.behaviours});
      if (!content.behaviours.is_null()) report_.remark(Topic::behaviours, path);
      if (content.motion.has_events) report_.remark(Topic::unraised_events, path);
      report_.remark(content.motion.topics, path);
    }
    if (!behaviours.empty()) state.meta.set("behaviours", Json::object(std::move(behaviours)));
    return state;
  }

  /// Whether any state was given a motion.
  [[nodiscard]] bool plays() const { return plays_; }

 private:
  void remark(Topic topic, NodeIndex node) { report_.remark(topic, names_.path({node})); }

  model::State write(NodeIndex index) {
    const animator::Node& node = graph_.nodes[index];
    model::State state{
        .name = names_.name({index}), .exit = interruptions_.exit_effects(index), .meta = describe(index)};
    if (!report_.spend(sizeof state + names_.path({index}).size() + weight(state.meta))) return state;
    if (index == root) {
      for (const Edge& edge : routes_.any_state()) write_any_state(edge, state);
      for (const Interruptions::Cut& cut : interruptions_.cuts()) write_cut(cut, state);
    }
    if (node.is_machine) {
      write_machine(index, state);
    } else {
      write_playing(index, state);
      for (const Edge& edge : routes_[index].transitions) write_timed(edge, index, state);
    }
    return state;
  }

  Json describe(NodeIndex index) {
    const animator::Node& node = graph_.nodes[index];
    Json meta = node.meta;
    if (index != root && node.name != names_.name({index})) {
      meta.set("unity_name", node.name);
      remark(Topic::renamed, index);
    }
    if (meta.find("foot_ik") != nullptr || meta.find("write_defaults") != nullptr)
      remark(Topic::pose_settings, index);
    if (!node.content.behaviours.is_null()) {
      meta.set("behaviours", node.content.behaviours);
      remark(Topic::behaviours, index);
    }
    return meta;
  }

  void write_playing(NodeIndex index, model::State& state) {
    const animator::Node& node = graph_.nodes[index];
    const animator::Motion& motion = node.content.motion;
    report_.remark(motion.topics, names_.path({index}));
    state.play = motion.play;
    if (state.play.empty() &&
        (node.is_followed || any_state_is_timed_ || has_exit_time(routes_[index].transitions)))
      state.play.clip = no_motion;
    if (state.play.empty()) return;
    plays_ = true;
    state.speed = speed_of(node);
    state.progress = node.progress;
    state.cycle_offset = node.cycle_offset;
    state.mirror = node.mirror;
    if (motion.has_events && !node.progress.empty()) remark(Topic::unraised_events, index);
  }

  void write_machine(NodeIndex machine, model::State& state) {
    const animator::Node& node = graph_.nodes[machine];
    const Routes::NodeRoutes& routes = routes_[machine];
    model::State entry = write_helper({machine, Endpoint::Port::entry}, routes.entries, state.meta);
    model::State exit = write_helper({machine, Endpoint::Port::exit}, routes.transitions, state.meta);
    const bool has_start = machine == root && routes_.has_start();
    const Endpoint first = machine == root ? routes_.beginning() : routes.start;
    if (has_start) {
      state.states.push_back({.name = names_.name({root, Endpoint::Port::start}),
                              .instant = true,
                              .transitions = {{.target = names_.reference(first)}}});
    }
    if (routes.has_entry) state.states.push_back(std::move(entry));
    for (const NodeIndex child : node.children) state.states.push_back(write(child));
    if (routes.has_exit) state.states.push_back(std::move(exit));

    if (!has_start && first.node != machine && routes_.contains(machine, first.node)) {
      const std::string& child = names_.name({routes_.child_towards(machine, first.node)});
      if (child != state.states.front().name.text) state.initial = child;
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

  /// What the three kinds of transition with a fade have in common. `source` is the root for Any State.
  model::Transition draft(const Edge& edge, NodeIndex source, const std::vector<std::string>& gates) {
    const animator::Transition& transition = *edge.transition;
    const animator::Node& node = graph_.nodes[source];
    std::vector<std::string> terms;
    if (transition.exit_time) {
      Topics topics;
      if (source != root) report_.spend(routes_[source].transitions.size());
      terms.push_back(exit_term(edge, routes_[source].transitions, node, topics));
      report_.remark(topics, names_.path({source}));
    }
    append_terms(terms, edge.condition.terms);
    append_terms(terms, gates);
    const Endpoint endpoint = routes_.destination(edge, node.parent);
    model::Transition written{.when = join_terms(terms),
                              .target = endpoint == Endpoint{} ? "" : names_.reference(endpoint),
                              .run = interruptions_.effects_of(edge),
                              .meta = transition.meta,
                              .fade = fade_of(transition, source)};
    const bool is_reversed = graph_.nodes[endpoint.node].speed < 0;
    if (transition.offset != 0)
      written.offset = spell_amount(is_reversed ? 1 - std::min(transition.offset, 1.0) : transition.offset);
    return written;
  }

  /// A share in a definition leaves out the state's speed, which is part of its duration in Unity.
  std::string fade_of(const animator::Transition& transition, NodeIndex source) {
    const animator::Node& node = graph_.nodes[source];
    if (transition.duration == 0) return {};
    fades_ = true;
    if (transition.is_fixed) return spell_amount(transition.duration);
    if (source == root ? !has_plain_speeds_ : !node.speed_factor.empty() || node.speed == 0)
      remark(Topic::normalized_fade, source);
    return spell_amount(100 * transition.duration / (node.speed != 0 ? std::abs(node.speed) : 1)) + '%';
  }

  /// A state's own transition.
  void write_timed(const Edge& edge, NodeIndex source, model::State& state) {
    if (!admit(edge, source, nullptr, state.meta)) return;
    model::Transition transition = draft(edge, source, interruptions_.state_terms(source));
    transition.target = target(edge, source, graph_.nodes[source].parent);
    add(state, std::move(transition));
  }

  void write_any_state(const Edge& edge, model::State& layer) {
    if (!admit(edge, root, "Any State", layer.meta)) return;
    const Endpoint endpoint = routes_.destination(edge, root);
    const bool to_self = edge.transition->to_self;
    std::vector<std::string> gates = interruptions_.any_state_terms(edge);
    if (!to_self && endpoint.port == Endpoint::Port::entry) {
      remark(Topic::any_to_machine, endpoint.node);
      if (endpoint.node != root)
        gates.push_back("!in(" + syntax::quote_path(names_.in_condition({endpoint.node})) + ')');
    }
    model::Transition transition = draft(edge, root, gates);
    if (to_self && endpoint.port == Endpoint::Port::self) transition.reenter = true;
    add(layer, std::move(transition));
  }

  /// Its source is no longer active, so it belongs to the layer.
  void write_cut(const Interruptions::Cut& cut, model::State& layer) {
    const Endpoint endpoint = routes_.destination(*cut.edge, graph_.nodes[cut.source].parent);
    model::Transition transition = draft(*cut.edge, cut.source, interruptions_.cut_terms(cut));
    if (cut.yields) transition.priority = -1;
    if (endpoint.port == Endpoint::Port::self && interruptions_.may_restart(cut, endpoint.node))
      transition.reenter = true;
    if (transition.fade.text.ends_with('%')) remark(Topic::normalized_fade, cut.source);
    add(layer, std::move(transition));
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
    if (!edge.muted) {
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

  const animator::Graph& graph_;
  Report& report_;
  Routes routes_;
  LayerNames names_;
  Interruptions interruptions_;
  bool any_state_is_timed_;
  bool has_plain_speeds_;
  bool plays_ = false;
  bool fades_ = false;
};

void write_blending(const animator::Layer& layer, model::State& state, Report& report) {
  state.weight = layer.weight;
  state.mask = layer.mask;
  state.additive = layer.additive;
  for (const Json::Member& member : layer.meta.members()) state.meta.set(member.key, member.value);
  if (layer.meta.find("ik_pass") != nullptr) report.remark(Topic::pose_settings, state.name.text);
  if (layer.name == state.name.text) return;
  state.meta.set("unity_name", layer.name);
  report.remark(Topic::renamed, state.name.text);
}

}  // namespace

void write_layers(const animator::Controller& controller, Model& model, Report& report) {
  const std::vector<animator::Layer>& layers = controller.layers;
  std::vector<std::string> wanted;
  std::map<std::size_t, std::vector<std::size_t>> followers;
  FileNames file;
  for (std::size_t index = 0; index < layers.size(); ++index) {
    wanted.push_back(layers[index].name);
    if (layers[index].source != index) followers[layers[index].source].push_back(index);
    for (const animator::Node& node : layers[index].graph.nodes) ++file.uses[node.name];
  }
  const std::vector<std::string> names = distinct_names(wanted, Slashes::replaced);
  file.layers.insert(names.begin(), names.end());
  NamePool parameter_names;
  for (const model::Parameter& parameter : model.parameters) parameter_names.take(parameter.name.text);

  model.layers.resize(layers.size());
  std::size_t states = 0;
  for (std::size_t index = 0; index < layers.size() && !report.failed(); ++index) {
    if (layers[index].source != index) continue;
    LayerWriter writer(names[index], layers[index].graph, controller.by_name, file, report);
    model::State& layer = model.layers[index] = writer.write_layer(parameter_names, model.parameters);
    for (const std::size_t follower : followers[index])
      model.layers[follower] = writer.write_synced(names[follower], layers[follower]);
    // Only a layer with some key of playback can be synced to.
    if (!followers[index].empty() && !writer.plays()) layer.fade = "0";
    states += count_states(layer) + followers[index].size();
    if (states > limits::states)
      report.add(Severity::error, "a definition holds at most " + std::to_string(limits::states) + " states");
  }
  for (std::size_t index = 0; index < layers.size(); ++index)
    write_blending(layers[index], model.layers[index], report);
}

}  // namespace flinch::unity
