#include "editor/live/run_recorder.hpp"

#include <algorithm>

namespace flinch::ui {

const TickPlayback& Timeline::playback_of(std::size_t index) const {
  static const TickPlayback nothing;
  const std::uint64_t number = ticks[index].number();
  const auto found = std::ranges::lower_bound(playback, number, {}, &TickPlayback::tick);
  return found != playback.end() && found->tick == number ? *found : nothing;
}

RunRecorder::RunRecorder(std::size_t ticks)
    : capacity_(ticks), timeline_{Recorder{ticks, Recorder::Keep::everything}} {}

void RunRecorder::attach(AnyController& controller, const Rehearsal* context) {
  if (timeline_.ticks.is_attached_to(controller)) return;
  detach();
  timeline_.ticks.attach(controller);
  log_ = RunLog{controller};
  context_ = context;
  connection_ = controller.connect(*this);
}

void RunRecorder::detach() {
  connection_.disconnect();
  ++runs_;
  timeline_ = {Recorder{capacity_, Recorder::Keep::everything}};
  log_ = {};
  in_tick_ = false;
}

TickPlayback& RunRecorder::playback() {
  const std::uint64_t tick = timeline_.ticks.latest().number();
  std::deque<TickPlayback>& all = timeline_.playback;
  if (all.empty() || all.back().tick != tick) all.push_back({tick});
  if (all.size() > std::max<std::size_t>(capacity_, 1)) all.pop_front();
  return all.back();
}

void RunRecorder::on_event(const Event& event, Step& step) {
  switch (event.kind) {
    case Event::Kind::tick_began: in_tick_ = true; return log_.begin_tick(step);
    case Event::Kind::tick_ended: in_tick_ = false; return end_tick(step);
    case Event::Kind::clip_event: playback().events.emplace_back(event.name); return;
    case Event::Kind::trigger_fired:
      if (!in_tick_) log_.fire(step, event.parameter);
      return;
    case Event::Kind::message:
      if (!in_tick_) log_.send(step, event.name, event.fields);
      return;
    default: return;
  }
}

void RunRecorder::end_tick(Step& step) {
  const AnyDefinition& definition = step.definition();
  const std::vector<model::Decision>& decisions = definition.model().decisions;
  for (std::size_t index = 0; index < decisions.size(); ++index) {
    const std::optional<bool> answer = context_ != nullptr
                                           ? index < context_->answers.size() && context_->answers[index]
                                           : timeline_.ticks.latest().answer(index);
    if (answer) log_.answer(decisions[index].name.text, *answer);
  }
  log_.end_tick(step);

  if (definition.clips().empty()) return;
  samples_.resize(definition.most_samples());
  for (const State layer : definition.layers()) {
    const bool is_fading = step.is_fading(layer);
    for (const Sample& sample : step.samples(layer, samples_))
      playback().shown.push_back({layer, std::string{sample.clip->name}, sample.weight, is_fading});
  }
}

}  // namespace flinch::ui
