#include "editor/live/previews.hpp"

#include <algorithm>
#include "base/spelling.hpp"
#include "offline/expand/relocate.hpp"

namespace flinch::ui {
namespace {

Result<Definition<Rehearsal>> rehearse_piece(Model piece, const Model& whole) {
  piece.constants = whole.constants;
  piece.frame_rate = whole.frame_rate;
  // With a source, an error does not name the state that holds the piece.
  piece.source = Source{"", ""};
  detail::relocate(piece, 0, 0);
  return rehearse(piece);
}

/// Each point plays a clip of its own. The inputs, and then the points' places, are written to parameters
/// after the model's own.
Model blend_alone(const Model& whole, model::Motion blend) {
  Model piece{.parameters = whole.parameters};
  model::State state{.name = "State"};
  const auto work_out = [&](const model::Text& expression) {
    const std::string name = "value " + std::to_string(piece.parameters.size());
    piece.parameters.push_back({.name = name, .type = ParameterType::real});
    state.enter.emplace_back(syntax::quote_name(name) + " = " + expression.text);
  };
  std::ranges::for_each(blend.by, work_out);
  for (model::BlendPoint& point : blend.points) {
    std::ranges::for_each(point.at, work_out);
    piece.clips.push_back({.name = "point " + std::to_string(piece.clips.size()), .length = "1"});
    point.play = {.clip = piece.clips.back().name};
  }
  state.play = std::move(blend);
  piece.layers.push_back({.name = "Layer", .states = {std::move(state)}});
  return piece;
}

}  // namespace

Result<Definition<Rehearsal>> preview_clip(const MergedModel& merged, std::size_t clip) {
  Model piece{.clips = {merged.model.clips[clip]}, .clip_files = merged.model.clip_files};
  const std::vector<model::UsedClipFile>& inherited = merged.inheritance.inherited.clip_files;
  if (piece.clip_files.empty() || origin_of(piece.clips.front().name) == Origin::part)
    piece.clip_files.insert(piece.clip_files.end(), inherited.begin(), inherited.end());
  return rehearse_piece(std::move(piece), merged.model);
}

BlendPreview::BlendPreview(const Model& model, const model::Motion& blend)
    : dimensions_(blend.by.size()),
      points_(blend.points.size()),
      parameters_(model.parameters.size()),
      definition_(rehearse_piece(blend_alone(model, blend), model)) {
  if (!definition_) return;
  Rehearsal context;
  ReactionController controller{*definition_};
  controller.start(context);
  const std::vector<Parameter> handles = definition_->parameters();
  std::size_t next = parameters_ + dimensions_;
  for (const model::BlendPoint& point : blend.points) {
    std::vector<float>& place = places_.emplace_back();
    while (place.size() < point.at.size()) place.push_back(controller.get<float>(handles[next++]));
  }
}

std::optional<BlendPreview::Reading> BlendPreview::read(const LiveView& live) const {
  if (!definition_) return {};
  const std::vector<Parameter> handles = definition_->parameters();
  Rehearsal context;
  ReactionController controller{*definition_};
  for (std::size_t index = 0; index < parameters_; ++index) {
    const std::optional<Value> value = live.value(index);
    if (value && definition_->model().parameters[index].type != ParameterType::trigger)
      controller.set(handles[index], *value);
  }
  controller.start(context);

  Reading reading{{}, std::vector<float>(points_)};
  for (std::size_t axis = 0; axis < dimensions_; ++axis)
    reading.input.push_back(controller.get<float>(handles[parameters_ + axis]));
  std::vector<Sample> room(definition_->most_samples());
  for (const Sample& sample : controller.samples("Layer", room))
    reading.weights[sample.clip->index] = sample.weight;
  return reading;
}

}  // namespace flinch::ui
