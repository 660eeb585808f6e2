#include "import/unity/motion.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/suggest.hpp"
#include "flinch/limits.hpp"

namespace flinch::unity {
namespace {

using Basis = animator::Timing::Basis;

/// A tree takes three levels of `meta`.
constexpr std::size_t deepest_tree = limits::nesting / 3 - 3;

enum class BlendType : std::int64_t { one_dimension = 0, direct = 4 };
constexpr std::array<const char*, 5> blend_type_names{"1d", "simple_directional", "freeform_directional",
                                                      "freeform_cartesian", "direct"};

/// Other assets only add detail, so anything malformed in them reads as absent.
std::string text_of(const yaml::Node* node, std::string_view key) {
  const yaml::Node* field = node != nullptr ? node->find(key) : nullptr;
  return field != nullptr ? field->text : "";
}

/// The name that a model's `.meta` file gives to one of its objects.
std::string name_in_model(const yaml::Node& importer, const std::string& id) {
  if (const yaml::Node* table = importer.find("internalIDToNameTable")) {
    for (const yaml::Node& entry : table->children) {
      if (text_of(entry.find("first"), "74") == id) return text_of(&entry, "second");
    }
  }
  return text_of(importer.find("fileIDToRecycleName"), id);
}

}  // namespace

SuppliedLengths::SuppliedLengths(const std::vector<Length>& lengths, Report& report) : report_(report) {
  for (const Length& length : lengths) {
    if (!std::isfinite(length.seconds) || length.seconds <= 0) {
      report.add(Severity::error,
                 "the length given for " + detail::cite(length.name) + " must be more than 0 seconds");
    }
    seconds_[length.name] = length.seconds;
  }
}

std::optional<double> SuppliedLengths::find(const std::string& name) {
  if (seconds_.empty() || name.empty()) return std::nullopt;
  asked_.insert(name);
  const auto found = seconds_.find(name);
  return found == seconds_.end() ? std::nullopt : std::optional(found->second);
}

void SuppliedLengths::check_all_used() const {
  for (const auto& length : seconds_) {
    if (asked_.contains(length.first)) continue;
    detail::Suggestion nearest(length.first);
    for (const std::string& name : asked_) nearest.consider(name);
    report_.add(Severity::error, "a length is given for " + detail::cite(length.first) +
                                     ", but no state or clip has that name" + nearest.hint());
  }
}

Motion MotionReader::read(const Field& reference) {
  const Reference target = reference.reference();
  if (target.id == FileId::null) return {};
  if (const auto known = clips_.find(target); known != clips_.end()) return known->second;

  Asset* asset = reference.referred_asset();
  const Object* object = asset != nullptr ? asset->find(target.id) : nullptr;
  const bool is_clip = object != nullptr ? object->type == ClassId::clip : !target.guid.empty();
  if (is_clip) {
    return clips_[target] =
               describe(target, object != nullptr ? read_clip(*object) : read_model_clip(target));
  }
  const Field tree = reference.follow({ClassId::blend_tree}, "motion");
  if (!tree) return {};
  if (std::find(open_trees_.begin(), open_trees_.end(), object) != open_trees_.end() ||
      open_trees_.size() == deepest_tree) {
    reference.report(Severity::warning, "this blend tree is inside itself, or more than " +
                                            std::to_string(deepest_tree) + " others, and is left out");
    return {};
  }
  open_trees_.push_back(object);
  Motion motion = read_blend_tree(tree);
  open_trees_.pop_back();
  return motion;
}

MotionReader::Clip MotionReader::read_clip(const Object& clip) {
  Clip result{.name = clip.single_field("m_Name").text};
  const yaml::Node settings = clip.single_field("m_AnimationClipSettings");
  if (const auto stop = parse_number(text_of(&settings, "m_StopTime"))) {
    const double seconds = *stop - parse_number(text_of(&settings, "m_StartTime")).value_or(0);
    if (std::isfinite(seconds) && seconds >= 0) result.seconds = seconds;
  }
  if (const auto loops = parse_integer(text_of(&settings, "m_LoopTime"))) result.loops = *loops != 0;
  return result;
}

// A model's .meta file counts a clip in frames, and only the model itself knows their rate.
MotionReader::Clip MotionReader::read_model_clip(const Reference& reference) {
  Clip clip;
  const yaml::Node* settings = project_.settings_of(reference.guid);
  if (const yaml::Node* importer = settings != nullptr ? settings->find("ModelImporter") : nullptr) {
    const std::string id = std::to_string(static_cast<std::int64_t>(reference.id));
    clip.name = name_in_model(*importer, id);
    const yaml::Node* animations = importer->find("animations");
    if (const yaml::Node* takes = animations != nullptr ? animations->find("clipAnimations") : nullptr) {
      for (const yaml::Node& take : takes->children) {
        if (text_of(&take, "internalID") != id && text_of(&take, "name") != clip.name) continue;
        clip.name = text_of(&take, "name");
        clip.loops = text_of(&take, "loopTime") == "1";
      }
    }
  }
  if (clip.name.empty()) clip.name = project_.name_of(reference.guid);
  return clip;
}

Motion MotionReader::describe(const Reference& reference, Clip clip) {
  for (const std::string& name : {reference.guid, clip.name}) {
    if (const auto supplied = lengths_.find(name)) clip.seconds = supplied;
  }
  Motion motion{Json::object(), {1, clip.seconds ? Basis::no_motion : Basis::assumed}};
  if (clip.seconds.value_or(0) > 0) motion.timing = {*clip.seconds, Basis::known};
  if (!clip.name.empty()) motion.meta.set("clip", clip.name);
  if (!reference.guid.empty()) motion.meta.set("guid", reference.guid);
  // As text, because many readers of JSON would round 64 bits.
  if (reference.id != FileId::main_clip) {
    motion.meta.set("file_id", std::to_string(static_cast<std::int64_t>(reference.id)));
  }
  if (clip.seconds) motion.meta.set("length", json_number(*clip.seconds));
  if (clip.loops) motion.meta.set("loop", *clip.loops);
  return motion;
}

Motion MotionReader::read_blend_tree(const Field& tree) {
  Motion motion;
  const std::int64_t number = tree["m_BlendType"].integer();
  const auto type = BlendType{number};
  const bool is_named = number >= 0 && static_cast<std::uint64_t>(number) < blend_type_names.size();
  motion.meta.set("blend_tree", tree["m_Name"].text());
  motion.meta.set("type", is_named ? Json(blend_type_names[static_cast<std::size_t>(number)]) : Json(number));
  if (type == BlendType::direct) {
    motion.meta.set("normalized", tree["m_NormalizedBlendValues"].flag());
  } else {
    motion.meta.set("parameter", tree["m_BlendParameter"].text());
    if (type != BlendType::one_dimension) motion.meta.set("parameter_y", tree["m_BlendParameterY"].text());
  }

  Json children = Json::array();
  std::vector<double> lengths;
  Basis basis = Basis::known;
  for (const Field& item : tree["m_Childs"].items()) {
    Json child;
    if (type == BlendType::direct) {
      child.set("parameter", item["m_DirectBlendParameter"].text());
    } else if (type == BlendType::one_dimension) {
      child.set("threshold", json_number(item["m_Threshold"].number()));
    } else {
      child.set("point", item["m_Position"].point());
    }
    const double speed = item["m_TimeScale"].number(1);
    if (speed != 1) child.set("speed", json_number(speed));
    if (const double offset = item["m_CycleOffset"].number(); offset != 0)
      child.set("cycle_offset", json_number(offset));
    if (item["m_Mirror"].flag()) child.set("mirror", true);
    Motion inner = read(item["m_Motion"]);
    const double seconds = inner.timing.seconds / std::abs(speed);
    if (inner.timing.basis != Basis::no_motion && std::isfinite(seconds) && seconds > 0) {
      lengths.push_back(seconds);
      basis = std::max(basis, seconds == lengths.front() ? inner.timing.basis
                                                         : std::max(inner.timing.basis, Basis::blended));
    }
    if (!inner.meta.is_null()) child.set("motion", std::move(inner.meta));
    children.push_back(std::move(child));
  }
  motion.meta.set("children", std::move(children));
  if (!lengths.empty()) motion.timing = {0, basis};
  for (const double seconds : lengths) motion.timing.seconds += seconds / static_cast<double>(lengths.size());
  return motion;
}

}  // namespace flinch::unity
