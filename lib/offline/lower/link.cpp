#include "offline/lower/link.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/suggest.hpp"
#include "offline/lower/constants.hpp"

namespace flinch::detail {
namespace {

std::string describe(TypeKind kind, std::string_view name) {
  constexpr std::array<std::string_view, 4> kinds{"function ", "action type ", "decision type ", "message "};
  return std::string{kinds[static_cast<std::size_t>(kind)]} + cite(name);
}

bool fits_context(const Compilation& unit, const Binding& binding) {
  if (!unit.linkage.rehearsal)
    return binding.context == TypeId::none || binding.context == unit.linkage.context.id;
  const auto& possible = unit.possible_contexts;
  return binding.info.context.empty() || possible.empty() ||
         std::find(possible.begin(), possible.end(), binding.info.context) != possible.end();
}

void report_unbound(Compilation& unit, TypeKind kind, std::string_view name, const Binding* misfit,
                    Place place, std::uint32_t offset) {
  if (!unit.reported_unbound.insert(static_cast<char>(kind) + std::string{name}).second) return;
  std::string message = describe(kind, name);
  if (misfit != nullptr) {
    const std::string_view wanted =
        unit.linkage.rehearsal ? unit.possible_contexts.front() : unit.linkage.context.name;
    message += " works on " + cite(misfit->info.context) + ", but this definition is for " + cite(wanted);
  } else {
    Suggestion nearest{name};
    for (const Binding& binding : unit.linkage.bindings.entries) {
      if (unit.saturated()) break;
      if (binding.info.kind == kind && fits_context(unit, binding)) nearest.consider(binding.info.name);
    }
    const auto parameter = unit.parameters.find(name);
    const bool is_trigger = kind == TypeKind::function && parameter != unit.parameters.end() &&
                            unit.program.parameters[parameter->second].type == ParameterType::trigger;
    message +=
        " is not registered" +
        (is_trigger ? "; did you mean " + cite("fire " + syntax::quote_name(name)) + "?" : nearest.hint());
  }
  unit.always_report(place, std::move(message), offset);
}

class FieldChecker {
 public:
  FieldChecker(Compilation& unit, const TypeInfo& type, const model::Text& use, Place owner)
      : unit_(unit), type_(type), use_(use), owner_(owner) {}

  bool check(const Json& fields) {
    for (const Json::Member& member : fields.members()) {
      const auto field = std::find_if(type_.fields.begin(), type_.fields.end(),
                                      [&](const FieldInfo& known) { return known.name == member.key; });
      if (field == type_.fields.end()) {
        report_unknown(member);
      } else if (!field->list) {
        check_item(*field, member.value);
      } else if (member.value.kind() != Json::Kind::array) {
        fail(*field, member.value, "takes a list");
      } else {
        for (const Json& item : member.value.items()) check_item(*field, item);
      }
    }
    return sound_;
  }

 private:
  void report_unknown(const Json::Member& member) {
    Suggestion nearest{member.key};
    for (const FieldInfo& field : type_.fields) nearest.consider(field.name);
    report(member.place,
           describe(type_.kind, type_.name) + " has no field " + cite(member.key) + nearest.hint());
  }

  void check_item(const FieldInfo& field, const Json& value) {
    const bool is_text = value.kind() == Json::Kind::string;
    if (field.type == FieldType::boolean) {
      if (value.kind() != Json::Kind::boolean) fail(field, value, "takes true or false");
    } else if (field.type == FieldType::text) {
      if (!is_text) fail(field, value, "takes text");
    } else if (field.type == FieldType::enumeration) {
      check_value(field, value);
    } else if (field.type == FieldType::parameter) {
      check_parameter(field, value);
    } else if (is_text && field.tieable) {
      check_tie(field, value);
    } else if (!value.is_number()) {
      fail(field, value,
           (field.tieable ? "takes a number or a parameter's name" : "takes a number") +
               unit_.suggest_constant(use_, value.as_string()));
    } else {
      check_number(field, value);
    }
  }

