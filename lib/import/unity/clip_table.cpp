#include "import/unity/clip_table.hpp"

#include <algorithm>
#include <cstdint>
#include <utility>

#include "base/suggest.hpp"
#include "import/unity/numbers.hpp"

namespace flinch::unity {
namespace {

constexpr double shortest_clip = 2e-6;

Json describe_clip(const ClipTable::Entry& entry) {
  Json meta;
  if (!entry.facts.name.empty() && entry.facts.name != entry.name) meta.set("unity_name", entry.facts.name);
  if (!entry.facts.model.empty()) meta.set("model", entry.facts.model);
  if (!entry.reference.guid.empty()) meta.set("guid", entry.reference.guid);
  // As text, because many readers of JSON would round 64 bits.
  if (entry.reference.id != FileId::main_clip && entry.reference.id != FileId::null)
    meta.set("file_id", std::to_string(static_cast<std::int64_t>(entry.reference.id)));
  if (entry.facts.mirror) meta.set("mirror", true);
  if (entry.facts.cycle_offset != 0) meta.set("cycle_offset", json_number(entry.facts.cycle_offset));
  return meta;
}

/// A variant's `meta` merges with its base's, so it must undo each key that it lacks.
void undo_meta(const Json& base, Json& variant) {
  for (const Json::Member& member : base.members()) {
    if (variant.find(member.key) != nullptr) continue;
    variant.set(member.key, member.key == "file_id"
                                ? Json(std::to_string(static_cast<std::int64_t>(FileId::main_clip)))
                            : member.key == "mirror"       ? Json(false)
                            : member.key == "cycle_offset" ? Json(0)
                                                           : Json(""));
  }
}

}  // namespace

double ClipTable::Entry::seconds() const {
  if (supplied_seconds) return std::clamp(*supplied_seconds, shortest_clip, largest_amount);
  return facts.seconds >= shortest_clip ? std::min(*facts.seconds, largest_amount) : 1;
}

double ClipTable::Entry::share_of(const ClipFacts::Event& event) const {
  if (!facts.model.empty()) return event.time;
  return event.time / (facts.seconds >= shortest_clip ? *facts.seconds : seconds());
}

ClipTable::ClipTable(Project& project, SuppliedLengths& lengths, Report& report)
    : project_(project), lengths_(lengths), report_(report), models_(project) {
  names_.take(no_motion);
}

ClipTable::Entry ClipTable::read(const Field& reference) {
  const Reference target = reference.reference();
  Asset* asset = reference.referred_asset();
  const Object* object = asset != nullptr ? asset->find(target.id) : nullptr;
  Entry entry{"", target, object != nullptr ? read_clip(*object) : models_.read(target), std::nullopt};
  // A character's clips can come to a gigabyte.
  if (object != nullptr && object->type == ClassId::clip && asset->objects().size() == 1)
    project_.close(target.guid);
  return entry;
}

void ClipTable::supply_length(Entry& entry) {
  for (const std::string& name : {entry.reference.guid, entry.facts.name, entry.name}) {
    if (const auto seconds = lengths_.find(name)) entry.supplied_seconds = seconds;
  }
}

ClipTable::Entry& ClipTable::use(const Field& reference, const std::string& user) {
  Entry*& entry = by_reference_[reference.reference()];
  if (entry != nullptr) return *entry;
  entry = &entries_.emplace_back(read(reference));
  entry->name = names_.take(entry->facts.name.empty() ? user : entry->facts.name);
  supply_length(*entry);
  return *entry;
}

ClipTable::Entry& ClipTable::invent(const std::string& name) {
  return entries_.emplace_back(Entry{names_.take(name), {}, {}, std::nullopt});
}

void ClipTable::write_events(const Entry& entry, model::Clip& clip) {
  const double seconds = entry.seconds();
  for (const ClipFacts::Event& event : entry.facts.events) {
    if (event.name.empty()) {
      report_.remark(Topic::nameless_event, entry.name);
      continue;
    }
    const double share = entry.share_of(event);
    if (share < -1e-5 || share > 1 + 1e-5) report_.remark(Topic::event_outside, entry.name);
    report_.spend(sizeof(model::ClipEvent));
    clip.events.push_back({.name = NamePool().take(event.name),
                           .at = spell_amount(std::clamp(share, 0.0, 1.0) * seconds),
                           .meta = event.arguments});
  }
}

model::Clip ClipTable::write(const Entry& entry, const Parameters& parameters) {
  const ClipFacts& facts = entry.facts;
  model::Clip clip{.name = entry.name, .length = spell_amount(entry.seconds()), .meta = describe_clip(entry)};
  if (facts.loops) clip.loop = true;
  write_events(entry, clip);

  const auto remark_if = [&](bool applies, Topic topic) {
    if (applies) report_.remark(topic, entry.name);
  };
  const bool is_supplied = entry.supplied_seconds.has_value();
  const bool assumes_rate = !is_supplied && !facts.why_rate_assumed.empty();
  remark_if(!facts.seconds && !is_supplied, Topic::absent_clip);
  remark_if(!facts.seconds && is_supplied && facts.model.empty() && entry.reference.id != FileId::null,
            Topic::absent_details);
  remark_if(facts.seconds && *facts.seconds < shortest_clip && !is_supplied, Topic::empty_clip);
  remark_if(assumes_rate, Topic::assumed_rate);
  remark_if(facts.mirror || facts.cycle_offset != 0, Topic::baked_settings);
  remark_if(
      std::ranges::any_of(facts.curves, [&](const std::string& name) { return parameters.contains(name); }),
      Topic::parameter_curve);
  if (facts.is_damaged) {
    report_.add(Severity::warning, "the clip " + detail::cite(entry.name) +
                                       " is damaged, cut short or has merge conflict markers, and may have "
                                       "lost events; restore it from version control");
  }
  if (assumes_rate && warned_models_.insert(facts.model).second) {
    report_.add(Severity::warning, "the frame rate of " + detail::cite(facts.model) +
                                       " is taken as 30 a second: " + facts.why_rate_assumed);
  }
  return clip;
}

std::vector<model::Clip> ClipTable::write(const Parameters& parameters) {
  std::vector<model::Clip> clips;
  clips.reserve(entries_.size());
  for (const Entry& entry : entries_) clips.push_back(write(entry, parameters));
  return clips;
}

std::vector<model::Clip> ClipTable::write_swapped(const Swaps& swaps, const std::string& variant,
                                                  const std::set<std::string>& timed,
                                                  const Parameters& parameters) {
  std::vector<model::Clip> clips;
  std::map<Reference, Entry> added;
  for (const Entry& base : entries_) {
    const auto swap = swaps.find(base.reference);
    if (swap == swaps.end()) continue;
    const Reference target = swap->second.reference();
    const auto known = by_reference_.find(target);
    if (known != by_reference_.end() && known->second == &base) continue;
    if (known == by_reference_.end() && !added.contains(target)) {
      Entry& entry = added[target] = read(swap->second);
      // Each character's folder tends to have clips of the same names.
      const std::string& wanted = entry.facts.name.empty() ? base.name : entry.facts.name;
      entry.name = names_.take(names_.has(wanted) ? variant + '/' + wanted : wanted);
      supply_length(entry);
    }
    const Entry& entry = known != by_reference_.end() ? *known->second : added[target];
    model::Clip& clip = clips.emplace_back(write(entry, parameters));
    clip.source = std::exchange(clip.name, base.name);
    if (base.facts.loops) clip.loop = entry.facts.loops;
    if (clip.events.empty() && !base.facts.events.empty()) clip.cleared = {"events"};
    undo_meta(describe_clip(base), clip.meta);
    if (base.facts.loops != entry.facts.loops && timed.contains(base.name))
      report_.remark(Topic::swapped_loop, base.name);
  }
  return clips;
}

}  // namespace flinch::unity
