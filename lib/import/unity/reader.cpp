#include "import/unity/reader.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/suggest.hpp"
#include "import/unity/graph_reader.hpp"
#include "import/unity/motion.hpp"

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

Json layer_meta(const Field& fields, bool is_base, Project& project) {
  Json meta;
  // Unity stores 0 for the base layer and plays it at full weight.
  meta.set("weight", is_base ? Json(1) : json_number(fields["m_DefaultWeight"].number()));
  if (fields["m_BlendingMode"].flag()) meta.set("additive", true);
  if (fields["m_IKPass"].flag()) meta.set("ik_pass", true);
  if (const Reference mask = fields["m_Mask"].reference(); mask.id != FileId::null) {
    Json described;
    if (std::string name = project.name_of(mask.guid); !name.empty()) described.set("name", std::move(name));
    described.set("guid", mask.guid);
    meta.set("mask", std::move(described));
  }
  return meta;
}

}  // namespace

animator::Controller read_controller(const Field& controller, const std::vector<Length>& lengths,
                                     Project& project, Report& report) {
  animator::Controller result{.name = controller["m_Name"].text()};
  for (const Field& fields : controller["m_AnimatorParameters"].items()) {
    if (auto parameter = read_parameter(fields)) result.parameters.push_back(std::move(*parameter));
  }
  if (!controller["m_AnimatorLayers"]) {
    controller.report(Severity::error,
                      "this controller has no 'm_AnimatorLayers'; open it in Unity and save it again");
  }

  SuppliedLengths supplied(lengths, report);
  MotionReader motions(project, supplied);
  const std::vector<Field> layers = controller["m_AnimatorLayers"].items();
  std::vector<GraphReader> readers(layers.size(), GraphReader(project, motions, supplied));
  for (std::size_t index = 0; index < layers.size(); ++index) {
    animator::Layer& layer = result.layers.emplace_back();
    layer.name = layers[index]["m_Name"].text();
    layer.source = source_of(layers, index);
    layer.meta = layer_meta(layers[index], index == 0, project);
    if (layer.source == index) readers[index].read(layers[index], layer);
  }
  for (std::size_t index = 0; index < layers.size(); ++index) {
    animator::Layer& layer = result.layers[index];
    if (layer.source == index) continue;
    if (!report.spend(result.layers[layer.source].contents.size() * sizeof(animator::StateContent))) break;
    layer.contents = readers[layer.source].synced_contents(layers[index]);
    layer.affects_timing = layers[index]["m_SyncedLayerAffectsTiming"].flag();
  }
  supplied.check_all_used();
  return result;
}

}  // namespace flinch::unity