  void check_value(const FieldInfo& field, const Json& value) {
    const auto is_it = [&](const NamedValue& known) {
      return value.is_number() ? value == Json{known.number} : value == Json{known.name};
    };
    if (std::ranges::any_of(field.values, is_it)) return;
    Suggestion nearest{value.as_string()};
    std::string names;
    for (const NamedValue& known : field.values) {
      nearest.consider(known.name);
      names += (names.empty() ? "" : ", ") + cite(known.name);
    }
    fail(field, value, "takes one of " + names + (value.is_number() ? "" : nearest.hint()));
  }

  void check_parameter(const FieldInfo& field, const Json& value) {
    const std::string wanted =
        "takes the name of a parameter" +
        (field.parameter_type ? " of the type " + std::string{to_string(*field.parameter_type)} : "");
    const auto found = unit_.parameters.find(value.as_string());
    if (found == unit_.parameters.end())
      return fail(field, value, wanted + nearest_parameter(value.as_string()).hint());
    const VariableType type = type_of(unit_.program, found->second);
    if (!field.parameter_type) return;
    if (type.kind != field.parameter_type) {
      fail(field, value,
           wanted + ", not the " + std::string{to_string(type.kind)} + " " + cite(value.as_string()));
    } else if (const model::Text* unnamed = first_unnamed(type.values, field)) {
      fail(field, value,
           "has no value " + cite(unnamed->text) + ", which " + cite(value.as_string()) + " lists");
    }
  }

  [[nodiscard]] Suggestion nearest_parameter(std::string_view name) const {
    Suggestion nearest{name};
    for (const model::Parameter& parameter : unit_.model.parameters) {
      if (!unit_.saturated()) nearest.consider(parameter.name.text);
    }
    return nearest;
  }

  void check_tie(const FieldInfo& field, const Json& value) {
    const auto found = unit_.parameters.find(value.as_string());
    if (found == unit_.parameters.end()) {
      Suggestion nearest = nearest_parameter(value.as_string());
      for (const std::string_view constant : unit_.constants(use_).names()) {
        if (!unit_.saturated()) nearest.consider(constant);
      }
      fail(field, value,
           "is tied to " + cite(value.as_string()) + ", which is not a parameter" + nearest.hint());
      return;
    }
    const ParameterType type = unit_.program.parameters[found->second].type;
    if (type == ParameterType::integer || (type == ParameterType::real && field.type == FieldType::real))
      return;
    fail(field, value,
         "cannot be tied to the " + std::string{to_string(type)} + " " + cite(value.as_string()));
  }

  void check_number(const FieldInfo& field, const Json& value) {
    const double number = value.as_number();
    const bool whole = field.type == FieldType::integer;
    const double widest = whole ? static_cast<double>(std::numeric_limits<std::int32_t>::max())
                                : static_cast<double>(std::numeric_limits<float>::max());
    const double min = field.min.value_or(whole ? -widest - 1 : -widest);
    const double max = field.max.value_or(widest);
    // A float field's bounds and value meet as floats, or 0.1 would fall outside a bound of 0.1f.
    const auto equal = [&](double bound) {
      return !whole && std::abs(number) <= widest && std::abs(bound) <= widest &&
             static_cast<float>(number) == static_cast<float>(bound);
    };
    if (whole && number != std::floor(number)) {
      fail(field, value, "takes a whole number, not " + syntax::spell(number));
    } else if (!(number >= min) && !equal(min)) {
      fail(field, value, "is out of range: " + syntax::spell(number) + " is less than " + syntax::spell(min));
    } else if (number > max && !equal(max)) {
      fail(field, value, "is out of range: " + syntax::spell(number) + " is more than " + syntax::spell(max));
    }
  }

  void fail(const FieldInfo& field, const Json& value, const std::string& cause) {
    report(value.place(), "field " + cite(field.name) + " of " + cite(type_.name) + " " + cause);
  }

  void report(Place place, std::string message) {
    sound_ = false;
    unit_.error(place == Place::none ? owner_ : place, std::move(message));
  }

