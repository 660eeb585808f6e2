#include "base/spelling.hpp"
#include "base/suggest.hpp"
#include "flinch/builder/playback.hpp"
#include "offline/builder/model_builder_data.hpp"

namespace flinch::detail {
namespace {

model::Text number_text(const Json& number) { return syntax::spell(number.as_number()); }

template <class Spell>
model::Motion motion_of(const MotionDraft& draft, const Spell& spell) {
  model::Motion motion{.clip = draft.clip,
                       .blend = draft.is_blend ? std::optional{draft.blend} : std::nullopt,
                       .nearest = draft.nearest,
                       .normalize = draft.normalize};
  for (const TokenList& input : draft.by) motion.by.emplace_back(spell(input));
  for (const MotionDraft& inner : draft.points) {
    model::BlendPoint& point = motion.points.emplace_back(
        model::BlendPoint{.play = motion_of(inner, spell), .weight = spell(inner.weight)});
    for (const TokenList& coordinate : inner.at) point.at.emplace_back(spell(coordinate));
    if (inner.speed != 1) point.speed = spell(TokenList{inner.speed});
    if (inner.cycle_offset != 0) point.cycle_offset = spell(TokenList{inner.cycle_offset});
    point.mirror = inner.mirror;
  }
  return motion;
}

}  // namespace

MotionDraft::MotionDraft(std::string_view name) : clip(name) {}
MotionDraft::MotionDraft(model::Blend kind, std::initializer_list<TokenList> inputs)
    : is_blend(true), blend(kind), by(inputs) {}
MotionDraft::MotionDraft(const MotionDraft& other) = default;
MotionDraft::MotionDraft(MotionDraft&& other) noexcept = default;
MotionDraft& MotionDraft::operator=(const MotionDraft& other) = default;
MotionDraft& MotionDraft::operator=(MotionDraft&& other) noexcept = default;
MotionDraft::~MotionDraft() = default;

void MotionDraft::add_point(const MotionDraft& played, std::initializer_list<TokenList> where,
                            double its_speed) {
  MotionDraft& added = points.emplace_back(played);
  added.speed = its_speed;
  if (blend == model::Blend::direct) {
    added.weight = *where.begin();
  } else {
    added.at = where;
  }
}

MotionDraft* MotionDraft::latest_point() { return points.empty() ? nullptr : &points.back(); }

Condition playback_term(const char* function, TokenList argument, StateRef state) {
  if (state.kind != StateRef::Kind::none)
    argument = argument + (argument.items().empty() ? "" : ", ") + TokenList{std::move(state)};
  return {TokenList{function} + "(" + std::move(argument) + ")", Precedence::atom};
}

std::uint32_t ModelBuilder::add_clip(std::string name, const TokenList& length) {
  std::string spelt = data_->spell(length, "the clip " + cite(name), data_->errors);
  data_->top.clips.push_back({.name = std::move(name), .length = std::move(spelt)});
  return static_cast<std::uint32_t>(data_->top.clips.size() - 1);
}

void ModelBuilder::set(std::uint32_t clip, ClipSetting setting, Json value) {
  model::Clip& written = data_->top.clips[clip];
  switch (setting) {
    case ClipSetting::frames:
      for (const Json& seconds : value.items()) written.frames.push_back(number_text(seconds));
      break;
    case ClipSetting::frame_count:
      written.frame_count = static_cast<std::uint32_t>(value.as_integer());
      break;
    case ClipSetting::fps: written.fps = number_text(value); break;
    case ClipSetting::loop: written.loop = value.as_bool(); break;
    case ClipSetting::source: written.source = std::string{value.as_string()}; break;
    case ClipSetting::file: written.file = std::string{value.as_string()}; break;
    case ClipSetting::meta: written.meta = std::move(value); break;
    case ClipSetting::event_meta:
      if (!written.events.empty()) written.events.back().meta = std::move(value);
      break;
  }
}

void ModelBuilder::add_event(std::uint32_t clip, std::string name, const TokenList& at,
                             const TokenList& until) {
  const std::string place = "the event " + cite(name);
  data_->top.clips[clip].events.push_back({.name = std::move(name),
                                           .at = data_->spell(at, place, data_->errors),
                                           .until = data_->spell(until, place, data_->errors)});
}

void ModelBuilder::add_event(std::uint32_t clip, std::string name, std::uint32_t frame,
                             std::optional<std::uint32_t> until) {
  data_->top.clips[clip].events.push_back({.name = std::move(name), .frame = frame, .until_frame = until});
}

void ModelBuilder::add_clip_file(const ClipFile& file) {
  data_->top.clip_files.push_back({file.path, own(new ClipFile{file})});
}

void ModelBuilder::set_motion(std::uint32_t state, const MotionDraft& motion) {
  const std::string place = data_->describe({Site::Kind::state, state});
  data_->state(state).play =
      motion_of(motion, [&](const TokenList& tokens) { return data_->spell(tokens, place, data_->errors); });
}

void ModelBuilder::add_synced_play(std::uint32_t layer, std::string state, const MotionDraft& motion) {
  const std::string place = data_->describe({Site::Kind::state, layer});
  const auto spell = [&](const TokenList& tokens) { return data_->spell(tokens, place, data_->errors); };
  data_->state(layer).plays.push_back({std::move(state), motion_of(motion, spell)});
}

void ModelBuilder::set(Site site, Quantity quantity, const TokenList& value) {
  model::Text text = data_->spell(value, data_->describe(site), data_->errors);
  model::State& state = data_->state(site.index);
  switch (quantity) {
    case Quantity::speed: state.speed = std::move(text); break;
    case Quantity::progress: state.progress = std::move(text); break;
    case Quantity::cycle_offset: state.cycle_offset = std::move(text); break;
    case Quantity::mirror: state.mirror = std::move(text); break;
    case Quantity::weight: state.weight = std::move(text); break;
    case Quantity::fade:
      (site.kind == Site::Kind::state ? state.fade : data_->transition(site).fade) = std::move(text);
      break;
    case Quantity::offset: data_->transition(site).offset = std::move(text); break;
  }
}

}  // namespace flinch::detail

namespace flinch {

ClipBuilder ClipBuilder::frames(std::initializer_list<double> seconds) const {
  return set(detail::ClipSetting::frames, Json::array(std::vector<Json>(seconds.begin(), seconds.end())));
}

ClipBuilder ClipBuilder::frame_event(std::string name, std::uint32_t frame,
                                     const std::optional<std::uint32_t>& until) const {
  builder_->add_event(index_, std::move(name), frame, until);
  return *this;
}

ClipBuilder ClipBuilder::frame_event(std::string name, std::uint32_t frame) const {
  return frame_event(std::move(name), frame, std::nullopt);
}

Blend<0> direct_blend() { return Blend<0>{{model::Blend::direct, {}}}; }

Condition finished(detail::StateRef state) { return detail::playback_term("finished", {}, std::move(state)); }

Condition fading(detail::StateRef state) { return detail::playback_term("fading", {}, std::move(state)); }

Condition fading_from(detail::StateRef from, detail::StateRef state) {
  return detail::playback_term("fading_from", detail::TokenList{std::move(from)}, std::move(state));
}

Condition event(std::string_view name) {
  return detail::playback_term("event", detail::TokenList{EnumValue{name}}, {});
}

}  // namespace flinch
