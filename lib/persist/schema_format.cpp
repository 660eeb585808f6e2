#include "flinch/limits.hpp"
#include "persist/envelope.hpp"
#include "persist/save_schema.hpp"

// A schema as the bytes that a saved game begins with.
namespace flinch::detail {
namespace {

template <class Items, class Write>
void write_section(ByteWriter& out, SchemaTag tag, const Items& items, const Write& write) {
  begin_section(out, tag, items.size());
  for (const auto& item : items) write(item);
}

void write_variable(const SaveSchema::Parameter& variable, ByteWriter& out) {
  out.text(variable.name);
  out.number(static_cast<std::uint64_t>(variable.type));
  if (variable.type != ParameterType::enumeration) return;
  out.number(variable.values.size());
  for (const std::string_view value : variable.values) out.text(value);
}

void write_window(const SaveSchema::Window& window, ByteWriter& out) {
  out.fixed(window.form, 8);
  out.number(window.mentions.size());
  for (const SaveSchema::Mention& mention : window.mentions) {
    out.number(static_cast<std::uint64_t>(mention.kind));
    out.number(mention.index);
  }
}

void write_part(const Part& part, ByteWriter& out) {
  out.number(static_cast<std::uint64_t>(part.kind));
  out.number(part.owner);
  if (part.kind == Part::Kind::state) return out.bit(part.paired);
  out.bit(part.exits);
  if (part.kind != Part::Kind::action) {
    out.number(static_cast<std::uint64_t>(part.verb));
    return part.verb == Part::Verb::call ? out.text(part.name) : out.number(part.parameter);
  }
  out.text(part.name);
  out.fixed(part.settings, 8);
  out.number(part.fields.size());
  for (const std::uint64_t field : part.fields) out.fixed(field, 8);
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
        {static_cast<SaveSchema::Mention::Kind>(kind), static_cast<std::uint32_t>(in.index(sizes[kind]))});
  }
  return window;
}

template <class Enum>
Enum read_enum(ByteReader& in, Enum last) {
  return static_cast<Enum>(in.number(static_cast<std::uint64_t>(last)));
}

SaveSchema::Parameter read_variable(ByteReader& in) {
  SaveSchema::Parameter variable{in.text(), read_enum(in, ParameterType::id)};
  if (variable.type == ParameterType::enumeration)
    repeat(in, in.count(), [&] { variable.values.push_back(in.text()); });
  return variable;
}

SaveSchema::Message read_message(ByteReader& in) {
  SaveSchema::Message message{in.text()};
  repeat(in, in.index(limits::message_fields + 1), [&] { message.fields.push_back(read_variable(in)); });
  return message;
}

Part read_part(const SaveSchema& schema, ByteReader& in) {
  Part part{.kind = read_enum(in, Part::Kind::suspend)};
  part.owner = static_cast<OwnerIndex>(in.index(schema.owner_count()));
  (part.kind == Part::Kind::state ? part.paired : part.exits) = in.bit();
  if (part.kind == Part::Kind::state) return part;
  if (part.kind != Part::Kind::action) part.verb = read_enum(in, Part::Verb::adjust);
  if (part.verb != Part::Verb::call) {
    part.parameter = static_cast<std::uint32_t>(in.index(schema.parameters.size()));
    return part;
  }
  part.name = in.text();
  if (part.kind != Part::Kind::action) return part;
  part.settings = in.fixed(8);
  repeat(in, in.count(), [&] { part.fields.push_back(in.fixed(8)); });
  return part;
}

SaveSchema::Data read_data(const SaveSchema& schema, ByteReader& in) {
  SaveSchema::Data data{static_cast<std::uint32_t>(in.index(schema.parts.size())), read_shape(in)};
  in.expect(in.ok() && schema.parts[data.part].kind == Part::Kind::action &&
            data.shape.kind == Shape::Kind::record);
  return data;
}

void read_item(SaveSchema& schema, SchemaTag tag, ByteReader& in) {
  switch (tag) {
    case SchemaTag::file: schema.file = in.text(); break;
    case SchemaTag::parameters: schema.parameters.push_back(read_variable(in)); break;
    case SchemaTag::messages: schema.deferred.push_back(read_message(in)); break;
    case SchemaTag::reactions: schema.reactions.push_back(in.text()); break;
    case SchemaTag::windows: schema.windows.push_back(read_window(schema, in)); break;
    case SchemaTag::parts: schema.parts.push_back(read_part(schema, in)); break;
    case SchemaTag::data: schema.data.push_back(read_data(schema, in)); break;
    case SchemaTag::bodies:
      schema.bodies.push_back({static_cast<StateIndex>(in.index(schema.states.size())), in.text()});
      break;
    case SchemaTag::states:
    case SchemaTag::end: break;
  }
}

}  // namespace

void write_schema(const SaveSchema& schema, ByteWriter& out) {
  const auto write_text = [&](std::string_view text) { out.text(text); };
  write_section(out, SchemaTag::file, std::span{&schema.file, schema.file.empty() ? 0U : 1U}, write_text);
  write_section(out, SchemaTag::parameters, schema.parameters,
                [&](const auto& parameter) { write_variable(parameter, out); });
  write_section(out, SchemaTag::reactions, schema.reactions, write_text);
  write_section(out, SchemaTag::states, schema.states, [&](const SaveSchema::State& state) {
    out.text(state.name);
    out.number(static_cast<std::uint64_t>(state.end - (&state - schema.states.data()) - 1));
    out.bit(state.parallel);
  });
  write_section(out, SchemaTag::windows, schema.windows,
                [&](const auto& window) { write_window(window, out); });
  write_section(out, SchemaTag::parts, schema.parts, [&](const Part& part) { write_part(part, out); });
  write_section(out, SchemaTag::data, schema.data, [&](const SaveSchema::Data& data) {
    out.number(data.part);
    write_shape(data.shape, out);
  });
  write_section(out, SchemaTag::bodies, schema.bodies, [&](const SaveSchema::Body& body) {
    out.number(body.state);
    out.text(body.name);
  });
  write_section(out, SchemaTag::messages, schema.deferred, [&](const SaveSchema::Message& message) {
    out.text(message.name);
    out.number(message.fields.size());
    for (const SaveSchema::Parameter& field : message.fields) write_variable(field, out);
  });
  end_sections(out);
}

void read_section(SaveSchema& schema, SchemaTag tag, std::size_t count, ByteReader& in) {
  if (tag != SchemaTag::states) return repeat(in, count, [&] { read_item(schema, tag, in); });
  if (in.expect(count <= limits::states)) read_states(schema, in, no_state, count, 0);
}

Result<SaveSchema> read_schema(ByteReader& in) {
  SaveSchema schema;
  if (!read_sections<SchemaTag>(
          in, [&](SchemaTag tag, std::size_t count) { read_section(schema, tag, count, in); }))
    return Diagnostic{.message =
                          "the saved game holds something that only a later release of flinch can read"};
  if (!in.ok()) return malformed(Stored::saved_game);
  return schema;
}

}  // namespace flinch::detail
