#include <algorithm>
#include <optional>
#include <set>
#include <utility>

#include "flinch/io.hpp"
#include "flinch/limits.hpp"
#include "flinch/unity.hpp"
#include "import/unity/layer_writer.hpp"
#include "import/unity/override.hpp"
#include "import/unity/reader.hpp"
#include "import/unity/recognise.hpp"
#include "io/encoding.hpp"
#include "offline/syntax/syntax.hpp"

namespace flinch::unity {
namespace {

Summary count_parts(const animator::Controller& controller) {
  Summary summary{.layers = controller.layers.size(), .parameters = controller.own_parameters};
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

/// A trigger has no default value here, so one that starts set is fired as the first layer is entered.
void fire_default_triggers(Model& model) {
  for (model::Parameter& parameter : model.parameters) {
    if (parameter.type != ParameterType::trigger || !parameter.value) continue;
    parameter.value.reset();
    if (!model.layers.empty())
      model.layers.front().enter.emplace_back("fire " + syntax::quote_name(parameter.name.text));
  }
}

Model write_model(const animator::Controller& controller, ClipTable& clips, Report& report) {
  Model model{.parameters = controller.parameters, .clips = clips.write(controller.by_name)};
  model.meta.set("unity_controller", controller.name);
  write_layers(controller, model, report);
  fire_default_triggers(model);
  if (model.parameters.size() > limits::parameters) {
    report.add(Severity::error,
               "a definition holds at most " + std::to_string(limits::parameters) + " parameters");
  }
  return model;
}

void add_clips(const model::Motion& motion, std::set<std::string>& clips) {
  clips.insert(motion.clip.text);
  for (const model::BlendPoint& point : motion.points) add_clips(point.play, clips);
}

std::set<std::string> clips_with_exit_times(const animator::Controller& controller) {
  std::set<std::string> clips;
  for (const animator::Layer& layer : controller.layers) {
    for (const animator::Node& node : layer.graph.nodes) {
      const auto is_timed = [](const animator::Transition& transition) {
        return transition.exit_time.has_value();
      };
      if (std::ranges::any_of(node.transitions, is_timed)) add_clips(node.content.motion.play, clips);
    }
  }
  return clips;
}

Model write_variant(const Override& swapped, Model base, std::vector<model::Clip> clips,
                    const Options& options) {
  const std::string path = options.base.empty() ? swapped.base_name + ".flinch.json" : options.base;
  Model model{
      .extends = path, .files = {{path, detail::own(new Model{std::move(base)})}}, .clips = std::move(clips)};
  model.meta.set("unity_controller", swapped.name);
  return model;
}

void warn_of_absent_clips(Report& report) {
  const std::vector<std::string> clips = report.subjects(Topic::absent_clip);
  if (clips.empty()) return;
  report.add(Severity::warning, "no length was found for " +
                                    std::string(clips.size() == 1 ? "the clip " : "the clips ") +
                                    cite_some(clips, clips.size()) +
                                    ", so one second is assumed; say where clips are with --assets DIR, "
                                    "or give a length with --length NAME=SECONDS");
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
  Object* object = find_controller(asset, report);
  if (object == nullptr) return report.diagnostics();
  const Field fields(asset, *object, project, report);
  const std::optional<Override> swapped =
      object->type == ClassId::override_controller ? read_override(fields, project, report) : std::nullopt;
  SuppliedLengths lengths(options.lengths, report);
  if (report.failed()) return report.diagnostics();
  ClipTable clips(project, lengths, report);
  const animator::Controller controller =
      read_controller(swapped ? swapped->base : fields, clips, lengths, project, report);
  if (report.failed()) return report.diagnostics();

  Import result{write_model(controller, clips, report), count_parts(controller)};
  result.summary.clips = result.model.clips.size();
  if (swapped) {
    result.model = write_variant(*swapped, std::move(result.model),
                                 clips.write_swapped(swapped->swaps, swapped->name,
                                                     clips_with_exit_times(controller), controller.by_name),
                                 options);
    result.summary.swapped_clips = result.model.clips.size();
  }
  lengths.check_all_used();
  warn_of_absent_clips(report);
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
