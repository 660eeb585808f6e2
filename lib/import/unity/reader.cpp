#include "import/unity/reader.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/suggest.hpp"
#include "import/unity/graph_reader.hpp"
#include "import/unity/motion.hpp"
#include "import/unity/names.hpp"
#include "import/unity/numbers.hpp"

namespace flinch::unity {
namespace {

enum class TypeNumber : std::int64_t { real = 1, integer = 3, boolean = 4, trigger = 9 };

float finite_default(const Field& field) {
  constexpr double largest = std::numeric_limits<float>::max();
  const double value = field.number();
  if (!std::isfinite(value)) {
    field.report(Severity::warning,
                 "a definition holds only finite defaults; this one becomes the nearest, or 0");
  }
  return std::isnan(value) ? 0 : static_cast<float>(std::clamp(value, -largest, largest));
}

std::optional<model::Parameter> read_parameter(const Field& fields) {
  model::Parameter parameter{.name = fields["m_Name"].text()};
  switch (TypeNumber{fields["m_Type"].integer()}) {
    case TypeNumber::real:
      parameter.type = ParameterType::real;
      if (const float value = finite_default(fields["m_DefaultFloat"]); value != 0) parameter.value = value;
      return parameter;
    case TypeNumber::integer: {
      using Range = std::numeric_limits<std::int32_t>;
      const auto value =
          std::clamp<std::int64_t>(fields["m_DefaultInt"].integer(), Range::min(), Range::max());
      parameter.type = ParameterType::integer;
      if (value != 0) parameter.value = static_cast<std::int32_t>(value);
      return parameter;
    }
    case TypeNumber::boolean:
      if (fields["m_DefaultBool"].flag()) parameter.value = true;
      return parameter;
    case TypeNumber::trigger:
      parameter.type = ParameterType::trigger;
      parameter.latch = true;
      if (fields["m_DefaultBool"].flag()) parameter.value = true;
      return parameter;
  }
  fields["m_Type"].report(Severity::warning, "the parameter " + detail::cite(parameter.name.text) +
                                                 " is not a float, int, bool or trigger, and is left out");
  return std::nullopt;
}

/// The layer at the end of a chain of synced ones; `layer` itself if there is no such chain.
std::size_t source_of(const std::vector<Field>& layers, std::size_t layer) {
  std::size_t source = layer;
  for (std::size_t steps = 0; steps < layers.size(); ++steps) {
    const std::int64_t next = layers[source]["m_SyncedLayerIndex"].integer(-1);
    if (next < 0) return source;
    if (static_cast<std::uint64_t>(next) >= layers.size()) break;
    source = static_cast<std::size_t>(next);
  }
  layers[layer]["m_SyncedLayerIndex"].report(
      Severity::warning,
      "this leads to no layer with states of its own, so the layer is imported as not synced");
  return layer;
}

void read_parameters(const Field& list, animator::Controller& controller, Report& report) {
  std::vector<std::string> wanted;
  for (const Field& fields : list.items()) {
    auto parameter = read_parameter(fields);
    if (!parameter) continue;
    wanted.push_back(parameter->name.text);
    controller.parameters.push_back(std::move(*parameter));
  }
  const std::vector<std::string> names = distinct_names(wanted, Slashes::allowed);
  controller.own_parameters = names.size();
  for (std::size_t i = 0; i < names.size(); ++i) {
    model::Parameter& parameter = controller.parameters[i];
    parameter.name = names[i];
    if (names[i] != wanted[i]) {
      parameter.meta.set("unity_name", wanted[i]);
      report.remark(Topic::renamed, names[i]);
    }
    controller.by_name.emplace(wanted[i], parameter);
  }
}

void read_blending(const Field& fields, animator::Layer& layer, Project& project) {
  layer.additive = fields["m_BlendingMode"].flag();
  if (fields["m_IKPass"].flag()) layer.meta.set("ik_pass", true);
  const Reference mask = fields["m_Mask"].reference();
  if (mask.id == FileId::null) return;
  // One that is part of another asset has a name of its own.
  Asset* asset = fields["m_Mask"].referred_asset();
  if (const Object* object = asset != nullptr ? asset->find(mask.id) : nullptr)
    layer.mask = object->single_field("m_Name").text;
  if (layer.mask.empty()) layer.mask = project.name_of(mask.guid);
  if (layer.mask.empty()) layer.mask = mask.guid;
  if (!mask.guid.empty() && layer.mask != mask.guid) layer.meta.set("mask_guid", mask.guid);
}

/// A game may set the weight of any layer but the first, which plays at 1 whatever Unity stores for it.
void add_weights(const std::vector<Field>& layers, animator::Controller& controller) {
  NamePool names;
  for (const model::Parameter& parameter : controller.parameters) names.take(parameter.name.text);
  for (std::size_t index = 1; index < layers.size(); ++index) {
    animator::Layer& layer = controller.layers[index];
    model::Parameter weight{.name = names.take(layer.name + " weight"), .type = ParameterType::real};
    if (const float value = finite_default(layers[index]["m_DefaultWeight"]); value != 0)
      weight.value = value;
    layer.weight = syntax::quote_name(weight.name.text);
    controller.parameters.push_back(std::move(weight));
  }
}

/// Lets a synced layer's clip stretch a state, as far as the layer's weight goes.
void share_timing(animator::Node& state, animator::Motion& synced, const std::string& weight) {
  const animator::Motion& own = state.content.motion;
  const double stretch = synced.seconds / (own.play.empty() ? 1 : own.seconds) - 1;
  if (own.play.blend || synced.play.blend) {
    synced.topics.insert(Topic::untimed_sync);
  } else if (stretch != 0) {
    synced.topics.insert(Topic::synced_timing);
    state.speed_factor = (state.speed_factor.empty() ? "1" : state.speed_factor) + " / (1 " +
                         (stretch < 0 ? "- " : "+ ") + spell_amount(std::abs(stretch)) +
                         (weight.empty() ? "" : " * " + weight) + ')';
  }
}

void follow(const Field& fields, animator::Layer& synced, animator::Graph& graph) {
  for (std::size_t index = 0; index < graph.nodes.size(); ++index) {
    animator::Node& node = graph.nodes[index];
    animator::Motion& motion = synced.contents[index].motion;
    if (node.is_machine) motion = {};
    if (motion.play.empty()) continue;
    node.is_followed = true;
    if (fields["m_SyncedLayerAffectsTiming"].flag()) share_timing(node, motion, synced.weight);
  }
}

}  // namespace

animator::Controller read_controller(const Field& controller, ClipTable& clips, SuppliedLengths& lengths,
                                     Project& project, Report& report) {
  animator::Controller result{.name = controller["m_Name"].text()};
  read_parameters(controller["m_AnimatorParameters"], result, report);
  if (!controller["m_AnimatorLayers"]) {
    controller.report(Severity::error,
                      "this controller has no 'm_AnimatorLayers'; open it in Unity and save it again");
  }

  MotionReader motions(clips, lengths, result.by_name);
  const std::vector<Field> layers = controller["m_AnimatorLayers"].items();
  std::vector<GraphReader> readers(layers.size(), GraphReader(project, motions));
  for (std::size_t index = 0; index < layers.size(); ++index) {
    animator::Layer& layer = result.layers.emplace_back();
    layer.name = layers[index]["m_Name"].text();
    layer.source = source_of(layers, index);
    read_blending(layers[index], layer, project);
    if (layer.source == index) readers[index].read(layers[index], layer);
    layer.graph.starts_at_entry = controller["m_EvaluateTransitionsOnStart"].flag();
  }
  add_weights(layers, result);
  for (std::size_t index = 0; index < layers.size(); ++index) {
    animator::Layer& layer = result.layers[index];
    animator::Graph& graph = result.layers[layer.source].graph;
    if (layer.source == index) continue;
    if (!report.spend(graph.nodes.size() * sizeof(animator::StateContent))) break;
    layer.contents = readers[layer.source].synced_contents(layers[index]);
    follow(layers[index], layer, graph);
  }
  return result;
}

}  // namespace flinch::unity
