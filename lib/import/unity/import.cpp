#include <utility>

#include "flinch/io.hpp"
#include "flinch/limits.hpp"
#include "flinch/unity.hpp"
#include "import/unity/layer_writer.hpp"
#include "import/unity/names.hpp"
#include "import/unity/reader.hpp"
#include "import/unity/recognise.hpp"
#include "io/encoding.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::unity {
namespace {

Summary count_parts(const animator::Controller& controller) {
  Summary summary{.layers = controller.layers.size(), .parameters = controller.parameters.size()};
  for (const animator::Layer& layer : controller.layers) {
    summary.any_transitions += layer.graph.any_state.size();
    for (const animator::Node& node : layer.graph.nodes) {
      if (&node != &layer.graph.nodes.front()) ++(node.is_machine ? summary.sub_machines : summary.states);
      (node.is_machine ? summary.machine_transitions : summary.state_transitions) += node.transitions.size();
      summary.entry_transitions += node.entries.size();
    }
  }
  return summary;
}

std::size_t count_states(const model::State& state) {
  std::size_t states = 1;
  for (const model::State& child : state.states) states += count_states(child);
  return states;
}

/// Of parameters with one name, conditions mean the first.
Parameters write_parameters(const animator::Controller& controller, Model& model, Report& report) {
  std::vector<std::string> wanted;
  for (const model::Parameter& parameter : controller.parameters) wanted.push_back(parameter.name.text);
  const std::vector<std::string> names = distinct_names(wanted, Slashes::allowed);
  model.parameters = controller.parameters;
  Parameters parameters;
  for (std::size_t i = 0; i < names.size(); ++i) {
    model::Parameter& parameter = model.parameters[i];
    parameters.emplace(wanted[i], &parameter);
    parameter.name = names[i];
    if (names[i] != wanted[i]) {
      parameter.meta.set("unity_name", wanted[i]);
      report.remark(Topic::renamed, names[i]);
    }
  }
  return parameters;
}

/// A trigger has no default value here, so one that starts set is fired as the first layer is entered.
void fire_default_triggers(Model& model) {
  for (model::Parameter& parameter : model.parameters) {
    if (parameter.type != ParameterType::trigger || !parameter.value) continue;
    parameter.value.reset();
    if (!model.layers.empty())
      model.layers.front().enter.emplace_back("fire " + syntax::quote_name(parameter.name.text));
  }
}

Model write_model(const animator::Controller& controller, Report& report) {
  Model model;
  model.meta.set("unity_controller", controller.name);
  const Parameters parameters = write_parameters(controller, model, report);

  std::vector<std::string> wanted;
  for (const animator::Layer& layer : controller.layers) wanted.push_back(layer.name);
  const std::vector<std::string> names = distinct_names(wanted, Slashes::replaced);
  const std::unordered_set<std::string> taken(names.begin(), names.end());
  std::size_t states = 0;
  for (std::size_t i = 0; i < names.size() && !report.failed(); ++i) {
    const animator::Layer& layer = controller.layers[i];
    model.layers.push_back(
        write_layer(names[i], layer, controller.layers[layer.source].graph, {parameters, taken, report}));
    if (i > 0 || layer.meta.members().size() > 1) report.remark(Topic::layer_blending, names[i]);
    if (layer.source != i) model.layers.back().meta.set("synced_to", names[layer.source]);
    if (layer.affects_timing) {
      model.layers.back().meta.set("affects_timing", true);
      report.remark(Topic::synced_timing, names[i]);
    }
    states += count_states(model.layers.back());
    if (states > limits::states) {
      report.add(Severity::error, "a definition holds at most " + std::to_string(limits::states) + " states");
    }
  }
  fire_default_triggers(model);
  if (model.parameters.size() > limits::parameters) {
    report.add(Severity::error,
               "a definition holds at most " + std::to_string(limits::parameters) + " parameters");
  }
  return model;
}

void warn_of_assumed_lengths(Report& report) {
  const std::vector<std::string> states = report.subjects(Topic::assumed_length);
  if (states.empty()) return;
  report.add(Severity::warning,
             "no clip length was found for " + cite_some(states, states.size()) +
                 ", so exit times assume one second; say where the clips are with --assets DIR, "
                 "or give a length with --length STATE=SECONDS");
}

Result<Import> import_bytes(std::string_view bytes, const std::string& name, const std::string& path,
                            const Options& options) {
  Report report(name);
  if (bytes.size() > limits::file_bytes) {
    report.add(Severity::error,
               "the file is larger than " + std::to_string(limits::file_bytes >> 20U) + " MB");
  } else if (auto refusal = refuse_bytes(bytes)) {
    report.add(Severity::error, std::move(*refusal));
  }
  Project project(options.assets, path, report);
  if (report.failed()) return report.diagnostics();
  const Result<std::string> text = io::decode_plain(bytes, name);
  if (!text) return text.diagnostics();

  Asset asset(name, *text, "");
  report.add_budget(text->size());
  Object* object = find_controller(asset, project, report);
  if (object == nullptr) return report.diagnostics();
  const animator::Controller controller =
      read_controller(Field(asset, *object, project, report), options.lengths, project, report);
  if (report.failed()) return report.diagnostics();

  Import result{write_model(controller, report), count_parts(controller)};
  warn_of_assumed_lengths(report);
  if (report.failed()) return report.diagnostics();
  result.summary.remarks = report.remarks();
  return {std::move(result), report.diagnostics()};
}

}  // namespace

Result<Import> import_file(const std::string& path, const Options& options) {
  const Result<std::string> bytes = io::read_file(path);
  if (!bytes) return bytes.diagnostics();
  return import_bytes(*bytes, path, path, options);
}

Result<Import> import_text(std::string_view bytes, const std::string& name, const Options& options) {
  return import_bytes(bytes, name, "", options);
}

}  // namespace flinch::unity
