#include "link/messages.hpp"

#include <algorithm>

#include "base/concat.hpp"
#include "base/suggest.hpp"
#include "link/field_checker.hpp"

namespace flinch::detail {
namespace {

bool has_field(const Program& program, const MessageRecord& message, std::string_view name) {
  const auto fields = program.fields[message.fields];
  return std::ranges::find(fields, name, &FieldRecord::name) != fields.end();
}

void report(Linker& linker, const MessageRecord& message, std::string_view field, Place place,
            std::string_view cause) {
  linker.error(place, concat({"field ", cite(field), " of the message ", cite(message.name), cause}));
}

void bind_field(Linker& linker, const MessageRecord& message, FieldRecord& field, const TypeInfo& type) {
  const auto match = std::ranges::find(type.fields, field.name, &FieldInfo::name);
  field.bound = static_cast<std::uint32_t>(match - type.fields.begin());
  if (match == type.fields.end()) {
    Suggestion nearest{field.name};
    for (const FieldInfo& known : type.fields) nearest.consider(known.name);
    report(linker, message, field.name, field.place,
           concat({" is not in its registered type", nearest.hint()}));
  } else if (readable_type(*match) != field.type.kind) {
    report(linker, message, field.name, field.place,
           concat({" is not ", to_string(field.type.kind), " in its registered type"}));
  } else if (const model::Text* value = first_unnamed(field.type.values, *match)) {
    report(linker, message, field.name, value->place,
           concat({" has no value ", cite(value->text), " in its registered type"}));
  }
}

}  // namespace

std::optional<ParameterType> readable_type(const FieldInfo& field) {
  if (field.list) return std::nullopt;
  switch (field.type) {
    case FieldType::boolean: return ParameterType::boolean;
    case FieldType::integer: return ParameterType::integer;
    case FieldType::real: return ParameterType::real;
    case FieldType::enumeration: return ParameterType::enumeration;
    case FieldType::id: return ParameterType::id;
    default: return std::nullopt;
  }
}

void add_field(Linker& linker, MessageRecord& message, std::string_view name, const VariableType& type,
               Place place) {
  Rows<FieldRecord>& fields = linker.program.fields;
  if (message.words + type.words() > limits::message_fields) {
    return linker.error(
        place, concat({"the message ", cite(message.name), " has more than ",
                       std::to_string(limits::message_fields), " fields, where an id counts as two"}));
  }
  if (type.kind == ParameterType::trigger) report(linker, message, name, place, " cannot be a trigger");
  if (has_field(linker.program, message, name)) report(linker, message, name, place, " is declared twice");
  if (const Range old = message.fields; old.end != fields.count()) {
    // They must be neighbours. Operands go on referring to the old rows, which say the same.
    message.fields.begin = fields.count();
    for (std::uint32_t row = old.begin; row < old.end; ++row) fields.push_back(fields[row]);
  }
  const auto index = static_cast<std::uint32_t>(&message - linker.program.messages.data());
  fields.push_back({.name = name, .type = type, .message = index, .word = message.words, .place = place});
  message.fields.end = fields.count();
  message.words += type.words();
}

void add_bound_fields(Linker& linker, MessageRecord& message, const Binding& binding) {
  for (const FieldInfo& field : binding.info.fields) {
    const auto type = readable_type(field);
    if (!type || has_field(linker.program, message, field.name)) continue;
    std::vector<model::Text>& values = linker.program.keep(std::vector<model::Text>(field.values.size()));
    for (std::size_t index = 0; index < values.size(); ++index) values[index].text = field.values[index].name;
    add_field(linker, message, field.name, {*type, values}, Place::none);
  }
}

MessageRecord& declare_bound_message(Linker& linker, const Binding& binding) {
  Rows<MessageRecord>& messages = linker.program.messages;
  MessageRecord* known = std::ranges::find(messages, binding.info.name, &MessageRecord::name);
  if (known != messages.end()) return *known;
  MessageRecord& added = messages.emplace_back({.name = binding.info.name});
  add_bound_fields(linker, added, binding);
  return added;
}

void link_message(Linker& linker, const Binding& binding) {
  if (&binding != linker.latest(TypeKind::message, binding.info.name)) return;
  Program& program = linker.program;
  MessageRecord& message = declare_bound_message(linker, binding);
  message.awaits_binding = false;
  // A message waits as its fields, and its C++ object is then built from them. The compiler has added these,
  // unless it baked without knowing the type.
  if (!message.deferrers.empty() && linker.errors.empty()) add_bound_fields(linker, message, binding);
  for (std::uint32_t row = message.fields.begin; row < message.fields.end; ++row)
    bind_field(linker, message, program.fields[row], binding.info);
  if (binding.message.payload == nullptr) return;

  message.binding = &binding;
  if (binding.info.fields.size() > limits::message_fields)
    linker.error(Place::none,
                 concat({"the type of the message ", cite(message.name), " has too many fields"}));
  if (message.deferrers.empty() || (binding.message.is_all_fields && binding.message.make != nullptr)) return;
  linker.within(static_cast<StateIndex>(program.lists[message.deferrers].front()));
  linker.error(message.deferred_at,
               concat({"the message ", cite(message.name),
                       " cannot be deferred: it would wait in snapshots, so its C++ type needs a default "
                       "constructor, and a describe() that lists each member with field()"}));
  linker.within(no_state);
}

}  // namespace flinch::detail
