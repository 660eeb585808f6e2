#include "io/json/write_playback.hpp"

#include "base/number.hpp"
#include "base/spelling.hpp"
#include "io/json/model_format.hpp"
#include "io/json/object_writer.hpp"

namespace flinch::io {
namespace {

Json name_json(const model::Text& text) { return placed(text.text, text.place); }

template <class Element, class Convert>
Json array_of(const std::vector<Element>& elements, Convert convert) {
  std::vector<Json> items;
  items.reserve(elements.size());
  for (const Element& element : elements) items.push_back(convert(element));
  return Json::array(std::move(items));
}

/// One alone, or a list of several.
Json coordinates_json(const std::vector<model::Text>& texts) {
  return texts.size() == 1 ? number_json(texts.front()) : array_of(texts, number_json);
}

Json event_json(const model::ClipEvent& event) {
  ObjectWriter object;
  object.add("name", name_json(event.name));
  object.add_filled("at", number_json(event.at));
  if (event.frame) object.add("frame", std::int64_t{*event.frame});
  object.add_filled("until", number_json(event.until));
  if (event.until_frame) object.add("until_frame", std::int64_t{*event.until_frame});
  object.add_given("meta", event.meta);
  return placed(object.take(), event.place);
}

Json point_json(const model::BlendPoint& point) {
  ObjectWriter object;
  object.add_filled("at", coordinates_json(point.at));
  object.add_filled("weight", number_json(point.weight));
  object.add_filled("play", motion_json(point.play));
  object.add_filled("speed", number_json(point.speed));
  object.add_filled("cycle_offset", number_json(point.cycle_offset));
  object.add_flag("mirror", point.mirror);
  object.add_given("meta", point.meta);
  return placed(object.take(), point.place);
}

}  // namespace

Json number_json(const model::Text& text) {
  const std::optional<syntax::Number> number = syntax::read_number(text.text);
  if (!number || syntax::spell(number->value) != text.text) return name_json(text);
  const Json real = number->value;
  return placed(Json{real.as_integer()} == real ? Json{real.as_integer()} : real, text.place);
}

Json clip_json(const model::Clip& clip) {
  ObjectWriter object;
  object.add_filled("source", name_json(clip.source));
  object.add_filled("file", name_json(clip.file));
  object.add_filled("length", number_json(clip.length));
  object.add_filled("frames", clip.frame_count ? Json{std::int64_t{*clip.frame_count}}
                                               : array_of(clip.frames, number_json));
  object.add_filled("fps", number_json(clip.fps));
  if (clip.loop) object.add("loop", *clip.loop);
  object.add_filled("events", array_of(clip.events, event_json));
  object.add_given("meta", clip.meta);
  return placed(object.take(), clip.place);
}

Json motion_json(const model::Motion& motion) {
  if (!motion.blend) return name_json(motion.clip);
  ObjectWriter object;
  object.add("blend", std::string{blend_names[static_cast<std::size_t>(*motion.blend)]});
  object.add_filled("by", coordinates_json(motion.by));
  object.add_flag("nearest", motion.nearest);
  object.add_flag("normalize", motion.normalize);
  object.add_filled("points", array_of(motion.points, point_json));
  object.add_given("meta", motion.meta);
  return placed(object.take(), motion.place);
}

Json plays_json(const std::vector<model::SyncedPlay>& plays) {
  std::vector<Json::Member> members;
  members.reserve(plays.size());
  for (const model::SyncedPlay& entry : plays) members.push_back({entry.state.text, motion_json(entry.play)});
  return Json::object(std::move(members));
}

}  // namespace flinch::io
