#include "import/unity/interruptions.hpp"

#include <algorithm>

#include "base/spelling.hpp"

namespace flinch::unity {
namespace {

using animator::Interruption;
using animator::root;

/// With more terms than this, a number reads better.
constexpr std::size_t most_state_terms = 3;

bool admits_source(const Edge& edge) {
  return edge.transition->interruption != Interruption::none &&
         edge.transition->interruption != Interruption::destination;
}

bool admits_destination(const Edge& edge) {
  return edge.transition->interruption >= Interruption::destination;
}

std::string any_of_terms(const std::vector<std::string>& terms) {
  std::string text;
  for (const std::string& term : terms) text += (text.empty() ? "" : " || ") + term;
  return terms.size() > 1 ? '(' + text + ')' : text;
}

}  // namespace

Interruptions::Interruptions(const animator::Graph& graph, const Routes& routes, const LayerNames& names,
                             Report& report)
    : graph_(graph), routes_(routes), names_(names), report_(report), arriving_(graph.nodes.size()) {
  for (NodeIndex state = 0; state < graph.nodes.size(); ++state) {
    if (!graph.nodes[state].is_machine) add_fades(state, routes[state].transitions);
  }
  const auto first_any = static_cast<std::ptrdiff_t>(fades_.size());
  add_fades(root, routes.any_state());
  std::reverse(fades_.begin() + first_any, fades_.end());
  std::stable_partition(fades_.begin() + first_any, fades_.end(),
                        [](const Fade& fade) { return !fade.edge->transition->is_ordered; });

  std::vector<std::size_t> open_to_any_source;
  for (std::size_t index = 0; index < fades_.size(); ++index) {
    const Fade& fade = fades_[index];
    by_edge_[fade.edge] = index;
    for (const NodeIndex state : fade.destinations) arriving_[state].push_back(index);
    // Any State outranks every state's transitions, so in order none of those comes first.
    if (fade.source == root && admits_source(*fade.edge) && !fade.edge->transition->is_ordered)
      open_to_any_source.push_back(index);
  }
  for (NodeIndex state = 0; state < graph.nodes.size(); ++state) {
    if (!graph.nodes[state].is_machine) add_cuts(state, open_to_any_source);
  }
  for (Cut& cut : cuts_) cut.gate = make_gate(std::move(cut.gate.fades));
  for (NodeIndex state = 0; state < graph.nodes.size(); ++state) {
    const auto& own = routes[state].transitions;
    std::vector<std::size_t> open = arriving_[state];
    if (std::erase_if(open, [&](std::size_t fade) { return !admits_destination(*fades_[fade].edge); }) != 0 &&
        std::ranges::any_of(own, &Edge::is_live))
      open_[state] = make_gate(std::move(open), state);
  }
  gate_any_state();
  give_numbers();
}

void Interruptions::add_fades(NodeIndex source, const std::vector<Edge>& edges) {
  for (const Edge& edge : edges) {
    if (!edge.is_live() || edge.transition->duration == 0) continue;
    const Endpoint endpoint = routes_.destination(edge, graph_.nodes[source].parent);
    if (endpoint == Endpoint{} || report_.failed()) continue;
    fades_.push_back({source, &edge, routes_.states_reached(endpoint, report_), source == root});
  }
}

void Interruptions::add_cuts(NodeIndex state, const std::vector<std::size_t>& from_any_state) {
  const std::vector<Edge>& edges = routes_[state].transitions;
  std::vector<std::size_t> open = from_any_state;
  for (const Edge& edge : edges) {
    if (by_edge_.contains(&edge) && admits_source(edge)) open.push_back(by_edge_[&edge]);
  }
  std::ranges::sort(open);
  for (const Edge& edge : edges) {
    if (!edge.is_live() || !report_.spend(open.size() * sizeof(std::size_t))) continue;
    std::map<std::pair<bool, bool>, std::vector<std::size_t>> groups;
    for (const std::size_t index : open) {
      const Fade& fade = fades_[index];
      const animator::Transition& running = *fade.edge->transition;
      if (fade.source != root && (fade.edge == &edge || (running.is_ordered && fade.edge < &edge))) continue;
      if (!edge.transition->exit_time) {
        groups[{running.interruption == Interruption::destination_then_source, fade.source == root}]
            .push_back(index);
      } else if (graph_.nodes[state].content.motion.loops ||
                 !(running.exit_time >= edge.transition->exit_time)) {
        report_.remark(Topic::timed_interruption, names_.path({state}));
      }
    }
    for (auto& group : groups)
      cuts_.push_back({state, &edge, group.first.first, group.first.second, {std::move(group.second)}});
    if (!groups.empty() && by_edge_.contains(&edge)) fades_[by_edge_[&edge]].roams = true;
  }
}

void Interruptions::gate_any_state() {
  std::vector<std::size_t> earlier;
  for (const Edge& edge : routes_.any_state()) {
    if (!edge.is_live() || !report_.spend(earlier.size() * sizeof(std::size_t))) continue;
    // One that may not go to itself is passed over anyway while its target fades in.
    std::vector<std::size_t> others = earlier;
    const Endpoint target = routes_.destination(edge, root);
    if (!edge.transition->to_self && target.port == Endpoint::Port::self)
      std::erase_if(others,
                    [&](std::size_t fade) { return fades_[fade].destinations == std::vector{target.node}; });
    if (!others.empty()) closed_[&edge] = make_gate(tell_by_state(others, {}) ? others : earlier);
    if (by_edge_.contains(&edge) && edge.transition->is_ordered)
      earlier.insert(earlier.begin(), by_edge_[&edge]);
  }
}

std::string Interruptions::quoted(NodeIndex state) const {
  return syntax::quote_path(names_.in_condition({state}));
}

std::optional<std::vector<std::string>> Interruptions::tell_by_state(const std::vector<std::size_t>& fades,
                                                                     std::optional<NodeIndex> active) const {
  const auto is_wanted = [&](std::size_t fade) { return std::ranges::binary_search(fades, fade); };
  std::vector<std::string> terms;
  for (const std::size_t index : fades) {
    const Fade& fade = fades_[index];
    for (const NodeIndex state : active ? std::vector{*active} : fade.destinations) {
      if (!report_.spend(arriving_[state].size())) return std::nullopt;
      const auto is_told_apart = [&](std::size_t other) {
        return is_wanted(other) || (!fades_[other].roams && fades_[other].source != fade.source);
      };
      std::string term;
      if (std::ranges::all_of(arriving_[state], is_wanted)) {
        term = "fading(" + quoted(state) + ')';
      } else if (!fade.roams && std::ranges::all_of(arriving_[state], is_told_apart)) {
        term = "fading_from(" + quoted(fade.source) + (active ? "" : ", " + quoted(state)) + ')';
      }
      if (std::ranges::find(terms, term) == terms.end()) terms.push_back(term);
      if (term.empty() || terms.size() > most_state_terms) return std::nullopt;
    }
  }
  return terms;
}

Interruptions::Gate Interruptions::make_gate(std::vector<std::size_t> fades,
                                             std::optional<NodeIndex> active) {
  auto by_state = tell_by_state(fades, active);
  if (!by_state) {
    for (const std::size_t fade : fades) fades_[fade].number = 1;
  }
  return {std::move(fades), std::move(by_state)};
}

void Interruptions::give_numbers() {
  for (Fade& fade : fades_) {
    if (fade.number != 0) fade.number = ++numbers_;
  }
}

std::vector<std::string> Interruptions::number_terms(const Gate& gate) const {
  std::vector<std::string> terms;
  for (std::size_t next = 0; next < gate.fades.size();) {
    const std::int32_t first = fades_[gate.fades[next]].number;
    std::int32_t last = first;
    while (++next < gate.fades.size() && fades_[gate.fades[next]].number == last + 1) ++last;
    std::string term = parameter_ + (first == last ? " == " : " >= ") + std::to_string(first);
    if (first != last && last != numbers_) term += " && " + parameter_ + " <= " + std::to_string(last);
    terms.push_back(std::move(term));
  }
  return terms;
}

std::vector<std::string> Interruptions::state_terms(NodeIndex state) const {
  const auto found = open_.find(state);
  if (found == open_.end()) return {};
  std::vector<std::string> terms =
      found->second.by_state ? *found->second.by_state : number_terms(found->second);
  terms.insert(terms.begin(), "!fading()");
  return {any_of_terms(terms)};
}

std::vector<std::string> Interruptions::any_state_terms(const Edge& edge) const {
  const auto found = closed_.find(&edge);
  if (found == closed_.end()) return {};
  const Gate& gate = found->second;
  const bool has_numbers =
      std::ranges::all_of(gate.fades, [&](std::size_t fade) { return fades_[fade].number != 0; });
  if (!gate.by_state || (has_numbers && gate.by_state->size() > 1))
    return {"(!fading() || " + parameter_ + " < " + std::to_string(fades_[gate.fades.front()].number) + ')'};
  std::vector<std::string> terms;
  for (const std::string& term : *gate.by_state) terms.insert(terms.begin(), '!' + term);
  return terms;
}

std::vector<std::string> Interruptions::cut_terms(const Cut& cut) const {
  std::vector<std::string> terms;
  if (cut.asks_source) terms.push_back("fading_from(" + quoted(cut.source) + ')');
  if (!cut.asks_source && !cut.gate.by_state) terms.emplace_back("fading()");
  terms.push_back(any_of_terms(cut.gate.by_state ? *cut.gate.by_state : number_terms(cut.gate)));
  return terms;
}

bool Interruptions::may_restart(const Cut& cut, NodeIndex target) const {
  return std::ranges::any_of(
      cut.gate.fades, [&](std::size_t fade) { return std::ranges::binary_search(arriving_[target], fade); });
}

model::Effects Interruptions::effects_of(const Edge& edge) const {
  const auto found = by_edge_.find(&edge);
  if (found == by_edge_.end() || fades_[found->second].number == 0) return {};
  return {parameter_ + " = " + std::to_string(fades_[found->second].number)};
}

model::Effects Interruptions::exit_effects(NodeIndex state) const {
  if (std::ranges::none_of(arriving_[state], [&](std::size_t fade) { return fades_[fade].number != 0; }))
    return {};
  return {parameter_ + " = 0"};
}

}  // namespace flinch::unity
