#include <algorithm>

#include "base/concat.hpp"
#include "base/suggest.hpp"
#include "flinch/detail/prototype.hpp"
#include "link/field_checker.hpp"
#include "link/fields.hpp"
#include "link/messages.hpp"
#include "link/registry.hpp"
#include "persist/members.hpp"

// Registering a type that has fields, or a message.
namespace flinch::detail {
namespace {

bool is_field_member(const Member& member) { return member.role == Member::Role::field; }

Behaviour make_with_fields(const Binding& binding, const Json& fields, const AnyDefinition& definition) {
  const auto prototype = binding.prototype.as<const Prototype>();
  if (fields.members().empty()) return behaviour_of(prototype, prototype->object);
  const Shared<void> object = prototype->copy(*prototype);
  set_fields(prototype->shape, object.get(), fields, definition);
  return behaviour_of(prototype, object);
}

Value read_message_field(const void* prototype, const void* message, std::size_t field) {
  const Member& member = static_cast<const Prototype*>(prototype)->shape.members[field];
  return to_value(member.shape, member_in(message, member));
}

bool write_message_field(const void* prototype, void* message, std::size_t field, const Value& value) {
  const Member& member = static_cast<const Prototype*>(prototype)->shape.members[field];
  return assign_value(member.shape, member_in(message, member), value);
}

/// Why a field cannot be used, or nothing.
std::string_view fault_in(const FieldInfo& field, const TypeInfo& owner) {
  const auto same_name = [&](const FieldInfo& other) { return other.name == field.name; };
  if (field.name.empty()) return "has no name";
  if (std::any_of(owner.fields.begin(), owner.fields.end(), same_name)) return "is described twice";
  if (owner.kind == TypeKind::message) {
    const bool plain =
        field.type != FieldType::text && field.type != FieldType::parameter && !field.list && !field.tieable;
    return plain ? "" : "must be a bool, a number, an enum or an id, as it is in a message";
  }
  if (field.type == FieldType::id) return "is an id, which a file cannot give; list it with save";
  if (field.name == "type" || field.name == "meta") return "has a name that files reserve";
  if (!field.min && !field.max) return "";
  if (field.type != FieldType::integer && field.type != FieldType::real)
    return "has a range but is no number";
  return field.min && field.max && !(*field.min <= *field.max) ? "has a range that ends before it begins"
                                                               : "";
}

bool is_outside(const FieldInfo& field, const Json& value) {
  if (value.is_number())
    return (field.min && value.as_number() < *field.min) || (field.max && value.as_number() > *field.max);
  return std::any_of(value.items().begin(), value.items().end(),
                     [&](const Json& item) { return is_outside(field, item); });
}

std::string field_error(const FieldInfo& field, const TypeInfo& owner, std::string_view fault) {
  return concat({"the field ", cite(field.name), " of ", cite(owner.name), " ", fault, "\n"});
}

}  // namespace

void describe_fields(const Prototype& prototype, bool checks_defaults, Binding& binding,
                     std::string& mistakes) {
  for (const Member& member : prototype.shape.members) {
    if (!is_field_member(member)) continue;
    FieldInfo field = describe_field(member, prototype.object.get());
    if (const std::string_view fault = fault_in(field, binding.info); !fault.empty())
      mistakes += field_error(field, binding.info, fault);
    if (checks_defaults && is_outside(field, field.default_value))
      mistakes += field_error(field, binding.info, "has a default outside its range");
    binding.info.fields.push_back(std::move(field));
  }
  binding.make = make_with_fields;
  binding.settle_fields = settle_fields;
}

void describe_message(Prototype& prototype, Binding& binding) {
  const auto is_readable = [](const Member& member) {
    return member.role == Member::Role::skipped ||
           (is_field_member(member) && !member.info.list && member.info.type != FieldType::text);
  };
  prototype.message.is_all_fields =
      prototype.shape.size == 0 ||
      (is_fully_described(prototype.shape) && std::ranges::all_of(prototype.shape.members, is_readable));
  std::erase_if(prototype.shape.members, [](const auto& member) { return !is_field_member(member); });
  binding.message = prototype.message;
  binding.message.read = read_message_field;
  binding.message.write = write_message_field;
  binding.message.link = link_message;
  binding.make = nullptr;
}

}  // namespace flinch::detail
