#include "editor/editing/summary.hpp"

#include <array>

#include "base/spelling.hpp"
#include "editor/editing/elements.hpp"

namespace flinch::ui {

std::string summary(const Json& value) {
  switch (value.kind()) {
    case Json::Kind::null: return "";
    case Json::Kind::boolean: return value.as_bool() ? "true" : "false";
    case Json::Kind::integer: return std::to_string(value.as_integer());
    case Json::Kind::real: return syntax::spell(value.as_number());
    case Json::Kind::string: return std::string{value.as_string()};
    case Json::Kind::array: return '[' + summary(value.items()) + ']';
    case Json::Kind::object: break;
  }
  std::string list;
  for (const Json::Member& member : value.members())
    list += (list.empty() ? "" : ", ") + member.key + ' ' + summary(member.value);
  return list;
}

std::string summary(const model::Constant& constant) {
  return constant.name.text + ' ' + summary(constant.value);
}

std::string summary(const model::MessageField& field) { return field.name.text; }

std::string summary(const model::Action& action) {
  return action.type.text + (action.fields.members().empty() ? "" : " (" + summary(action.fields) + ')');
}

std::string summary(const model::ClipEvent& event) {
  return event.name.text + " at " + (event.frame ? "frame " + std::to_string(*event.frame) : event.at.text);
}

std::string summary(const model::Motion& motion) {
  if (!motion.blend) return motion.clip.text;
  std::string clips;
  for (const model::BlendPoint& point : motion.points)
    clips += (clips.empty() ? "" : ", ") + summary(point.play);
  return '(' + clips + ')' + (motion.by.empty() ? "" : " by " + summary(motion.by));
}

std::string summary(const model::SyncedPlay& entry) { return entry.state.text + ": " + summary(entry.play); }

std::string summary(const model::Transition& transition) {
  return destination_of(transition) + " when " + guard_of(transition);
}

std::string destination_of(const model::Transition& transition) {
  if (transition.move == model::Move::pop) return "pops";
  std::string targets = transition.target.text;
  for (const model::WeightedTarget& option : transition.targets)
    targets += (targets.empty() ? "" : " or ") + option.target.text;
  if (targets.empty()) return transition.otherwise.empty() ? "stays" : "else " + transition.otherwise.text;
  return (transition.move == model::Move::push ? "pushes " : "to ") + targets;
}

std::string guard_of(const model::Text& when) {
  return when.empty() ? "always" : when.text == draft_condition ? "no condition yet" : when.text;
}

std::string guard_of(const model::Transition& transition) {
  if (transition.on.empty()) return guard_of(transition.when);
  return "on " + transition.on.text + (transition.when.empty() ? "" : ": " + guard_of(transition.when));
}

const char* blend_name(model::Blend blend) {
  constexpr std::array names{"linear", "cartesian", "polar", "directional", "direct"};
  return names[static_cast<std::size_t>(blend)];
}

}  // namespace flinch::ui