  Compilation& unit_;
  const TypeInfo& type_;
  const model::Text& use_;
  Place owner_;
  bool sound_ = true;
};

/// A constant's name, or a time with its unit, becomes the value that it stands for.
void put_literal(const Constants& constants, Json& value) {
  if (value.kind() == Json::Kind::array) {
    std::vector<Json> items = value.items();
    for (Json& item : items) {
      if (item.kind() != Json::Kind::array) put_literal(constants, item);
    }
    const Place place = value.place();
    (value = Json::array(std::move(items))).set_place(place);
  }
  const auto literal =
      value.kind() == Json::Kind::string ? constants.as_literal(value.as_string()) : std::nullopt;
  if (!literal) return;
  const Place place = value.place();
  value = literal->kind == syntax::Operand::Kind::boolean ? Json{literal->truth} : Json{literal->number};
  value.set_place(place);
}

Json with_literals(const Compilation& unit, const Constants& constants, const TypeInfo& type, Json fields) {
  for (const FieldInfo& field : type.fields) {
    Json* value = fields.find(field.name);
    if (value == nullptr || field.type == FieldType::text || field.type == FieldType::parameter) continue;
    // A parameter may be named like a time, and an enum's value like a constant.
    const std::string_view name = value->as_string();
    const bool is_name = (unit.parameters.contains(name) && !constants.contains(name)) ||
                         std::ranges::find(field.values, name, &NamedValue::name) != field.values.end();
    if (!is_name) put_literal(constants, *value);
  }
  return fields;
}

std::uint32_t add_behaviour(Program& program, const Binding* binding, const Json& fields) {
  const bool bound = binding != nullptr && binding->make != nullptr;
  program.behaviours.push_back(bound ? binding->make(*binding, fields, program.self) : Behaviour{});
  program.settings.push_back(fields);
  return static_cast<std::uint32_t>(program.behaviours.size() - 1);
}

}  // namespace

const Binding* find_binding(Compilation& unit, TypeKind kind, std::string_view name, Place place,
                            std::uint32_t offset) {
  if (unit.linkage.rehearsal && !unit.linkage.has_catalog) return nullptr;
  const Binding* best = nullptr;
  const Binding* misfit = nullptr;
  std::vector<std::string_view> contexts;
  const auto [first, last] = unit.bindings.equal_range(name);
  for (auto entry = first; entry != last; ++entry) {
    const Binding* binding = entry->second;
    if (binding->info.kind != kind) continue;
    const bool fits = fits_context(unit, *binding);
    const Binding*& latest = fits ? best : misfit;
    if (latest == nullptr || binding > latest) latest = binding;
    if (fits && unit.linkage.rehearsal) contexts.emplace_back(binding->info.context);
  }
  if (best == nullptr) {
    report_unbound(unit, kind, name, misfit, place, offset);
  } else if (!contexts.empty() && std::find(contexts.begin(), contexts.end(), "") == contexts.end()) {
    std::sort(contexts.begin(), contexts.end());
    unit.possible_contexts = std::move(contexts);
  }
  return best;
}

std::uint32_t link_behaviour(Compilation& unit, TypeKind kind, const model::Text& type, const Json& fields,
                             Place owner) {
  const Binding* binding = nullptr;
  if (type.empty()) {
    unit.error(owner,
               kind == TypeKind::action ? "an action needs a \"type\"" : "a decision needs a \"type\"");
  } else {
    binding = find_binding(unit, kind, type.text, type.place == Place::none ? owner : type.place);
  }
  const Json values =
      binding != nullptr ? with_literals(unit, unit.constants(type), binding->info, fields) : fields;
  if (binding != nullptr && !FieldChecker{unit, binding->info, type, owner}.check(values)) binding = nullptr;
  return add_behaviour(unit.program, binding, values);
}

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

const model::Text* first_unnamed(std::span<const model::Text> values, const FieldInfo& field) {
  for (const model::Text& value : values) {
    if (std::ranges::find(field.values, value.text, &NamedValue::name) == field.values.end()) return &value;
  }
  return nullptr;
}

std::uint32_t link_function(Compilation& unit, std::string_view name, Place place, std::uint32_t offset) {
  const Binding* binding = find_binding(unit, TypeKind::function, name, place, offset);
  const auto [entry, added] = unit.functions.try_emplace(binding, 0);
  if (added) entry->second = add_behaviour(unit.program, binding, {});
  return entry->second;
}

}  // namespace flinch::detail
