#include "flinch/registry.hpp"

#include <algorithm>
#include <map>

#include "base/suggest.hpp"
#include "offline/builder/fields.hpp"
#include "persist/members.hpp"

namespace flinch {
namespace detail {
namespace {

bool is_field_member(const Member& member) { return member.role == Member::Role::field; }

Behaviour make_behaviour(const Binding& binding, const Json& fields, const AnyDefinition& definition) {
  auto prototype = binding.prototype.as<const Prototype>();
  Shared<void> object = prototype->object;
  if (!fields.members().empty() && prototype->copy != nullptr) {
    object = prototype->copy(*prototype);
    set_fields(prototype->shape, object.get(), fields, definition);
  }
  Behaviour behaviour = prototype->behaviour;
  if (behaviour.data.size == 0) {
    behaviour.target = object;
  } else {
    behaviour.target = own(new Use{object, std::move(prototype)});
  }
  return behaviour;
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

Diagnostic field_error(const FieldInfo& field, const TypeInfo& owner, std::string_view fault) {
  return {.message = "the field " + cite(field.name) + " of " + cite(owner.name) + " " + std::string{fault}};
}

}  // namespace

const Bindings& bindings_of(const Registry& registry) { return registry.bindings_; }

}  // namespace detail

Registry& Registry::add(std::string name, detail::Prototype prototype, std::string help) {
  if (name.empty()) {
    bindings_.errors.push_back(
        {.message = detail::cite(prototype.shape.name) + " was registered with no name"});
    return *this;
  }
  bind(std::move(name), std::move(prototype), std::move(help));
  const TypeInfo& type = bindings_.entries.back().info;
  for (const FieldInfo& field : type.fields) {
    if (!detail::is_outside(field, field.default_value)) continue;
    bindings_.errors.push_back(detail::field_error(field, type, "has a default outside its range"));
  }
  return *this;
}

void Registry::bind(std::string name, detail::Prototype prototype, std::string help) {
  detail::Binding binding;
  binding.info = {prototype.kind, std::move(name), std::string{prototype.context.name}, {}, std::move(help)};
  binding.context = prototype.context.id;
  for (const detail::Member& member : prototype.shape.members) {
    if (!detail::is_field_member(member)) continue;
    FieldInfo field = detail::describe_field(member, prototype.object.get());
    if (const std::string_view fault = detail::fault_in(field, binding.info); !fault.empty()) {
      bindings_.errors.push_back(detail::field_error(field, binding.info, fault));
    }
    binding.info.fields.push_back(std::move(field));
  }
  if (prototype.kind == TypeKind::message) {
    const auto is_readable = [](const detail::Member& member) {
      return member.role == detail::Member::Role::skipped ||
             (detail::is_field_member(member) && !member.info.list && member.info.type != FieldType::text);
    };
    prototype.message.is_all_fields =
        prototype.shape.size == 0 || (detail::is_fully_described(prototype.shape) &&
                                      std::ranges::all_of(prototype.shape.members, is_readable));
    std::erase_if(prototype.shape.members,
                  [](const auto& member) { return !detail::is_field_member(member); });
    binding.message = prototype.message;
    binding.message.read = detail::read_message_field;
    binding.message.write = detail::write_message_field;
  } else {
    binding.make = detail::make_behaviour;
  }
  auto* kept = new detail::Prototype{std::move(prototype)};
  binding.prototype = detail::own(kept);
  if (kept->behaviour.data.size != 0) detail::enable_saving(kept->behaviour.data, kept->data);
  bindings_.entries.push_back(std::move(binding));
}

Registry& Registry::alias(detail::Alias alias) {
  bindings_.aliases.push_back(std::move(alias));
  return *this;
}

Registry& Registry::reserve_coroutines(std::size_t bytes) {
  bindings_.coroutine_bytes = bytes;
  return *this;
}

Catalog Registry::catalog() const {
  std::multimap<std::string_view, const detail::Binding*> by_name;
  for (const detail::Binding& entry : bindings_.entries) by_name.emplace(entry.info.name, &entry);
  Catalog catalog;
  for (const detail::Binding& entry : bindings_.entries) {
    const auto [first, last] = by_name.equal_range(entry.info.name);
    const bool replaced = std::any_of(first, last, [&](const auto& other) {
      return other.second > &entry && other.second->info.kind == entry.info.kind &&
             other.second->context == entry.context;
    });
    if (!replaced) catalog.types.push_back(entry.info);
  }
  return catalog;
}

}  // namespace flinch
