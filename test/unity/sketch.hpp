#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace flinch::test {

/// Writes a controller as Unity would. Names are given as YAML, and `extra` fields override the defaults.
class Sketch {
 public:
  enum Type { real = 1, integer = 3, boolean = 4, trigger = 9 };
  enum Mode : int { on = 1, off = 2, greater = 3, less = 4, equal = 6, not_equal = 7 };
  using Id = int;
  using Fields = std::map<std::string, std::string>;
  static constexpr Id exit = -1;

  struct Condition {
    std::string parameter;
    Mode mode = on;
    std::string threshold = "0";
  };
  using Conditions = std::vector<Condition>;

  void parameter(const std::string& name, Type type, const std::string& value = "0") {
    const char* key = type == real ? "Float" : type == integer ? "Int" : "Bool";
    append(parameters_, "{m_Name: " + name + ", m_Type: " + std::to_string(type) + ", m_Default" + key +
                            ": " + value + '}');
  }

  /// Gives its root machine.
  Id layer(const std::string& name, const std::string& extra = {}) {
    const Id root = add(1107, {{"m_Name", name}});
    append(layers_, "{m_Name: " + name + ", m_StateMachine: " + refer(root) + (extra.empty() ? "" : ", ") +
                        extra + '}');
    return root;
  }

  Id machine(Id parent, const std::string& name) {
    const Id id = add(1107, {{"m_Name", name}});
    parents_[id] = parent;
    append(list(parent, "m_ChildStateMachines"), "{m_StateMachine: " + refer(id) + '}');
    return id;
  }

  /// A machine's first state is its default.
  Id state(Id parent, const std::string& name, Fields extra = {}) {
    extra.emplace("m_Name", name);
    const Id id = add(1102, extra);
    append(list(parent, "m_ChildStates"), "{m_State: " + refer(id) + '}');
    fields(parent).emplace("m_DefaultState", refer(id));
    return id;
  }

  /// From a state, or from a machine once its Exit is reached.
  Id link(Id from, Id to, const Conditions& conditions, const Fields& extra = {}) {
    const Id id = transition(is_machine(from) ? 1109 : 1101, to, conditions, extra);
    if (is_machine(from)) {
      append(list(parents_.at(from), "m_StateMachineTransitions"),
             "{first: " + refer(from) + ", second: [" + refer(id) + "]}");
    } else {
      append(list(from, "m_Transitions"), refer(id));
    }
    return id;
  }
  void any(Id machine, Id to, const Conditions& conditions, const Fields& extra = {}) {
    const Id id = transition(1101, to, conditions, extra);
    append(list(machine, "m_AnyStateTransitions"), refer(id));
  }
  void entry(Id machine, Id to, const Conditions& conditions, const Fields& extra = {}) {
    const Id id = transition(1109, to, conditions, extra);
    append(list(machine, "m_EntryTransitions"), refer(id));
  }

  Id clip(const std::string& name, const std::string& seconds, bool loops = false,
          const std::string& events = "[]") {
    return add(74, {{"m_Name", name},
                    {"m_AnimationClipSettings",
                     "{m_StopTime: " + seconds + ", m_LoopTime: " + (loops ? "1}" : "0}")},
                    {"m_Events", events}});
  }
  /// Each child is its motion, and its other fields as YAML.
  Id tree(int type, const std::vector<std::pair<Id, std::string>>& children) {
    std::string items = "[]";
    for (const auto& child : children)
      append(items, "{m_Motion: " + refer(child.first) + ", " + child.second + '}');
    return add(206, {{"m_BlendType", std::to_string(type)},
                     {"m_BlendParameter", "u"},
                     {"m_BlendParameterY", "v"},
                     {"m_Childs", items}});
  }
  void evaluate_on_start() { ending_ = "  m_EvaluateTransitionsOnStart: 1\n"; }

  Id add(int type, const Fields& values) {
    objects_.push_back({type, values});
    return static_cast<Id>(objects_.size());
  }
  Fields& fields(Id id) { return objects_[static_cast<std::size_t>(id - 1)].fields; }

  static std::string refer(Id id) { return "{fileID: " + std::to_string(id) + '}'; }
  static Fields exit_time(const std::string& cycles) {
    return {{"m_HasExitTime", "1"}, {"m_ExitTime", cycles}};
  }

  [[nodiscard]] std::string text() const {
    std::string text = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
    for (std::size_t i = 0; i < objects_.size(); ++i) {
      text += "--- !u!" + std::to_string(objects_[i].type) + " &" + std::to_string(i + 1) + "\nObject:\n";
      for (const auto& field : objects_[i].fields) text += "  " + field.first + ": " + field.second + '\n';
    }
    return text + "--- !u!91 &9100000\nAnimatorController:\n  m_Name: Sketch\n  m_AnimatorParameters: " +
           parameters_ + "\n  m_AnimatorLayers: " + layers_ + '\n' + ending_;
  }

 private:
  struct Object {
    int type;
    Fields fields;
  };

  static void append(std::string& items, const std::string& item) {
    items.pop_back();
    items += (items.size() > 1 ? ", " : "") + item + ']';
  }
  std::string& list(Id id, const std::string& key) { return fields(id).try_emplace(key, "[]").first->second; }
  [[nodiscard]] bool is_machine(Id id) const {
    return objects_[static_cast<std::size_t>(id - 1)].type == 1107;
  }

  Id transition(int type, Id to, const Conditions& conditions, Fields extra) {
    std::string items = "[]";
    for (const Condition& condition : conditions) {
      append(items, "{m_ConditionMode: " + std::to_string(condition.mode) + ", m_ConditionEvent: " +
                        condition.parameter + ", m_EventTreshold: " + condition.threshold + '}');
    }
    extra.emplace("m_Conditions", items);
    extra.emplace(to == exit       ? "m_IsExit"
                  : is_machine(to) ? "m_DstStateMachine"
                                   : "m_DstState",
                  to == exit ? "1" : refer(to));
    if (type == 1101) extra.emplace("m_HasExitTime", "0");
    return add(type, extra);
  }

  std::vector<Object> objects_;
  std::map<Id, Id> parents_;
  std::string parameters_ = "[]";
  std::string layers_ = "[]";
  std::string ending_;
};

}  // namespace flinch::test
