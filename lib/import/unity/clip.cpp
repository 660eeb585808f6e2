#include "import/unity/clip.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "import/unity/field.hpp"

namespace flinch::unity {
namespace {

/// The attributes of the curves that are bound to the Animator itself. Most are muscles, and the rest are
/// parameters. A clip may be huge, so only those lines are parsed.
std::vector<std::string> animator_curves(std::string_view clip) {
  constexpr std::string_view binding = "\n    classID: 95\n";
  constexpr std::size_t longest_lines = 2048;
  std::vector<std::string> names;
  for (std::size_t at = clip.find(binding); at != std::string_view::npos; at = clip.find(binding, at + 1)) {
    const std::string_view before =
        clip.substr(at - std::min(at, longest_lines), std::min(at, longest_lines));
    const std::size_t attribute = before.rfind("\n    attribute:");
    if (attribute == std::string_view::npos) continue;
    const yaml::Document lines = yaml::parse(before.substr(attribute), 0);
    names.push_back(text_of(&lines.root, "attribute"));
  }
  return names;
}

Json arguments_of(const yaml::Node& event) {
  Json arguments;
  if (std::string text = text_of(&event, "data"); !text.empty()) arguments.set("string", std::move(text));
  if (const double real = parse_number(text_of(&event, "floatParameter")).value_or(0); real != 0)
    arguments.set("float", json_number(real));
  if (const std::int64_t whole = parse_integer(text_of(&event, "intParameter")).value_or(0); whole != 0)
    arguments.set("int", whole);
  const yaml::Node* object = event.find("objectReferenceParameter");
  if (std::string guid = text_of(object, "guid"); !guid.empty())
    arguments.set("object",
                  Json::object({{"guid", std::move(guid)}, {"file_id", text_of(object, "fileID")}}));
  return arguments;
}

}  // namespace

std::string text_of(const yaml::Node* node, std::string_view key) {
  const yaml::Node* field = node != nullptr ? node->find(key) : nullptr;
  return field != nullptr ? field->text : "";
}

std::optional<double> finite_number_of(const yaml::Node* node, std::string_view key) {
  const std::optional<double> number = parse_number(text_of(node, key));
  return number && std::isfinite(*number) ? number : std::nullopt;
}

void read_events(const yaml::Node* list, ClipFacts& clip) {
  if (list == nullptr) return;
  for (const yaml::Node& event : list->children) {
    // One whose time cannot be read is put outside the clip, where it is remarked on.
    clip.events.push_back({text_of(&event, "functionName"), finite_number_of(&event, "time").value_or(-1),
                           arguments_of(event)});
  }
}

ClipFacts read_clip(const Object& clip) {
  const yaml::Node settings = clip.single_field("m_AnimationClipSettings");
  const yaml::Node events = clip.single_field("m_Events");
  ClipFacts facts{.name = clip.single_field("m_Name").text,
                  .loops = text_of(&settings, "m_LoopTime") == "1",
                  .curves = animator_curves(clip.text),
                  .mirror = text_of(&settings, "m_Mirror") == "1",
                  .cycle_offset = finite_number_of(&settings, "m_CycleOffset").value_or(0)};
  const double start = finite_number_of(&settings, "m_StartTime").value_or(0);
  if (const auto stop = finite_number_of(&settings, "m_StopTime"); stop >= start)
    facts.seconds = *stop - start;
  const auto has = [&](std::string_view part) { return clip.text.find(part) != std::string_view::npos; };
  // Unity writes the events last, so a file that was cut short has its first field and not those.
  facts.is_damaged = has("\n<<<<<<<") || (events.kind != yaml::Node::Kind::sequence &&
                                          (has("\n  m_Events:") || has("\n  m_ObjectHideFlags:")));
  read_events(&events, facts);
  for (ClipFacts::Event& event : facts.events) event.time -= start;
  return facts;
}

}  // namespace flinch::unity
