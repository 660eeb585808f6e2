#pragma once

#include <optional>
#include <string_view>

#include "link/linker.hpp"

/// A message's fields, and the C++ type that is bound to it. The compiler adds fields too, since conditions
/// read them.
namespace flinch::detail {

/// How conditions read that field of a message, if they can.
[[nodiscard]] std::optional<ParameterType> readable_type(const FieldInfo& field);

/// `message` is in `Program::messages`.
void add_field(Linker& linker, MessageRecord& message, std::string_view name, const VariableType& type,
               Place place);
/// Adds those fields of the binding that conditions can read, and that the message lacks.
void add_bound_fields(Linker& linker, MessageRecord& message, const Binding& binding);
/// Adds the binding's message to the program, unless it has one of that name.
MessageRecord& declare_bound_message(Linker& linker, const Binding& binding);

/// See `MessageType::link`.
void link_message(Linker& linker, const Binding& binding);

}  // namespace flinch::detail
