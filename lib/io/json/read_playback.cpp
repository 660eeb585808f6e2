#include "io/json/read_playback.hpp"

#include "io/json/model_format.hpp"

namespace flinch::io {

model::Clip PlaybackReader::clip(const Node& node) {
  const Keys key =
      keys(node, "a clip", {"length", "frames", "fps", "loop", "events", "source", "file", "meta"});
  const bool has_list = key["frames"] != nullptr && key["frames"]->kind == Kind::array;
  return {.name = key_of(node),
          .length = amount(key["length"]),
          .frames = amounts(has_list ? key["frames"] : nullptr),
          .frame_count = count(has_list ? nullptr : key["frames"], limits::frames),
          .fps = amount(key["fps"]),
          .loop = boolean(key["loop"]),
          .events = list(key["events"], Kind::array, Kind::object, parts(), &PlaybackReader::event),
          .source = optional_text(key["source"]),
          .file = optional_text(key["file"]),
          .meta = json(key["meta"]),
          .place = node.place(),
          .cleared = key["events"] != nullptr && key["events"]->count_children() == 0
                         ? model::ClearedKeys{"events"}
                         : model::ClearedKeys{}};
}

model::ClipEvent PlaybackReader::event(const Node& node) {
  const Keys key = keys(node, "an event", {"name", "at", "frame", "until", "until_frame", "meta"});
  return {name(node, required(node, "an event", "name", key["name"])),
          amount(key["at"]),
          count(key["frame"], limits::frames),
          amount(key["until"]),
          count(key["until_frame"], limits::frames),
          json(key["meta"]),
          node.place()};
}

model::Motion PlaybackReader::motion(const Node* node) {
  if (node == nullptr) return {};
  if (is_text(node)) return {.clip = optional_text(node), .place = node->place()};
  if (!is(node, Kind::object, "a clip's name, or a blend in { }")) return {};
  const Keys key = keys(*node, "a blend", {"blend", "by", "points", "nearest", "normalize", "meta"});
  return {.blend = static_cast<model::Blend>(
              choice(required(*node, "a blend", "blend", key["blend"]), blend_names).value_or(0)),
          .by = amounts(key["by"]),
          .points = list(key["points"], Kind::array, Kind::object, parts(), &PlaybackReader::point),
          .nearest = flag(key["nearest"]),
          .normalize = flag(key["normalize"]),
          .meta = json(key["meta"]),
          .place = node->place()};
}

model::BlendPoint PlaybackReader::point(const Node& node) {
  const Keys key = keys(node, "a point", {"at", "play", "speed", "weight", "cycle_offset", "mirror", "meta"});
  return {amounts(key["at"]),          motion(required(node, "a point", "play", key["play"])),
          amount(key["speed"]),        amount(key["weight"]),
          json(key["meta"]),           node.place(),
          amount(key["cycle_offset"]), flag(key["mirror"])};
}

model::SyncedPlay PlaybackReader::synced_play(const Node& node) { return {key_of(node), motion(&node)}; }

}  // namespace flinch::io
