#include "import/unity/model_clip.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <cstdint>
#include <vector>

namespace flinch::unity {
namespace {

constexpr double assumed_rate = 30;

/// The name that a model's `.meta` file gives to one of its objects.
std::string name_in_model(const yaml::Node& importer, const std::string& id) {
  if (const yaml::Node* table = importer.find("internalIDToNameTable")) {
    for (const yaml::Node& entry : table->children) {
      if (text_of(entry.find("first"), "74") == id) return text_of(&entry, "second");
    }
  }
  return text_of(importer.find("fileIDToRecycleName"), id);
}

/// Newer `.meta` files leave out the ids that follow from names.
FileId id_of_clip(const std::string& name) {
  const std::string key = "Type:AnimationClip->" + name + '0';
  return FileId{static_cast<std::int64_t>(XXH64(key.data(), key.size(), 0))};
}

/// The first that passes the surest test that any passes; or else the only one there is.
template <class Item, class... Test>
const Item* best_match(const std::vector<Item>& items, const Test&... tests) {
  auto found = items.end();
  if ((((found = std::find_if(items.begin(), items.end(), tests)) != items.end()) || ...)) return &*found;
  return items.size() == 1 ? &items.front() : nullptr;
}

void read_listed(const yaml::Node& listed, const fbx::Timing& timing, ClipFacts& clip) {
  clip.name = text_of(&listed, "name");
  clip.loops = text_of(&listed, "loopTime") == "1";
  clip.mirror = text_of(&listed, "mirror") == "1";
  clip.cycle_offset = finite_number_of(&listed, "cycleOffset").value_or(0);
  read_events(listed.find("events"), clip);
  if (const yaml::Node* curves = listed.find("curves")) {
    for (const yaml::Node& curve : curves->children) clip.curves.push_back(text_of(&curve, "name"));
  }
  const auto first = finite_number_of(&listed, "firstFrame");
  const auto last = finite_number_of(&listed, "lastFrame");
  if (!first || !last || *last < *first) return;
  clip.seconds = (*last - *first) / timing.rate.value_or(assumed_rate);
  clip.why_rate_assumed = timing.problem;
}

}  // namespace

const fbx::Timing& ModelClipReader::timing_of(const std::string& path, fbx::Takes takes) {
  const auto [entry, is_new] = timings_.try_emplace(path);
  if (!is_new) return entry->second;
  if (extension_of(path) != ".fbx") return entry->second = {.problem = "only an FBX file's can be read"};
  if (!is_plain_file(path)) return entry->second = {.problem = "only its .meta file is there"};
  return entry->second = fbx::read_timing(path, takes);
}

ClipFacts ModelClipReader::read(const Reference& reference) {
  const std::string stem = project_.name_of(reference.guid);
  const yaml::Node* settings = project_.settings_of(reference.guid);
  const yaml::Node* importer = settings != nullptr ? settings->find("ModelImporter") : nullptr;
  if (importer == nullptr) return {.name = reference.id == FileId::main_clip ? stem : ""};

  const std::string path = project_.path_of(reference.guid);
  const std::string id = std::to_string(static_cast<std::int64_t>(reference.id));
  const std::string known = name_in_model(*importer, id);
  const auto is_called = [&](const std::string& name) {
    return known.empty() ? id_of_clip(name) == reference.id : name == known;
  };
  ClipFacts clip{.name = known, .model = path.substr(path.find_last_of("/\\") + 1)};

  const yaml::Node* animations = importer->find("animations");
  const yaml::Node* list = (animations != nullptr ? animations : importer)->find("clipAnimations");
  if (list != nullptr && !list->children.empty()) {
    const yaml::Node* listed = best_match(
        list->children, [&](const yaml::Node& entry) { return text_of(&entry, "internalID") == id; },
        [&](const yaml::Node& entry) { return is_called(text_of(&entry, "name")); });
    if (listed != nullptr) read_listed(*listed, timing_of(path, fbx::Takes::skipped), clip);
  } else if (const fbx::Take* take = best_match(timing_of(path, fbx::Takes::read).takes,
                                                [&](const fbx::Take& one) { return is_called(one.name); })) {
    if (known.empty()) clip.name = take->name;
    if (take->seconds >= 0) clip.seconds = take->seconds;
  }
  // Exporters give every take one of these names, so the file's says more. `Hero@Run` holds `Run`.
  if (clip.name.empty() || clip.name == "mixamo.com" || clip.name == "Take 001")
    clip.name = stem.substr(stem.find('@') + 1);
  return clip;
}

}  // namespace flinch::unity
