#include "persist/save_schema.hpp"

#include "flinch/limits.hpp"
#include "persist/fingerprint.hpp"
#include "persist/snapshot.hpp"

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
    if (operand.kind != Operand::Kind::literal) return mention(Mention::Kind::parameter, operand.value);
    spelling_ += std::to_string(operand.value);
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
        add(node.right);
        break;
      case Node::Kind::decision: spelling_ += "?" + program_.model.decisions[node.index].name.text; break;
      case Node::Kind::in: mention(Mention::Kind::state, node.index); break;
      case Node::Kind::window: mention(Mention::Kind::window, node.index); break;
      case Node::Kind::after: break;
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

void write_states(const SaveSchema& schema, ByteWriter& out) {
  out.number(schema.states.size());
  for (std::size_t index = 0; index < schema.states.size(); ++index) {
    const SaveSchema::State& state = schema.states[index];
    out.text(state.name);
    out.number(state.end - index - 1);
    out.bit(state.parallel);
  }
}

/// Reads the children of `parent`, and all beneath them, up to `end`.
void read_states(SaveSchema& schema, ByteReader& in, StateIndex parent, std::size_t end, std::size_t depth) {
  while (schema.states.size() < end && in.expect(depth <= limits::nesting)) {
    const std::size_t index = schema.states.size();
    SaveSchema::State state{.name = in.text(), .parent = parent};
    state.end = static_cast<StateIndex>(index + 1 + in.index(end - index));
    state.parallel = in.bit();
    schema.states.push_back(state);
    read_states(schema, in, static_cast<StateIndex>(index), state.end, depth + 1);
  }
}

SaveSchema::Window read_window(const SaveSchema& schema, ByteReader& in) {
  SaveSchema::Window window{.form = in.fixed(8)};
  const std::size_t sizes[] = {schema.parameters.size(), schema.states.size(), schema.windows.size()};
  for (std::size_t count = in.count(); count > 0 && in.ok(); --count) {
    const std::size_t kind = in.index(std::size(sizes));
    window.mentions.push_back(
        {static_cast<Mention::Kind>(kind), static_cast<std::uint32_t>(in.index(sizes[kind]))});
  }
  return window;
}

SaveSchema::Data read_data(const SaveSchema& schema, ByteReader& in) {
  SaveSchema::Data data{.action = in.text()};
  if (in.bit()) {
    data.state = static_cast<StateIndex>(in.index(schema.states.size()));
  } else {
    data.reaction = static_cast<std::uint32_t>(in.index(schema.reactions.size()));
  }
  data.schema = in.fixed(8);
  data.fields = in.fixed(8);
  return data;
}

}  // namespace

std::string SaveSchema::path(StateIndex state) const {
  const std::string name{states[state].name};
  return states[state].parent == no_state ? name : path(states[state].parent) + "/" + name;
}

SaveSchema schema_of(const Program& program) {
  SaveSchema schema;
  for (const model::Parameter& parameter : program.model.parameters) {
    schema.parameters.push_back({parameter.name.text, parameter.type});
  }
  for (const model::Reaction& reaction : program.model.reactions)
    schema.reactions.emplace_back(reaction.name.text);
  for (const StateRecord& state : program.states) {
    schema.states.push_back({state.model->name.text, state.parent, state.end, state.parallel});
  }
  for (const Window& window : program.windows)
    schema.windows.push_back(WindowDescriber{program}.schema(window));
  for_each_data(program, [&](const ActionRecord& action, const DataType& type) {
    schema.data.push_back({action.model->type.text, action.state, action.reaction, type.schema,
                           fingerprint_of(action.model->fields)});
  });
  return schema;
}

void write_schema(const SaveSchema& schema, ByteWriter& out) {
  out.number(schema.parameters.size());
  for (const SaveSchema::Parameter& parameter : schema.parameters) {
    out.text(parameter.name);
    out.number(static_cast<std::uint64_t>(parameter.type));
  }
  out.number(schema.reactions.size());
  for (const std::string_view name : schema.reactions) out.text(name);
  write_states(schema, out);
  out.number(schema.windows.size());
  for (const SaveSchema::Window& window : schema.windows) {
    out.fixed(window.form, 8);
    out.number(window.mentions.size());
    for (const Mention& mention : window.mentions) {
      out.number(static_cast<std::uint64_t>(mention.kind));
      out.number(mention.index);
    }
  }
  out.number(schema.data.size());
  for (const SaveSchema::Data& data : schema.data) {
    out.text(data.action);
    out.bit(data.state != no_state);
    out.number(data.state != no_state ? data.state : data.reaction);
    out.fixed(data.schema, 8);
    out.fixed(data.fields, 8);
  }
}

SaveSchema read_schema(ByteReader& in) {
  SaveSchema schema;
  const auto repeat = [&](const auto& read) {
    for (std::size_t count = in.count(); count > 0 && in.ok(); --count) read();
  };
  repeat([&] {
    const std::string_view name = in.text();
    const auto type =
        static_cast<ParameterType>(in.number(static_cast<std::uint64_t>(ParameterType::trigger)));
    schema.parameters.push_back({name, type});
  });
  repeat([&] { schema.reactions.push_back(in.text()); });
  read_states(schema, in, no_state, in.index(limits::states + 1), 0);
  repeat([&] { schema.windows.push_back(read_window(schema, in)); });
  repeat([&] { schema.data.push_back(read_data(schema, in)); });
  return schema;
}

}  // namespace flinch::detail
