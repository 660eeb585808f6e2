#include "import/unity/recognise.hpp"

#include <algorithm>

#include "base/suggest.hpp"

namespace flinch::unity {
namespace {

/// Unity writes `later` after `earlier`, in every version that writes `earlier`.
struct FieldOrder {
  ClassId type;
  std::string_view earlier;
  std::string_view later;
};

constexpr FieldOrder field_orders[]{
    {ClassId::controller, "m_Name", "m_AnimatorLayers"},
    {ClassId::override_controller, "m_ObjectHideFlags", "m_Clips"},
    {ClassId::state, "m_ObjectHideFlags", "m_Speed"},
    {ClassId::state, "m_CorrespondingSourceObject", "m_Tag"},
    {ClassId::state, "m_PrefabParentObject", "m_Tag"},
    {ClassId::state, "m_IKOnFeet", "m_Tag"},
    {ClassId::state, "m_SpeedParameterActive", "m_SpeedParameter"},
    {ClassId::state, "m_TimeParameterActive", "m_TimeParameter"},
    {ClassId::state_transition, "m_ObjectHideFlags", "m_TransitionOffset"},
    {ClassId::state_transition, "m_ObjectHideFlags", "m_Mute"},
    {ClassId::state_transition, "m_IsExit", "m_HasExitTime"},
    {ClassId::state_transition, "m_InterruptionSource", "m_CanTransitionToSelf"},
    {ClassId::transition, "m_ObjectHideFlags", "m_IsExit"},
    {ClassId::machine, "m_ObjectHideFlags", "m_DefaultState"},
    {ClassId::machine, "m_PrefabInternal", "m_ParentStateMachinePosition"},
    {ClassId::blend_tree, "m_ObjectHideFlags", "m_BlendType"},
};

/// Whether the file's last object stops short of what Unity writes.
bool is_unfinished(Object& object, std::size_t lines) {
  const yaml::Document& document = object.document();
  if (document.error) return document.error->mark.line + 2 >= lines;
  const yaml::Node* body = object.body();
  if (body == nullptr || (body->children.size() == 1 && body->find("serializedVersion"))) return true;
  for (const FieldOrder& order : field_orders) {
    if (order.type == object.type && body->find(order.earlier) && !body->find(order.later)) return true;
  }
  if (const yaml::Node* clips = body->find("m_Clips");
      clips != nullptr && object.type == ClassId::override_controller) {
    if (clips->kind != yaml::Node::Kind::sequence) return true;
    const yaml::Node* last = clips->children.empty() ? clips : clips->children.back().find("m_OverrideClip");
    return last == nullptr || last->kind == yaml::Node::Kind::scalar;
  }
  const yaml::Node* layers = body->find("m_AnimatorLayers");
  if (layers == nullptr) return false;
  if (layers->kind != yaml::Node::Kind::sequence) return true;
  if (layers->children.empty()) return false;
  const bool is_from_unity = body->find("m_PrefabInstance") || body->find("m_PrefabInternal");
  const yaml::Node* closing = layers->children.back().find(is_from_unity ? "m_Controller" : "m_StateMachine");
  return closing == nullptr || closing->children.empty();
}

std::string class_name(const Object& object) {
  const std::string_view text = trim(object.text);
  return detail::cite(text.substr(0, text.find_first_of(":\n")));
}

std::string refuse_without_objects(const Asset& asset) {
  const auto& lines = asset.lines();
  const auto first = std::find_if(lines.begin(), lines.end(), [](auto line) { return !trim(line).empty(); });
  if (first == lines.end()) return "the file is empty; restore it from version control";
  if (first->starts_with("fileFormatVersion:")) {
    return "this is a .meta file, not an Animator controller; import the .controller file beside it";
  }
  if (first->starts_with("%Y") && lines.end() - first <= 3)
    return truncation("it ends before its first object");
  return "this is not a Unity asset; give the .controller file of an Animator controller";
}

}  // namespace

std::string truncation(const std::string& detail) {
  return "the file is truncated: " + detail + "; restore it from version control, or copy it again";
}

std::optional<std::string> refuse_bytes(std::string_view bytes) {
  // A serialized file opens with big-endian sizes, and has its Unity version as text soon after.
  const std::string_view head = bytes.substr(0, 256);
  if (head.starts_with("UnityFS")) {
    return "this is a binary asset bundle; import the .controller file from the project that it was built "
           "from";
  }
  if (head.find(std::string_view("\0\0", 2)) == std::string_view::npos) return std::nullopt;
  return "this is a binary file; if it is an Animator controller, set Edit > Project Settings > Editor > "
         "Asset "
         "Serialization to Force Text in Unity, save the project, and import it again";
}

Object* find_controller(Asset& asset, Report& report) {
  const auto refuse = [&](std::string message, std::size_t line) -> Object* {
    report.add(asset.diagnose(Severity::error, std::move(message), {line, 0}));
    return nullptr;
  };
  const auto& lines = asset.lines();
  for (std::size_t line = 0; line < lines.size(); ++line) {
    if (lines[line].starts_with("version https://git-lfs") && asset.objects().empty()) {
      return refuse("this is a Git LFS pointer, not the controller itself; fetch that with `git lfs pull`",
                    line);
    }
    if (lines[line].starts_with("<<<<<<<") || lines[line].starts_with(">>>>>>>") ||
        lines[line] == "=======") {
      return refuse(
          "the file has merge conflict markers; resolve the conflict, by hand or with UnityYAMLMerge", line);
    }
  }
  if (asset.objects().empty()) return refuse(refuse_without_objects(asset), 0);

  Object* controller = nullptr;
  std::size_t controllers = 0;
  bool has_parts = false;
  for (Object& object : asset.objects()) {
    if (asset.find(object.id) != &object) {
      return refuse("a second object has this id, as after a bad merge; remove one of the two", object.line);
    }
    has_parts = has_parts || object.type == ClassId::state || object.type == ClassId::machine ||
                object.type == ClassId::state_transition || object.type == ClassId::transition;
    if (object.type == ClassId::override_controller && controller == nullptr) controller = &object;
    if (object.type != ClassId::controller) continue;
    if (++controllers == 1 || object.id == FileId::main_controller) controller = &object;
  }
  if (controller == nullptr && !has_parts) {
    const Object& first = asset.objects().front();
    // Unity's other assets have a positive id for their main object.
    if (first.id >= FileId::null || (first.type != ClassId::blend_tree && first.type != ClassId::behaviour)) {
      return refuse("this Unity asset holds " + class_name(first) +
                        ", not an Animator controller; give a .controller file",
                    first.line);
    }
  }
  if (is_unfinished(asset.objects().back(), lines.size())) {
    return refuse(truncation("it ends in the middle of an object"), lines.size() - 1);
  }
  if (controller == nullptr)
    return refuse(truncation("it ends before its AnimatorController"), lines.size() - 1);
  if (controllers > 1) {
    report.add(asset.diagnose(Severity::warning,
                              "the file holds several controllers; only this one is imported",
                              {controller->line, 0}));
  }
  return controller;
}

}  // namespace flinch::unity
