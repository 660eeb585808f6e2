#include "import/unity/graph_reader.hpp"

#include <algorithm>
#include <utility>

#include "flinch/limits.hpp"
#include "import/unity/numbers.hpp"

namespace flinch::unity {
namespace {

using animator::Mode;
using animator::Transition;

/// Leaves room for the layer and for a state in the innermost machine.
constexpr std::size_t deepest_machine = limits::nesting - 2;

/// A fade of no more than the clock's tolerance is a cut.
constexpr double shortest_fade = 1.1e-5;

void set_unless_null(Json& meta, std::string_view key, Json value) {
  if (!value.is_null()) meta.set(key, std::move(value));
}

void read_fade(const Field& fields, Transition& transition) {
  const double duration = bounded(fields["m_TransitionDuration"].number());
  transition.duration = duration >= shortest_fade ? duration : 0;
  transition.is_fixed = fields["m_HasFixedDuration"].flag();
  transition.offset = std::max(bounded(fields["m_TransitionOffset"].number()), 0.0);
  transition.is_ordered = fields["m_OrderedInterruption"].flag(true);
  // Unity 4 has only `m_Atomic`, without which the source's transitions may interrupt.
  const Field field = fields["m_InterruptionSource"];
  const std::int64_t source = field.integer(fields["m_Atomic"].flag(true) ? 0 : 1);
  if (source < 0 || source > static_cast<std::int64_t>(animator::Interruption::destination_then_source))
    return field.report(Severity::warning, "this is no known interruption source, and is read as None");
  transition.interruption = static_cast<animator::Interruption>(source);
}

/// Unity 4 keeps a motion for each of the layers that share a machine.
Field motion_in_set(const Field& state, std::int64_t set) {
  const std::vector<Field> motions = state["m_Motions"].items();
  const bool is_there = set >= 0 && static_cast<std::uint64_t>(set) < motions.size();
  return is_there ? motions[static_cast<std::size_t>(set)] : state.absent();
}

}  // namespace

void GraphReader::read(const Field& layer_fields, animator::Layer& layer) {
  add_node(layer_fields["m_StateMachine"], ClassId::machine, layer_fields.absent(), animator::root,
           layer.name);
  for (NodeIndex index = 0; index < fields_.size(); ++index) link(index);
  if (graph_.nodes.empty()) graph_.nodes.push_back({.is_machine = true, .end = 1});
  layer.graph = std::move(graph_);
}

std::vector<animator::StateContent> GraphReader::synced_contents(const Field& layer_fields) {
  std::vector<animator::StateContent> contents(fields_.empty() ? 1 : fields_.size());
  const auto read_motion = [&](NodeIndex state, const Field& reference) {
    if (reference.reference().id == FileId::null) return;
    const std::string name = layer_fields["m_Name"].text() + '/' + fields_[state]["m_Name"].text();
    contents[state].motion = motions_.read(reference, name, name);
  };
  if (const Field set = layer_fields["m_StateMachineMotionSetIndex"]) {
    for (NodeIndex index = 0; index < fields_.size(); ++index) {
      read_motion(index, motion_in_set(fields_[index], set.integer()));
    }
  }
  for (const Field& item : layer_fields["m_Motions"].items()) {
    if (const auto state = find(item["m_State"])) read_motion(*state, item["m_Motion"]);
  }
  for (const Field& item : layer_fields["m_Behaviours"].items()) {
    if (const auto state = find(item["m_State"])) {
      contents[*state].behaviours = read_behaviours(item["m_StateMachineBehaviours"]);
    }
  }
  return contents;
}

std::optional<animator::NodeIndex> GraphReader::find(const Field& reference) const {
  const auto found = indices_.find(reference.reference());
  return found == indices_.end() ? std::nullopt : std::optional(found->second);
}

void GraphReader::add_node(const Field& reference, ClassId type, const Field& position, NodeIndex parent,
                           const std::string& path) {
  const bool is_machine = type == ClassId::machine;
  const Field fields = reference.follow({type}, is_machine ? "state machine" : "state");
  if (!fields) return;
  const NodeIndex index = graph_.nodes.size();
  if (!indices_.emplace(reference.reference(), index).second) {
    return reference.report(Severity::warning,
                            "this is listed twice in one layer; only its first place is kept");
  }
  if (is_machine && depth_ > deepest_machine) {
    return reference.report(
        Severity::error, "state machines are nested more than " + std::to_string(deepest_machine) + " deep");
  }
  fields_.push_back(fields);
  graph_.nodes.push_back({.is_machine = is_machine, .name = fields["m_Name"].text(), .parent = parent});
  graph_.nodes[index].content.behaviours = read_behaviours(fields["m_StateMachineBehaviours"]);
  set_unless_null(graph_.nodes[index].meta, "position", (position ? position : fields["m_Position"]).point());
  std::string own_path = path;
  if (index != animator::root) {
    graph_.nodes[parent].children.push_back(index);
    own_path += '/' + graph_.nodes[index].name.substr(0, limits::name_bytes);
  }
  if (is_machine) {
    add_children(index, own_path);
  } else {
    read_state(index, own_path);
  }
  graph_.nodes[index].end = graph_.nodes.size();
}

void GraphReader::add_children(NodeIndex machine, const std::string& path) {
  const Field fields = fields_[machine];
  ++depth_;
  for (const Field& child : fields["m_ChildStates"].items()) {
    add_node(child["m_State"], ClassId::state, child["m_Position"], machine, path);
  }
  for (const Field& child : fields["m_ChildStateMachines"].items()) {
    add_node(child["m_StateMachine"], ClassId::machine, child["m_Position"], machine, path);
  }
  // Unity 4.
  const Field nowhere = fields.absent();
  for (const Field& child : fields["m_States"].items())
    add_node(child, ClassId::state, nowhere, machine, path);
  const std::vector<Field> machines = fields["m_ChildStateMachine"].items();
  const std::vector<Field> positions = fields["m_ChildStateMachinePosition"].items();
  for (std::size_t i = 0; i < machines.size(); ++i) {
    add_node(machines[i], ClassId::machine, i < positions.size() ? positions[i] : nowhere, machine, path);
  }
  --depth_;
}

void GraphReader::read_state(NodeIndex state, const std::string& path) {
  const Field& fields = fields_[state];
  animator::Node& node = graph_.nodes[state];
  node.content.motion =
      motions_.read(fields["m_Motion"] ? fields["m_Motion"] : motion_in_set(fields, 0), node.name, path);

  const auto driver = [&](const std::string& setting, ParameterType type) {
    const bool is_active = fields["m_" + setting + "ParameterActive"].flag();
    return is_active ? motions_.parameter(fields["m_" + setting + "Parameter"], type) : "";
  };
  node.speed = bounded(fields["m_Speed"].number(1));
  node.speed_factor = driver("Speed", ParameterType::real);
  node.progress = driver("Time", ParameterType::real);
  node.cycle_offset = driver("CycleOffset", ParameterType::real);
  node.mirror = driver("Mirror", ParameterType::boolean);
  const double offset = bounded(fields["m_CycleOffset"].number());
  if (node.cycle_offset.empty() && offset != 0) node.cycle_offset = spell_amount(offset);
  if (node.mirror.empty() && fields["m_Mirror"].flag()) node.mirror = "true";

  if (std::string tag = fields["m_Tag"].text(); !tag.empty()) node.meta.set("tag", std::move(tag));
  if (fields["m_IKOnFeet"].flag()) node.meta.set("foot_ik", true);
  if (!fields["m_WriteDefaultValues"].flag(true)) node.meta.set("write_defaults", false);
}

void GraphReader::link(NodeIndex index) {
  const Field& fields = fields_[index];
  animator::Node& node = graph_.nodes[index];
  if (!node.is_machine) return read_transitions(fields["m_Transitions"], node.transitions);

  const auto start = find(fields["m_DefaultState"]);
  if (start && !graph_.nodes[*start].is_machine) node.default_state = start;
  node.entry_position = fields["m_EntryPosition"].point();
  node.exit_position = fields["m_ExitPosition"].point();
  read_transitions(fields["m_AnyStateTransitions"], graph_.any_state);
  read_transitions(fields["m_EntryTransitions"], node.entries);
  for (const auto& entry : fields["m_StateMachineTransitions"].pairs()) {
    // Keys go stale when a machine is deleted or moved.
    const auto child = find(entry.first);
    if (child && *child != index && graph_.nodes[*child].is_machine && graph_.nodes[*child].parent == index) {
      read_transitions(entry.second, graph_.nodes[*child].transitions);
    }
  }
  // Unity 4 lists transitions by source on the machines, with a null source for Any State.
  const Field ordered = fields["m_OrderedTransitions"];
  for (const auto& entry : (ordered ? ordered : fields["m_LocalTransitions"]).pairs()) {
    const auto source = find(entry.first);
    if (entry.first.reference().id == FileId::null) {
      read_transitions(entry.second, graph_.any_state);
    } else if (source && !graph_.nodes[*source].is_machine && graph_.nodes[*source].transitions.empty()) {
      read_transitions(entry.second, graph_.nodes[*source].transitions);
    }
  }
}

void GraphReader::read_transitions(const Field& list, std::vector<Transition>& into) {
  for (const Field& reference : list.items()) {
    const Field fields = reference.follow({ClassId::state_transition, ClassId::transition}, "transition");
    if (!fields) continue;
    Transition transition{.origin = fields};
    if (fields["m_HasExitTime"].flag()) transition.exit_time = fields["m_ExitTime"].number();
    for (const Field& item : fields["m_Conditions"].items()) {
      const auto mode = Mode{item["m_ConditionMode"].integer()};
      const Field parameter = item["m_ConditionEvent"];
      if (mode == Mode::exit_time) {
        transition.exit_time = item["m_ExitTime"].number(transition.exit_time.value_or(1));
      } else {
        transition.conditions.push_back(
            {mode, parameter.text(), item["m_EventTreshold"].number(), parameter});
      }
    }
    transition.to_exit = fields["m_IsExit"].flag();
    if (!transition.to_exit) transition.target = find(fields["m_DstState"]);
    if (!transition.to_exit && !transition.target) transition.target = find(fields["m_DstStateMachine"]);
    transition.to_self = fields["m_CanTransitionToSelf"].flag(true);
    transition.mute = fields["m_Mute"].flag();
    transition.solo = fields["m_Solo"].flag();
    if (std::string name = fields["m_Name"].text(); !name.empty())
      transition.meta.set("name", std::move(name));
    read_fade(fields, transition);
    into.push_back(std::move(transition));
  }
}

Json GraphReader::read_behaviours(const Field& list) {
  Json behaviours;
  for (const Field& reference : list.items()) {
    const Field fields = reference.follow({ClassId::behaviour}, "behaviour");
    if (!fields) continue;
    const Reference script = fields["m_Script"].reference();
    Json behaviour;
    if (std::string name = project_.name_of(script.guid, Project::Kind::script); !name.empty())
      behaviour.set("script", std::move(name));
    behaviour.set("guid", script.guid);
    behaviour.set("file_id", std::to_string(static_cast<std::int64_t>(script.id)));
    behaviour.set("fields", fields.data());
    behaviours.push_back(std::move(behaviour));
  }
  return behaviours;
}

}  // namespace flinch::unity
