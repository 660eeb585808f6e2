#include "persist/save_schema.hpp"

#include "persist/tuning.hpp"
#include "program/access.hpp"
#include "program/expansion.hpp"
#include "program/values.hpp"

namespace flinch::detail {
namespace {

using Mention = SaveSchema::Mention;

/// Spells a window with its mentions left out. Saved games keep the hash, so the spelling never changes.
class WindowDescriber {
 public:
  explicit WindowDescriber(const Program& program) : program_(program) {}

  SaveSchema::Window schema(const Window& window) && {
    spelling_ = window.held ? "held" : "within";
    if (window.source != no_state) mention(Mention::Kind::state, window.source);
    add(window.condition);
    if (window.until != no_index) add(window.until);
    result_.form = hash_text(spelling_);
    return std::move(result_);
  }

 private:
  void mention(Mention::Kind kind, std::uint32_t index) {
    spelling_ += "psw"[static_cast<std::size_t>(kind)];
    result_.mentions.push_back({kind, index});
  }

  void add(const Operand& operand) {
    if (operand.kind == Operand::Kind::expression) {
      for (const Instruction& instruction : program_.instructions[program_.expressions[operand.value]]) {
        spelling_ += '#' + std::to_string(static_cast<int>(instruction.code)) + ':';
        add(instruction.operand);
      }
      return;
    }
    if (operand.kind != Operand::Kind::literal) return mention(Mention::Kind::parameter, operand.value);
    spelling_ += std::to_string(operand.value);
  }

  void add(const PlayTerm& term) {
    spelling_ += '@' + std::to_string(static_cast<int>(term.kind)) +
                 std::to_string(static_cast<int>(term.x.kind)) +
                 std::to_string(std::bit_cast<std::uint64_t>(term.x.value));
    if (term.event != no_index) spelling_ += program_.event_names[term.event];
    for (const StateIndex state :
         {term.player != no_index ? program_.players[term.player].root : no_state, term.named, term.from}) {
      spelling_ += ',';
      if (state != no_state) mention(Mention::Kind::state, state);
    }
  }

  void add(std::uint32_t index) {
    const Node& node = program_.nodes[index];
    spelling_ += '(';
    switch (node.kind) {
      case Node::Kind::truth:
      case Node::Kind::trigger: add(node.left); break;
      case Node::Kind::compare:
        add(node.left);
        spelling_ += syntax::spell(node.comparison);
        if (node.type >= ParameterType::enumeration && node.right.kind == Operand::Kind::literal) {
          spelling_ += to_string(
              to_value(type_of(program_, node.left), Bits{node.right.upper} << 32U | node.right.value));
        } else {
          add(node.right);
        }
        break;
      case Node::Kind::decision: spelling_ += "?" + program_.model().decisions[node.index].name.text; break;
      case Node::Kind::in: mention(Mention::Kind::state, node.index); break;
      case Node::Kind::window: mention(Mention::Kind::window, node.index); break;
      case Node::Kind::playback: add(program_.play_terms[node.index]); break;
      case Node::Kind::input:
      case Node::Kind::after:
      case Node::Kind::every: break;
      case Node::Kind::negation: add_operands('!', index); break;
      case Node::Kind::all: add_operands('&', index); break;
      case Node::Kind::any: add_operands('|', index); break;
    }
    spelling_ += ')';
  }

  void add_operands(char sign, std::uint32_t parent) {
    spelling_ += sign;
    for (std::uint32_t index = parent + 1; index < program_.nodes[parent].end;
         index = program_.nodes[index].end) {
      add(index);
    }
  }

  const Program& program_;
  std::string spelling_;
  SaveSchema::Window result_;
};

SaveSchema::Parameter variable_of(std::string_view name, const VariableType& type) {
  SaveSchema::Parameter variable{name, type.kind};
  for (const model::Text& value : type.values) variable.values.emplace_back(value.text);
  return variable;
}

}  // namespace

std::string SaveSchema::path(StateIndex state) const {
  const std::string name{states[state].name};
  return states[state].parent == no_state ? name : path(states[state].parent) + "/" + name;
}

SaveSchema schema_of(const Program& program) {
  SaveSchema schema{.file = file_name(program.model()), .parts = parts_of(program)};
  for (const model::Parameter& parameter : program.model().parameters) {
    schema.parameters.push_back(variable_of(parameter.name.text, {parameter.type, parameter.values}));
  }
  for (const std::uint32_t index : program.deferred) {
    SaveSchema::Message& message =
        schema.deferred.emplace_back(SaveSchema::Message{program.messages[index].name});
    for (const FieldRecord& field : program.fields[program.messages[index].fields])
      message.fields.push_back(variable_of(field.name, field.type));
  }
  for (const model::Reaction& reaction : program.model().reactions)
    schema.reactions.emplace_back(reaction.name.text);
  for (const StateRecord& state : program.states) {
    schema.states.push_back({program.written(state).name.text, state.parent, state.end, state.parallel});
  }
  for (const Window& window : program.windows)
    schema.windows.push_back(WindowDescriber{program}.schema(window));
  // Data is saved in the order of the actions, which puts the reactions' first.
  std::vector<std::uint32_t> part_of_action(program.actions.size());
  for (std::uint32_t part = 0; part < schema.parts.size(); ++part) {
    if (schema.parts[part].kind == Part::Kind::action) part_of_action[schema.parts[part].action] = part;
  }
  for_each_data(program, [&](const ActionRecord& action, const DataType&) {
    const auto index = static_cast<std::uint32_t>(&action - program.actions.data());
    schema.data.push_back({part_of_action[index], saved_shape_of({program, index})});
  });
  for (const Op& op : program.ops) {
    if (op.body != no_index)
      schema.bodies.push_back({op.owner, own_name(op.name, path_of(program, op.owner))});
  }
  return schema;
}

}  // namespace flinch::detail
